"""One system's answers on a test set, and what a user would have made of each."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from zici.data.prediction import Prediction
from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.evaluation.scores import Scores, intent_is_right, is_right, predict, score
from zici.formats.rasa.replies import read_replies
from zici.runtime.model import Model

Fault = Literal["intent", "slots", "rejected", "accepted"]

TITLES = {
    "slot_f1": "Slot F1",
    "intent_accuracy": "Intent accuracy",
    "overall_accuracy": "Overall accuracy",
    "macro_f1": "Intent macro-F1",
}


@dataclass(frozen=True)
class Run:
    name: str
    utterances: list[Utterance]
    predictions: list[Prediction]
    threshold: float | None = None
    """If the system is a model that rejects."""

    @classmethod
    def of_model(cls, name: str, model: Model, data: Dataset) -> "Run":
        threshold = model.threshold if model.reject else None
        return cls(name, data.utterances, predict(model, data), threshold)

    @classmethod
    def of_rasa_replies(cls, path: Path, data: Dataset) -> "Run":
        return cls(str(path), data.utterances, read_replies(path, data))

    @cached_property
    def scores(self) -> Scores:
        return score(self.utterances, self.predictions)

    @property
    def headlines(self) -> dict[str, float]:
        """Those that the data can measure: a classifier has no slot F1."""
        scores = self.scores
        has = {"slot_f1": scores.slots, "overall_accuracy": scores.n_utterances}
        return {n: s for n, s in scores.headlines().items() if has.get(n, scores.intents)}

    @cached_property
    def faults(self) -> list[Fault | None]:
        return list(map(_fault, self.utterances, self.predictions))


def _fault(gold: Utterance, prediction: Prediction) -> Fault | None:
    """Unlike the scores, this counts rejection: the user sees a refusal, not the best guess."""
    if gold.intent == OUT_OF_SCOPE:
        return None if prediction.intent is None else "accepted"
    if not intent_is_right(gold, prediction):
        return "intent"
    if gold.intent is not None and prediction.intent is None:
        return "rejected"
    return None if is_right(gold, prediction) else "slots"
