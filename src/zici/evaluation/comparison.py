"""What got better and what got worse, from a baseline to a run on the same sentences."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from zici.evaluation.intervals import Interval, change_intervals
from zici.evaluation.run import Run
from zici.evaluation.scores import LABEL_HEADLINES, SCORES

# The other scores follow from these, or rise only when a worse mistake goes.
_DECIDING = "right", "wrong_action", "intent_accuracy", "slot_f1", "micro_f1"

Sentences = dict[str, list[int]]
"""Each score to sentences, by index."""


@dataclass(frozen=True)
class Comparison:
    run: Run
    baseline: Run

    def __post_init__(self) -> None:
        """If only one of them gives several labels, both are scored as if they did."""
        for name, other in ("run", self.baseline), ("baseline", self.run):
            if other.has_labels and not (one := getattr(self, name)).has_labels:
                object.__setattr__(self, name, replace(one, utterances=other.utterances))

    @cached_property
    def changes(self) -> dict[str, tuple[float, Interval]]:
        """Each headline less the baseline's, with its interval."""
        old, spans = self.baseline.scores, change_intervals(self.run, self.baseline)
        return {n: (new - getattr(old, n), spans[n]) for n, new in self.run.headlines.items()}

    @cached_property
    def gains(self) -> Sentences:
        """Those on which the baseline makes more mistakes."""
        return _more_wrong_in(self.baseline, self.run)

    @cached_property
    def losses(self) -> Sentences:
        return _more_wrong_in(self.run, self.baseline)

    @cached_property
    def better(self) -> list[int]:
        """In any respect, so one sentence can be both better and worse."""
        return _merged(self.gains)

    @cached_property
    def worse(self) -> list[int]:
        return _merged(self.losses)

    def to_dict(self) -> dict[str, Any]:
        def texts(indices: list[int]) -> list[str]:
            return [self.run.utterances[index].text for index in indices]

        return {
            "baseline": self.baseline.scores.to_dict(),
            "changes": {name: change for name, (change, _) in self.changes.items()},
            "intervals": {name: interval for name, (_, interval) in self.changes.items()},
            "better": texts(self.better),
            "worse": texts(self.worse),
            "sentences": {
                name: {"better": texts(self.gains[name]), "worse": texts(self.losses[name])}
                for name in self.changes
            },
        }


def _more_wrong_in(one: Run, other: Run) -> Sentences:
    found: Sentences = {name: [] for name in (*SCORES, *LABEL_HEADLINES)}
    for index, (its, others) in enumerate(zip(one.faults, other.faults, strict=True)):
        for name, count in its.items():
            if count > others.get(name, 0):
                found[name].append(index)
    return found


def _merged(sentences: Sentences) -> list[int]:
    return sorted({index for name in _DECIDING for index in sentences[name]})
