"""Scores as the papers give them, and beside them what rejection changes."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.utterance import OUT_OF_SCOPE, Dataset, Slot, Utterance
from zici.errors import DataError
from zici.runtime.model import Model

HEADLINES = ("slot_f1", "intent_accuracy", "overall_accuracy", "macro_f1")
_CALIBRATION_BINS = 10
_THRESHOLDS = [step / 20 for step in range(20)]

Pair = tuple[Utterance, Prediction]
Flags = NDArray[np.bool_]


class LabelScore(Struct):
    precision: float
    recall: float
    f1: float
    support: int


class Rejection(Struct):
    """A share is None when the data has no sentence of its kind."""

    kept: float | None
    """Of in-scope sentences."""
    accuracy_of_kept: float | None
    """The intent accuracy among those."""
    out_of_scope_refused: float | None
    threshold: float | None = None
    """None for the model's own decisions."""


class Scores(Struct):
    """Fractions from 0 to 1. They judge the best-ranked intent, on in-scope sentences."""

    slot_f1: float
    intent_accuracy: float
    overall_accuracy: float
    macro_f1: float
    n_utterances: int
    n_out_of_scope: int
    calibration_error: float
    auroc: float | None
    """How well confidence tells in-scope sentences from out-of-scope ones."""
    rejection: Rejection
    thresholds: list[Rejection]
    intents: dict[str, LabelScore]
    slots: dict[str, LabelScore]

    def headlines(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in HEADLINES}

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


def evaluate(model: Model, data: Dataset) -> Scores:
    return score(data.utterances, predict(model, data))


def predict(model: Model, data: Dataset) -> list[Prediction]:
    """With the data's own words if the model was trained on such."""
    words = [u.words for u in data] if model.manifest.segmenter == "given" else None
    return list(model.parse_many((u.text for u in data), words=words))


def slot_set(slots: Iterable[Slot | PredictedSlot]) -> set[tuple[str, int, int]]:
    """Each slot as (label, start, end), where a label reads `name:role#group`."""
    return {
        (
            s.name + (f":{s.role}" if s.role else "") + (f"#{s.group}" if s.group else ""),
            s.start,
            s.end,
        )
        for s in slots
    }


def intent_is_right(gold: Utterance, prediction: Prediction) -> bool:
    return gold.intent is None or gold.intent == prediction.best_intent


def is_right(gold: Utterance, prediction: Prediction) -> bool:
    return intent_is_right(gold, prediction) and slot_set(gold.slots) == slot_set(prediction.slots)


def score(utterances: Iterable[Utterance], predictions: Iterable[Prediction]) -> Scores:
    pairs = list(zip(utterances, predictions, strict=True))
    if not pairs:
        raise DataError("there are no examples to score")
    outside = [prediction for gold, prediction in pairs if gold.intent == OUT_OF_SCOPE]
    inside = [pair for pair in pairs if pair[0].intent != OUT_OF_SCOPE]
    with_intent = [pair for pair in inside if pair[0].intent is not None]
    intent_counts, slot_counts, n_right = _Counts(), _Counts(), 0
    for gold, prediction in with_intent:
        best = {(prediction.best_intent,)} if prediction.best_intent else set()
        intent_counts.add({(gold.intent,)}, best)
    for gold, prediction in inside:
        gold_slots, found_slots = slot_set(gold.slots), slot_set(prediction.slots)
        slot_counts.add(gold_slots, found_slots)
        n_right += gold_slots == found_slots and intent_is_right(gold, prediction)
    intents = intent_counts.by_label()
    right = _flags(intent_is_right(*pair) for pair in with_intent)
    sure_inside = np.array([p.confidence for _, p in with_intent])
    sure_outside = np.array([p.confidence for p in outside])
    return Scores(
        slot_f1=slot_counts.micro().f1,
        intent_accuracy=intent_counts.micro().recall,
        overall_accuracy=_share(n_right, len(inside)) or 0.0,
        macro_f1=_share(sum(label.f1 for label in intents.values()), len(intents)) or 0.0,
        n_utterances=len(inside),
        n_out_of_scope=len(outside),
        calibration_error=_calibration_error(with_intent),
        auroc=auroc(sure_inside.tolist(), sure_outside.tolist()),
        rejection=_rejection(
            right,
            _flags(p.intent is not None for _, p in with_intent),
            _flags(p.intent is None for p in outside),
        ),
        thresholds=[
            _rejection(right, sure_inside >= threshold, sure_outside < threshold, threshold)
            for threshold in _THRESHOLDS
        ],
        intents=intents,
        slots=slot_counts.by_label(),
    )


def auroc(inside: Sequence[float], outside: Sequence[float]) -> float | None:
    """The chance that an in-scope score beats an out-of-scope one; a tie counts half."""
    ordered = sorted(outside)
    wins = sum(bisect_left(ordered, x) + bisect_right(ordered, x) for x in inside) / 2
    return _share(wins, len(inside) * len(outside))


class _Counts:
    """Of items that are tuples with their label first."""

    def __init__(self) -> None:
        self.gold: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.right: Counter[str] = Counter()

    def add(self, gold: set[Any], found: set[Any]) -> None:
        for item in gold:
            self.gold[item[0]] += 1
        for item in found:
            self.found[item[0]] += 1
            self.right[item[0]] += item in gold

    def micro(self) -> LabelScore:
        return _label_score(self.right.total(), self.found.total(), self.gold.total())

    def by_label(self) -> dict[str, LabelScore]:
        return {
            label: _label_score(self.right[label], self.found[label], self.gold[label])
            for label in sorted(self.gold | self.found)
        }


def _label_score(right: int, found: int, gold: int) -> LabelScore:
    shares = _share(right, found), _share(right, gold), _share(2 * right, found + gold)
    precision, recall, f1 = (share or 0.0 for share in shares)
    return LabelScore(precision, recall, f1, gold)


def _calibration_error(pairs: list[Pair]) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * _CALIBRATION_BINS
    for gold, prediction in pairs:
        confidence = prediction.ranking[0].confidence if prediction.ranking else 0.0
        index = min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
        gaps[index] += confidence - intent_is_right(gold, prediction)
    return _share(sum(map(abs, gaps)), len(pairs)) or 0.0


def _flags(truths: Iterable[bool]) -> Flags:
    return np.fromiter(truths, bool)


def _rejection(
    right: Flags, kept: Flags, refused: Flags, threshold: float | None = None
) -> Rejection:
    """`right` and `kept` are of the in-scope sentences, and `refused` of the others."""
    return Rejection(_mean(kept), _mean(right[kept]), _mean(refused), threshold)


def _mean(flags: Flags) -> float | None:
    return _share(int(flags.sum()), len(flags))


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None
