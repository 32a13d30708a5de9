"""What got better and what got worse, from a baseline to a run on the same sentences."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from zici.evaluation.intervals import Interval, change_intervals
from zici.evaluation.run import Run


@dataclass(frozen=True)
class Comparison:
    run: Run
    baseline: Run

    @cached_property
    def changes(self) -> dict[str, tuple[float, Interval]]:
        """Each headline less the baseline's, with its interval."""
        old, spans = self.baseline.scores.headlines(), change_intervals(self.run, self.baseline)
        return {name: (new - old[name], spans[name]) for name, new in self.run.headlines.items()}

    @cached_property
    def better(self) -> list[int]:
        """The sentences, by index, that only the baseline gets wrong."""
        return _only_wrong_in(self.baseline, self.run)

    @cached_property
    def worse(self) -> list[int]:
        return _only_wrong_in(self.run, self.baseline)

    def to_dict(self) -> dict[str, Any]:
        return {
            "baseline": self.baseline.scores.to_dict(),
            "changes": {name: change for name, (change, _) in self.changes.items()},
            "intervals": {name: interval for name, (_, interval) in self.changes.items()},
            "better": [self.run.utterances[index].text for index in self.better],
            "worse": [self.run.utterances[index].text for index in self.worse],
        }


def _only_wrong_in(one: Run, other: Run) -> list[int]:
    faults = enumerate(zip(one.faults, other.faults, strict=True))
    return [index for index, (its, others) in faults if its and not others]
