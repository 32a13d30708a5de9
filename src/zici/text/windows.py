"""Overlapping windows on a text that is longer than its network can take."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from zici.data.request import Request
from zici.text.featurizer import ID_BYTES, Encoded, Featurizer

_MARGIN = 24
_RUN_CHARACTERS = 100_000


class Window(NamedTuple):
    start: int
    request: Request
    encoded: Encoded
    own: range
    """The offsets that this window answers for; the rest of it is context."""


def fits(featurizer: Featurizer, encoded: Encoded) -> bool:
    if featurizer.max_rows is None:
        return True
    row_bytes = ID_BYTES * prod(next(iter(featurizer.inputs.values())))
    return len(encoded.ids[0]) <= featurizer.max_rows * row_bytes


def windows(featurizer: Featurizer, request: Request) -> list[Window]:
    """Halves the text until every part fits. Most texts are one window."""

    def halves(start: int, part: Request, own: range) -> list[Window]:
        encoded = featurizer.encode(part)
        if fits(featurizer, encoded) or encoded.length < 2:
            return [Window(start, part, encoded, own)]
        spans = featurizer.spans(part)
        middle, margin = len(spans) // 2, min(_MARGIN, len(spans) // 8)
        cut = min(max(start + spans[middle][0], own.start), own.stop)
        left, right = spans[middle + margin - 1][1], spans[middle - margin][0]
        return [
            *halves(start, part.cut_out(0, left), range(own.start, cut)),
            *halves(start + right, part.cut_out(right, None), range(cut, own.stop)),
        ]

    return halves(0, request, range(len(request.text)))


def runs(sizes: Iterable[int]) -> Iterator[slice]:
    """Consecutive texts that are few enough to hold encoded at once, given their characters."""
    start = end = held = 0
    for end, size in enumerate(sizes, 1):
        if (held := held + size) >= _RUN_CHARACTERS:
            yield slice(start, end)
            start, held = end, 0
    if start < end:
        yield slice(start, end)
