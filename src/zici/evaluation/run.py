"""One system's answers on a test set, and what a user would have made of each."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from zici.data.prediction import Prediction
from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.evaluation.judging import (
    OUTCOMES,
    Outcome,
    given_labels,
    intent_is_right,
    outcome,
    slot_set,
    wrong_labels,
)
from zici.evaluation.label_sets import comparable, parent_separator, parents_of
from zici.evaluation.scores import HEADLINES, LabelSetScores, Scores, known_texts, predict, score
from zici.formats.rasa.replies import read_replies
from zici.runtime.model import Model

Faults = dict[str, int]
"""Each score that a sentence harms, to how many mistakes it makes there."""


@dataclass(frozen=True)
class Run:
    name: str
    utterances: list[Utterance]
    predictions: list[Prediction]
    threshold: float | None = None
    """If the system is a model that rejects, or that gives several labels."""
    assistant: bool = False
    """Whether its answers are acted on, so that what comes of them leads."""
    by: str | None = None
    """The column that scores are split by."""
    known: frozenset[str] = frozenset()
    """The texts that the model was trained on."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "utterances", comparable(self.utterances, self.predictions))

    @classmethod
    def of_model(
        cls,
        name: str,
        model: Model,
        data: Dataset,
        *,
        reference_time: datetime | None = None,
        by: str | None = None,
    ) -> "Run":
        predictions = predict(model, data, reference_time)
        threshold = model.threshold if model.reject or model.manifest.labels.several else None
        assistant = data.is_for_assistant or model.reject or bool(model.slots)
        known = known_texts(model, data)
        return cls(name, data.utterances, predictions, threshold, assistant, by, known)

    @classmethod
    def of_rasa_replies(cls, path: Path, data: Dataset, *, by: str | None = None) -> "Run":
        return cls(str(path), data.utterances, read_replies(path, data), assistant=True, by=by)

    @cached_property
    def scores(self) -> Scores:
        return score(self.utterances, self.predictions, self.known, self.by)

    @property
    def has_labels(self) -> bool:
        """Whether a text has any number of labels, rather than one intent."""
        return isinstance(self.scores, LabelSetScores)

    @cached_property
    def headlines(self) -> dict[str, float]:
        """Those that the data can measure, most telling first: a classifier has no slot F1."""
        scores = self.scores
        if isinstance(scores, LabelSetScores):
            return scores.headlines()
        acts = self.assistant and bool(scores.intents or scores.n_out_of_scope)
        measurable = dict.fromkeys(OUTCOMES, acts) | dict.fromkeys(HEADLINES, bool(scores.intents))
        measurable |= {
            "wrong_slot": acts and bool(scores.slots),
            "slot_f1": bool(scores.slots),
            "overall_accuracy": scores.n_utterances > 0,
        }
        return {name: getattr(scores, name) for name, can in measurable.items() if can}

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return list(map(outcome, self.utterances, self.predictions))

    @cached_property
    def faults(self) -> list[Faults]:
        faults = list(map(_faults, self.utterances, self.predictions, self.outcomes))
        for its, gold, prediction in zip(faults, self.utterances, self.predictions, strict=True):
            if wrong_labels(gold, prediction):
                its |= _label_faults(gold, prediction, self.parent_separator)
        return faults

    @cached_property
    def parent_separator(self) -> str | None:
        return parent_separator(self.utterances)


def _label_faults(gold: Utterance, prediction: Prediction, separator: str | None) -> Faults:
    wanted, found = set(gold.labels or ()), set(given_labels(prediction))
    counts = dict.fromkeys(["micro_f1", "macro_f1"], len(wanted ^ found)) | {
        "precision": len(found - wanted),
        "recall": len(wanted - found),
        "parent_f1": len(parents_of(wanted, separator) ^ parents_of(found, separator)),
    }
    return {name: count for name, count in counts.items() if count}


def _faults(gold: Utterance, prediction: Prediction, result: Outcome) -> Faults:
    faults: Faults = {} if result == "right" else {"right": 1, result: 1}
    if gold.intent != OUT_OF_SCOPE:
        if not intent_is_right(gold, prediction):
            faults["intent_accuracy"] = faults["macro_f1"] = faults["overall_accuracy"] = 1
        if n_wrong := len(slot_set(gold.slots) ^ slot_set(prediction.slots)):
            faults["slot_f1"], faults["overall_accuracy"] = n_wrong, 1
    return faults
