"""Texts through a graph: batching, and turning its outputs into predictions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from numpy.typing import NDArray

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.data.request import Request, check_text
from zici.runtime.file.manifest import Decoding
from zici.runtime.session import REASONS, Session
from zici.text.featurizer import Featurizer, Inputs
from zici.text.tags import END, SINGLE, Labels, best_spans, first_tag, read_tags
from zici.text.windows import Window, fits, windows

PROBE = Request("一", ("一",))
"""What any model can read."""
RANKING_SIZE = 10
CONFIDENCE_STEPS = 10_000
_fraction = [step / CONFIDENCE_STEPS for step in range(CONFIDENCE_STEPS + 1)].__getitem__
_BATCH_POSITIONS = 1024  # Keeps a batch's activations in the processor's cache.
_TURN_BATCHES = 32

T = TypeVar("T")
Reading = list[tuple[Window, list[NDArray[Any]]]]
"""For each window on a text, the outputs that were asked for."""


class Engine:
    def __init__(
        self, featurizer: Featurizer, session: Session, labels: Labels, decoding: Decoding
    ) -> None:
        self.featurizer, self.session, self.labels = featurizer, session, labels
        self.decoding: Decoding = decoding
        self._searches = decoding == "well_formed"
        self._intent_name = labels.intents.__getitem__
        self._outputs = ["ranked", "confidences"] if labels.intents else []
        self.gives_reasons = "refusal" in session.outputs
        self._outputs += ["refusal"] * self.gives_reasons
        self._has_path = "tags" in session.outputs
        self._outputs += ["tags"] * self._has_path + ["tag_scores"] * bool(labels.slots)

    def predict(self, requests: Sequence[Request]) -> list[Prediction]:
        """Best guesses: nothing is rejected yet, and each slot's value is its text."""
        featurizer = self.featurizer
        predictions: list[Any] = [None] * len(requests)
        begun: list[Any] = [None] * len(requests)
        lengths: dict[int, int] = {}
        for index, request in enumerate(requests):
            check_text(text := request.text, request.words)
            one = begun[index] = featurizer.begin(request) if text.strip() else None
            if not one:
                predictions[index] = _blank(request)
            elif featurizer.max_rows is not None and not fits(featurizer, one):
                predictions[index] = self._predict_in_windows(request)
            elif len(requests) == 1:
                return self._decode(requests, featurizer.finish(begun, requests))
            else:
                lengths[index] = len(one)
        batches = equal_length_batches(lengths.items())
        # The lookup tables and the weights do not fit the cache together, so each has a long turn.
        while turn := list(islice(batches, _TURN_BATCHES)):
            jobs = []
            for batch in turn:
                alike = [requests[i] for i in batch]
                jobs.append((alike, featurizer.finish([begun[i] for i in batch], alike)))
            for batch, job in zip(turn, jobs, strict=True):
                for index, prediction in zip(batch, self._decode(*job), strict=True):
                    predictions[index] = prediction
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

    def _decode(self, requests: Sequence[Request], inputs: Inputs) -> list[Prediction]:
        arrays = self.session.run(self._outputs, inputs)
        if self.labels.intents:
            name, predictions = self._intent_name, []
            for one, ids, steps in zip(requests, arrays[0].tolist(), arrays[1].tolist()):  # noqa: B905
                ranking = list(map(RankedIntent, map(name, ids), map(_fraction, steps)))
                best = ranking[0]
                predictions.append(Prediction(one.text, best.intent, best.confidence, [], ranking))
            if self.gives_reasons and any(reasons := arrays[2].tolist()):
                for prediction, reason in zip(predictions, reasons, strict=True):
                    prediction.reason = REASONS[reason]
        else:
            predictions = list(map(_blank, requests))
        if self.labels.slots:
            paths = arrays[-2] if self._has_path else arrays[-1].argmax(2)
            for row, tags in enumerate(paths.tolist()):
                if any(tags):
                    predictions[row].slots = self._slots(requests[row], tags, arrays[-1][row])
        return predictions

    def _slots(
        self, request: Request, tags: list[int], probabilities: NDArray[Any]
    ) -> list[PredictedSlot]:
        text = request.text
        spans, well_formed = read_tags(tags)
        if self._searches and not well_formed:
            spans = best_spans(probabilities)
        # With as many positions as characters, each position is its character.
        offsets = None if len(tags) == len(text) else self.featurizer.spans(request)
        slots = []
        for label, first, last in spans:
            start, end = (offsets[first][0], offsets[last][1]) if offsets else (first, last + 1)
            name, role, group = self.labels.slots[label]
            begin = first_tag(label)
            if first == last:
                probability = probabilities.item(first, begin + SINGLE)
            else:
                probability = min(
                    probabilities.item(first, begin), probabilities.item(last, begin + END)
                )
            said, confidence = text[start:end], _fraction(int(probability * CONFIDENCE_STEPS))
            slots.append(PredictedSlot(name, start, end, said, said, confidence, role, group))
        return slots

    def _predict_in_windows(self, request: Request) -> Prediction:
        text = request.text
        slots: list[PredictedSlot] = []
        probabilities: Counter[str] = Counter()
        for window in windows(self.featurizer, request):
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


def _blank(request: Request) -> Prediction:
    return Prediction(request.text, None, 0.0, [], [])


def equal_length_batches(items: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Of items that come with their lengths. Texts of one length need no padding."""
    by_length: dict[int, list[T]] = defaultdict(list)
    for item, length in items:
        by_length[length].append(item)
    for length, alike in by_length.items():
        size = _BATCH_POSITIONS // length or 1
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
