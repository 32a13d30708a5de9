"""Texts through a graph: batching, and turning its outputs into predictions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from numpy.typing import NDArray

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.data.utterance import text_problem
from zici.errors import InputError
from zici.runtime.file.manifest import Decoding
from zici.runtime.session import Session
from zici.text.featurizer import Featurizer, Inputs, Words
from zici.text.tags import END, SINGLE, Labels, best_spans, read_tags
from zici.text.windows import Window, fits, windows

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
        self._has_path = "tags" in session.outputs
        self._outputs += ["tags"] * self._has_path + ["tag_scores"] * bool(labels.slots)

    def predict(self, texts: Sequence[str], words: Sequence[Words]) -> list[Prediction]:
        """Best guesses: nothing is rejected yet, and each slot's value is its text."""
        featurizer = self.featurizer
        predictions: list[Any] = [None] * len(texts)
        begun: list[Any] = [None] * len(texts)
        lengths: dict[int, int] = {}
        for index, text in enumerate(texts):
            check_text(text, words[index])
            one = begun[index] = featurizer.begin(text, words[index]) if text.strip() else None
            if not one:
                predictions[index] = _blank(text)
            elif featurizer.max_rows is not None and not fits(featurizer, one):
                predictions[index] = self._predict_in_windows(text, words[index])
            elif len(texts) == 1:
                return self._decode(texts, words, featurizer.finish(begun, texts, words))
            else:
                lengths[index] = len(one)
        batches = equal_length_batches(lengths.items())
        # The lookup tables and the weights do not fit the cache together, so each has a long turn.
        while turn := list(islice(batches, _TURN_BATCHES)):
            jobs = []
            for batch in turn:
                its_texts, its_words = [texts[i] for i in batch], [words[i] for i in batch]
                inputs = featurizer.finish([begun[i] for i in batch], its_texts, its_words)
                jobs.append((its_texts, its_words, inputs))
            for batch, job in zip(turn, jobs, strict=True):
                for index, prediction in zip(batch, self._decode(*job), strict=True):
                    predictions[index] = prediction
        return predictions

    def read(
        self, outputs: list[str], texts: Sequence[str], words: Sequence[Words]
    ) -> list[Reading]:
        """Raw outputs. A blank text has no windows."""
        readings: list[Reading] = []
        for text, its_words in zip(texts, words, strict=True):
            check_text(text, its_words)
            parts = windows(self.featurizer, text, its_words) if text.strip() else []
            readings.append([(window, []) for window in parts if window.encoded.length])
        waiting = [pair for reading in readings for pair in reading]
        for batch in equal_length_batches((pair, pair[0].encoded.length) for pair in waiting):
            inputs = self.featurizer.stack([window.encoded for window, _ in batch])
            for array in self.session.run(outputs, inputs):
                for (_, rows), row in zip(batch, array, strict=True):
                    rows.append(row)
        return readings

    def _decode(
        self, texts: Sequence[str], words: Sequence[Words], inputs: Inputs
    ) -> list[Prediction]:
        arrays = self.session.run(self._outputs, inputs)
        if self.labels.intents:
            name, predictions = self._intent_name, []
            for text, ids, steps in zip(texts, arrays[0].tolist(), arrays[1].tolist()):  # noqa: B905
                ranking = list(map(RankedIntent, map(name, ids), map(_fraction, steps)))
                best = ranking[0]
                predictions.append(Prediction(text, best.intent, best.confidence, [], ranking))
        else:
            predictions = list(map(_blank, texts))
        if self.labels.slots:
            paths = arrays[-2] if self._has_path else arrays[-1].argmax(2)
            for row, tags in enumerate(paths.tolist()):
                if any(tags):
                    predictions[row].slots = self._slots(
                        texts[row], words[row], tags, arrays[-1][row]
                    )
        return predictions

    def _slots(
        self, text: str, words: Words, tags: list[int], chances: NDArray[Any]
    ) -> list[PredictedSlot]:
        spans, well_formed = read_tags(tags)
        if self._searches and not well_formed:
            spans = best_spans(chances)
        # With as many positions as characters, each position is its character.
        offsets = None if len(tags) == len(text) else self.featurizer.spans(text, words)
        slots = []
        for label, first, last in spans:
            start, end = (offsets[first][0], offsets[last][1]) if offsets else (first, last + 1)
            name, role, group = self.labels.slots[label]
            begin = 1 + 4 * label
            if first == last:
                chance = chances.item(first, begin + SINGLE)
            else:
                chance = min(chances.item(first, begin), chances.item(last, begin + END))
            said, confidence = text[start:end], _fraction(int(chance * CONFIDENCE_STEPS))
            slots.append(PredictedSlot(name, start, end, said, said, confidence, role, group))
        return slots

    def _predict_in_windows(self, text: str, words: Words) -> Prediction:
        slots: list[PredictedSlot] = []
        chances: Counter[str] = Counter()
        for window in windows(self.featurizer, text, words):
            inputs = self.featurizer.stack([window.encoded])
            [part] = self._decode([window.text], [window.words], inputs)
            share = len(window.own) / len(text)
            chances.update({rank.intent: rank.confidence * share for rank in part.ranking})
            for slot in part.slots:
                slot.start += window.start
                slot.end += window.start
                if slot.start in window.own and not (slots and slot.start < slots[-1].end):
                    slots.append(slot)
        ranking = [RankedIntent(i, round(c, 4)) for i, c in chances.most_common(RANKING_SIZE)]
        if not ranking:
            return Prediction(text, None, 0.0, slots, ranking)
        return Prediction(text, ranking[0].intent, ranking[0].confidence, slots, ranking)


def check_text(text: str, words: Words) -> None:
    if not isinstance(text, str):
        raise InputError(f"a text must be a string, not {type(text).__name__}")
    if problem := text_problem(text, words):
        raise InputError(problem)


def _blank(text: str) -> Prediction:
    return Prediction(text, None, 0.0, [], [])


def equal_length_batches(items: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Of items that come with their lengths. Texts of one length need no padding."""
    by_length: dict[int, list[T]] = defaultdict(list)
    for item, length in items:
        by_length[length].append(item)
    for length, alike in by_length.items():
        size = _BATCH_POSITIONS // length or 1
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
