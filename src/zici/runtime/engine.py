"""Texts through a graph, alone or in batches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from numpy.typing import NDArray

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.data.request import Request, check_text
from zici.data.utterance import text_problem
from zici.errors import InputError
from zici.runtime.decoding import RANKING_SIZE, Decoder, Views
from zici.runtime.file.manifest import Decoding
from zici.runtime.session import OnnxSession, Session
from zici.text.featurizer import Featurizer, Fill, Inputs
from zici.text.tags import Labels
from zici.text.windows import Window, fits, windows

PROBE = Request("一", ("一",))
"""What any model can read."""
_BATCH_POSITIONS = 2048  # Keeps a batch's activations in the processor's cache.
_TURN_BATCHES = 16
_MAX_BOUND_POSITIONS = 48  # A longer text gains little from buffers, which grow with the square.

T = TypeVar("T")
Reading = list[tuple[Window, list[NDArray[Any]]]]
"""For each window on a text, the outputs that were asked for."""
Buffers = tuple[Fill, Callable[[], None], Views]
"""For a text of one length: what writes its inputs, what runs the graph, and the outputs."""


class Engine:
    def __init__(
        self, featurizer: Featurizer, session: Session, labels: Labels, decoding: Decoding
    ) -> None:
        self.featurizer, self.session, self.labels = featurizer, session, labels
        self.decoding: Decoding = decoding
        self.gives_reasons = "refusal" in session.outputs
        self._decoder = Decoder(featurizer, session.outputs, labels, decoding)
        self._idle: dict[int, Buffers] = {}

    def predict(self, requests: Sequence[Request]) -> list[Prediction]:
        """Best guesses: nothing is rejected yet, and each slot's value is its text."""
        if len(requests) != 1:
            return self._predict_in_batches(requests)
        request = requests[0]
        if not (begun := self._begin(request)):
            return [self._predict_in_windows(request)]
        # They are taken out while in use, so that another thread makes its own.
        if not (buffers := self._idle.pop(len(begun), None) or self._new_buffers(len(begun))):
            return self._decode(requests, self.featurizer.finish([begun], requests))
        fill, run, views = buffers
        fill(begun, request)
        run()
        predictions = self._decoder.predictions(requests, views)
        self._idle[len(begun)] = buffers
        return predictions

    def read(self, outputs: list[str], requests: Sequence[Request]) -> list[Reading]:
        """Raw outputs. A blank text has no windows."""
        readings: list[Reading] = []
        for request in requests:
            check_text(request.text, request.words)
            parts = windows(self.featurizer, request) if request.text.strip() else []
            readings.append([(window, []) for window in parts if window.encoded.length])
        waiting = [pair for reading in readings for pair in reading]
        for batch in equal_length_batches((pair, pair[0].encoded.length) for pair in waiting):
            inputs = self.featurizer.stack([window.encoded for window, _ in batch])
            for array in self.session.run(outputs, inputs):
                for (_, rows), row in zip(batch, array, strict=True):
                    rows.append(row)
        return readings

    def _begin(self, request: Request) -> Any:
        """Nothing for a text that is blank, or too long to read at once."""
        if problem := text_problem(request.text, request.words):
            raise InputError(problem)
        if not request.text.strip():
            return None
        begun = self.featurizer.begin(request)
        return begun if self.featurizer.max_rows is None or fits(self.featurizer, begun) else None

    def _new_buffers(self, length: int) -> Buffers | None:
        """Making and freeing arrays would be a tenth of a short text's time."""
        session, outputs = self.session, self._decoder.outputs
        if length > _MAX_BOUND_POSITIONS or not (
            isinstance(session, OnnxSession) and session.binds
        ):
            return None
        if self.labels.slots and "tags" not in outputs:  # Their view would be of a copy.
            return None
        if not (reusable := self.featurizer.reusable_inputs(length)):
            return None
        inputs, fill = reusable
        run, arrays = session.bind(outputs, inputs)
        return fill, run, self._decoder.views(arrays)

    def _predict_in_batches(self, requests: Sequence[Request]) -> list[Prediction]:
        begun = list(map(self._begin, requests))
        predictions: list[Any] = [
            None if one else self._predict_in_windows(request)
            for one, request in zip(begun, requests, strict=True)
        ]
        batches = equal_length_batches([(i, len(one)) for i, one in enumerate(begun) if one])
        # The lookup tables and the weights do not fit the cache together, so each has a long turn.
        while turn := list(islice(batches, _TURN_BATCHES)):
            jobs = []
            for batch in turn:
                alike = [requests[i] for i in batch]
                jobs.append((alike, self.featurizer.finish([begun[i] for i in batch], alike)))
            for batch, job in zip(turn, jobs, strict=True):
                for index, prediction in zip(batch, self._decode(*job), strict=True):
                    predictions[index] = prediction
        return predictions

    def _decode(self, requests: Sequence[Request], inputs: Inputs) -> list[Prediction]:
        decoder = self._decoder
        arrays = self.session.run(decoder.outputs, inputs)
        return decoder.predictions(requests, decoder.views(arrays))

    def _predict_in_windows(self, request: Request) -> Prediction:
        text = request.text
        slots: list[PredictedSlot] = []
        probabilities: Counter[str] = Counter()
        for window in windows(self.featurizer, request) if text.strip() else ():
            if not window.encoded.length:
                continue
            inputs = self.featurizer.stack([window.encoded])
            [part] = self._decode([window.request], inputs)
            share = len(window.own) / len(text)
            probabilities.update({rank.intent: rank.confidence * share for rank in part.ranking})
            for slot in part.slots:
                slot.start += window.start
                slot.end += window.start
                if slot.start in window.own and not (slots and slot.start < slots[-1].end):
                    slots.append(slot)
        ranking = [RankedIntent(i, round(c, 4)) for i, c in probabilities.most_common(RANKING_SIZE)]
        if not ranking:
            return Prediction(text, None, 0.0, slots, ranking)
        return Prediction(text, ranking[0].intent, ranking[0].confidence, slots, ranking)


def equal_length_batches(items: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Of items that come with their lengths. Texts of one length need no padding."""
    by_length: dict[int, list[T]] = defaultdict(list)
    for item, length in items:
        by_length[length].append(item)
    for length, alike in by_length.items():
        size = _BATCH_POSITIONS // length or 1
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
