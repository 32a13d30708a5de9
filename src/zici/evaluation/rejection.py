"""What refusing gains and loses, as the model decided and at any other threshold."""

from collections.abc import Collection, Iterable, Sequence
from math import inf

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from zici.data.prediction import Prediction
from zici.data.utterance import OUT_OF_SCOPE, Utterance
from zici.evaluation.judging import intent_is_right, outcome

Pair = tuple[Utterance, Prediction]


class Rejection(Struct, gc=False):
    """A share is None when the data has no sentence of its kind."""

    kept: float | None
    """Of in-scope sentences."""
    accuracy_of_kept: float | None
    """The intent accuracy among those."""
    out_of_scope_refused: float | None
    threshold: float | None
    """None for the model's own decisions."""
    right: float
    """Of all sentences, as is `wrong_action`."""
    wrong_action: float


class Sweep:
    """`known` texts are those that the model was trained on, which no threshold refuses."""

    def __init__(self, pairs: Sequence[Pair], known: Collection[str] = ()) -> None:
        counts = np.array([_counts(*pair) for pair in pairs])
        limits = np.array([_limit(*pair, known) for pair in pairs])
        order = np.argsort(limits)
        self._limits = limits[order]
        # Row i sums the i sentences that are refused first.
        self._refused = np.vstack([np.zeros_like(counts[0]), counts[order].cumsum(axis=0)])
        self._as_set = counts[[bool(g.intent) and p.intent is None for g, p in pairs]].sum(axis=0)
        self._total: list[int] = counts.sum(axis=0).tolist()

    def as_set(self) -> Rejection:
        return self._figures(self._as_set.tolist(), None)

    def at(self, thresholds: Sequence[float]) -> list[Rejection]:
        refused = self._refused[np.searchsorted(self._limits, thresholds)].tolist()
        return list(map(self._figures, refused, thresholds))

    def steps(self) -> list[Rejection]:
        """Each holds above the last one's threshold and up to its own. The last is at 1."""
        return self.at(np.unique(np.append(self._limits.clip(0, 1), 1.0)).tolist())

    def _figures(self, refused: Iterable[int], threshold: float | None) -> Rejection:
        inside, outside, intent_right, whole_right = self._total
        lost, stopped, lost_intent_right, lost_whole_right = refused
        kept, kept_right, n = inside - lost, intent_right - lost_intent_right, len(self._limits)
        return Rejection(
            kept=share(kept, inside),
            accuracy_of_kept=share(kept_right, kept),
            out_of_scope_refused=share(stopped, outside),
            threshold=threshold,
            right=(whole_right - lost_whole_right + stopped) / n,
            wrong_action=(kept - kept_right + outside - stopped) / n,
        )


def _counts(gold: Utterance, prediction: Prediction) -> tuple[bool, ...]:
    """Whether it is in scope, is out of scope, has the right intent, and is right if kept."""
    outside = gold.intent == OUT_OF_SCOPE
    inside = gold.intent is not None and not outside
    kept = replace(prediction, intent=prediction.best_intent)
    right_if_kept = not outside and outcome(gold, kept) == "right"
    return inside, outside, inside and intent_is_right(gold, prediction), right_if_kept


def _limit(gold: Utterance, prediction: Prediction, known: Collection[str]) -> float:
    """The highest threshold that keeps it."""
    if gold.intent is None:
        return inf
    if not prediction.ranking or prediction.reason not in (None, "unsure"):
        return -inf
    return inf if prediction.text in known else prediction.confidence


def share(part: float, whole: int) -> float | None:
    return part / whole if whole else None
