"""What comes of acting on a model's answers, and beside that the scores that papers give."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from zici.data.prediction import Prediction
from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.errors import DataError, SettingError, expect
from zici.evaluation import label_sets
from zici.evaluation.counts import Counts, LabelScore
from zici.evaluation.judging import OUTCOMES, intent_is_right, is_right, outcome, slot_set
from zici.evaluation.rejection import Pair, Rejection, Sweep, share
from zici.runtime.model import Model

HEADLINES = ("slot_f1", "intent_accuracy", "overall_accuracy", "macro_f1")
"""The papers' scores."""
SCORES = (*OUTCOMES, *HEADLINES)
LABEL_HEADLINES = (
    "micro_f1",
    "precision",
    "recall",
    "macro_f1",
    "parent_f1",
    "slot_f1",
    "overall_accuracy",
)
"""Those of texts that have any number of labels."""
_CALIBRATION_BINS = 10
_THRESHOLDS = [step / 20 for step in range(20)]


class Refusals(Struct):
    """Counts of sentences."""

    rightly: int = 0
    wrongly: int = 0


class Scores(Struct):
    """Fractions from 0 to 1.

    The first four are shares of all sentences, and add up to 1. The next four are the papers':
    they judge the best-ranked intent, refused or not, on in-scope sentences.
    """

    right: float
    """The right intent, slots and values, or a refusal where one is due."""
    wrong_action: float
    """Not refused, and not the right intent."""
    wrongly_refused: float
    wrong_slot: float
    """The right intent, with a slot or its value wrong or missing."""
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
    refusals: dict[str, Refusals]
    """By their reason."""
    intents: dict[str, LabelScore]
    slots: dict[str, LabelScore]
    by: "dict[str, Scores]" = {}
    """For each value of the column that was asked for."""

    def headlines(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in HEADLINES}

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


class LabelSetScores(Scores, kw_only=True):
    """Of texts that have any number of labels. `intents` has the scores of each label, and
    `intent_accuracy` is the share of texts that got exactly theirs."""

    micro_f1: float
    precision: float
    recall: float
    parent_f1: float | None
    """The micro-F1 of the parents, where labels are named as parent and child."""
    parents: dict[str, LabelScore]
    label_thresholds: list[label_sets.LabelThreshold]

    def headlines(self) -> dict[str, float]:
        unmeasured = {"parent_f1": not self.parents, "slot_f1": not self.slots}
        return {name: getattr(self, name) for name in LABEL_HEADLINES if not unmeasured.get(name)}


def evaluate(
    model: Model, data: Dataset, *, reference_time: datetime | None = None, by: str | None = None
) -> Scores:
    """Dates count from `reference_time`, by default now. `by` names a column to split by."""
    predictions = predict(model, data, reference_time)
    return score(data.utterances, predictions, known_texts(model, data), by)


def predict(
    model: Model, data: Dataset, reference_time: datetime | None = None
) -> list[Prediction]:
    """With the data's own words if the model was trained on such."""
    expect(model, Model, "the model must be a Model, from zici.load or zici.train")
    expect(data, Dataset, "the data must be a Dataset, from zici.read")
    words = [u.words for u in data] if model.manifest.segmenter == "given" else None
    texts = (u.text for u in data)
    return list(model.parse_many(texts, words=words, reference_time=reference_time))


def known_texts(model: Model, data: Dataset) -> frozenset[str]:
    return frozenset(u.text for u in data if model.was_trained_on(u.text))


def score(
    utterances: Iterable[Utterance],
    predictions: Iterable[Prediction],
    known: Collection[str] = (),
    by: str | None = None,
) -> Scores:
    """`known` are the texts that the model was trained on."""
    answers = list(predictions)
    rows = label_sets.comparable(list(utterances), answers)
    pairs = list(zip(rows, answers, strict=True))
    if not pairs:
        raise DataError("there are no examples to score")
    measure: Callable[[list[Pair]], Scores] = partial(_score, known=known)
    if any(row.labels is not None or answer.labels is not None for row, answer in pairs):
        measure = partial(_score_label_sets, separator=label_sets.parent_separator(rows))
    scores = measure(pairs)
    if by is not None:
        check_column((gold for gold, _ in pairs), by)
        groups: dict[str, list[Pair]] = defaultdict(list)
        for pair in pairs:
            groups[cell(pair[0], by)].append(pair)
        scores.by = {value: measure(group) for value, group in groups.items()}
    return scores


def check_column(utterances: Iterable[Utterance], column: str) -> None:
    expect(column, str, "by must be the name of a column")
    columns = {"intent"}.union(*(utterance.columns for utterance in utterances))
    if column not in columns:
        raise SettingError(
            f"the data has no column {column!r}; it has {', '.join(sorted(columns))}"
        )


def cell(utterance: Utterance, column: str) -> str:
    """Empty where the row has none."""
    own = ", ".join(utterance.label_names) if column == "intent" else ""
    return utterance.columns.get(column) or own


def _score(pairs: list[Pair], known: Collection[str]) -> Scores:
    outside = [prediction.confidence for gold, prediction in pairs if gold.intent == OUT_OF_SCOPE]
    inside = [pair for pair in pairs if pair[0].intent != OUT_OF_SCOPE]
    with_intent = [pair for pair in inside if pair[0].intent is not None]
    intent_counts, slot_counts = Counts(), Counts()
    for gold, prediction in with_intent:
        best = {(prediction.best_intent,)} if prediction.best_intent else set()
        intent_counts.add({(gold.intent,)}, best)
    for gold, prediction in inside:
        slot_counts.add(slot_set(gold.slots), slot_set(prediction.slots))
    intents = intent_counts.by_label()
    outcomes = Counter(outcome(*pair) for pair in pairs)
    sweep = Sweep(pairs, known)
    return Scores(
        right=outcomes["right"] / len(pairs),
        wrong_action=outcomes["wrong_action"] / len(pairs),
        wrongly_refused=outcomes["wrongly_refused"] / len(pairs),
        wrong_slot=outcomes["wrong_slot"] / len(pairs),
        slot_f1=slot_counts.micro().f1,
        intent_accuracy=intent_counts.micro().recall,
        overall_accuracy=share(sum(is_right(*pair) for pair in inside), len(inside)) or 0.0,
        macro_f1=share(sum(label.f1 for label in intents.values()), len(intents)) or 0.0,
        n_utterances=len(inside),
        n_out_of_scope=len(outside),
        calibration_error=_calibration_error(with_intent),
        auroc=auroc([p.confidence for _, p in with_intent], outside),
        rejection=sweep.as_set(),
        thresholds=sweep.at(_THRESHOLDS),
        refusals=_refusals(pairs),
        intents=intents,
        slots=slot_counts.by_label(),
    )


def _score_label_sets(pairs: list[Pair], separator: str | None) -> LabelSetScores:
    labelled = [pair for pair in pairs if pair[0].labels is not None]
    labels, parents = (
        label_sets.label_counts(labelled),
        label_sets.parent_counts(labelled, separator),
    )
    by_label, micro = labels.by_label(), labels.micro()
    fields: dict[str, Any] = msgspec.structs.asdict(_score(pairs, ())) | {
        "intent_accuracy": share(sum(intent_is_right(*p) for p in labelled), len(labelled)) or 0.0,
        "macro_f1": share(sum(label.f1 for label in by_label.values()), len(by_label)) or 0.0,
        "calibration_error": label_sets.label_calibration_error(labelled),
        "thresholds": [],
        "intents": by_label,
    }
    return LabelSetScores(
        **fields,
        micro_f1=micro.f1,
        precision=micro.precision,
        recall=micro.recall,
        parent_f1=parents.micro().f1 if separator else None,
        parents=parents.by_label(),
        label_thresholds=label_sets.label_thresholds(labelled),
    )


def auroc(inside: Sequence[float], outside: Sequence[float]) -> float | None:
    """The chance that an in-scope score beats an out-of-scope one; a tie counts half."""
    ordered = sorted(outside)
    wins = sum(bisect_left(ordered, x) + bisect_right(ordered, x) for x in inside) / 2
    return share(wins, len(inside) * len(outside))


def _calibration_error(pairs: list[Pair]) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * _CALIBRATION_BINS
    for gold, prediction in pairs:
        confidence = prediction.ranking[0].confidence if prediction.ranking else 0.0
        index = min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
        gaps[index] += confidence - intent_is_right(gold, prediction)
    return share(sum(map(abs, gaps)), len(pairs)) or 0.0


def _refusals(pairs: list[Pair]) -> dict[str, Refusals]:
    by_reason: dict[str, Refusals] = defaultdict(Refusals)
    for gold, prediction in pairs:
        if gold.intent is not None and prediction.intent is None:
            counts = by_reason[prediction.reason or "unsure"]
            counts.rightly += gold.intent == OUT_OF_SCOPE
            counts.wrongly += gold.intent != OUT_OF_SCOPE
    return dict(sorted(by_reason.items()))
