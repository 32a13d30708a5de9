"""A text put together from pieces of the caller's, and results moved back to the caller's."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request

Draft = list[int]
"""For each character, its offset in the caller's text."""
Parse = Callable[[Sequence[Request], bool], list[Prediction]]
"""Of texts as they are said, with or without their commands."""


def drafted(request: Request, draft: Draft) -> Request:
    pieces = [request.cut_out(run[0], run[-1] + 1) for run in _runs(draft)]
    words = None if request.words is None else tuple(w for p in pieces for w in p.words or ())
    return replace(request, text="".join(piece.text for piece in pieces), words=words)


def moved_back(prediction: Prediction, draft: Draft, text: str) -> Prediction:
    """A draft's prediction, as one of the whole text."""
    slots = sorted((_slot(slot, draft, text) for slot in prediction.slots), key=lambda s: s.start)
    return replace(prediction, text=text, slots=slots, commands=None, start=None, end=None)


def _slot(slot: PredictedSlot, draft: Draft, text: str) -> PredictedSlot:
    """In 明天七点，不对，八点 the slot is what was said last, and its value is 明天八点."""
    last = max(_runs(draft[slot.start : slot.end]))
    start, end = last[0], last[-1] + 1
    return replace(slot, start=start, end=end, text=text[start:end])


def _runs(offsets: Sequence[int]) -> list[list[int]]:
    runs = groupby(enumerate(offsets), lambda pair: pair[1] - pair[0])
    return [[offset for _, offset in run] for _, run in runs]
