"""Whether the models of one sitting are getting better, on texts that none was trained on."""

from collections.abc import Sequence
from math import comb
from typing import Literal

from msgspec import Struct

from zici.data.prediction import Prediction
from zici.data.utterance import Utterance
from zici.evaluation.judging import outcome
from zici.runtime.model import Model

_KEPT_MODELS = 6
_SIGNIFICANCE = 0.05


class Score(Struct):
    n_examples: int
    right: int
    wrong_action: int


class Standing(Struct):
    n_texts: int
    scores: list[Score]
    """Of the first model and the latest few, all on the same texts."""
    gained: int
    """The texts that the latest model gets right and the first did not."""
    lost: int
    verdict: Literal["better", "worse", "unclear"]


class Scoreboard:
    def __init__(self) -> None:
        self._models: list[tuple[Model, dict[str, Prediction]]] = []

    def add(self, model: Model) -> None:
        self._models.append((model, {}))
        del self._models[1 : 1 - _KEPT_MODELS]

    def standing(self, held_out: Sequence[Utterance]) -> Standing:
        scores, rights = [], []
        for model, parsed in self._models:
            new = [u.text for u in held_out if u.text not in parsed]
            parsed.update(zip(new, model.parse_many(new), strict=True))
            outcomes = [outcome(u, parsed[u.text]) for u in held_out]
            rights.append({index for index, one in enumerate(outcomes) if one == "right"})
            wrong = outcomes.count("wrong_action")
            scores.append(Score(model.manifest.n_utterances, len(rights[-1]), wrong))
        gained, lost = len(rights[-1] - rights[0]), len(rights[0] - rights[-1])
        return Standing(len(held_out), scores, gained, lost, verdict(gained, lost))


def verdict(gained: int, lost: int) -> Literal["better", "worse", "unclear"]:
    """By a two-sided sign test."""
    n = gained + lost
    if 2 * sum(comb(n, k) for k in range(min(gained, lost) + 1)) / 2**n > _SIGNIFICANCE:
        return "unclear"
    return "better" if gained > lost else "worse"
