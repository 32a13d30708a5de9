"""A run's figures as rows of text, for both the terminal and the report."""

from typing import NamedTuple

from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import Interval
from zici.evaluation.run import TITLES, Run
from zici.evaluation.scores import LabelScore, Rejection


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def points(change: float) -> str:
    return f"{round(change * 100, 1) or 0.0:+.1f}"


def span(interval: Interval) -> str:
    return "{:.1%} to {:.1%}".format(*interval)


def change_span(interval: Interval) -> str:
    return " to ".join(map(points, interval))


def sentences(run: Run) -> str:
    scores = run.scores
    outside = f", and {scores.n_out_of_scope:,} out of scope" if scores.n_out_of_scope else ""
    return f"{scores.n_utterances:,} sentence{'s' * (scores.n_utterances != 1)}{outside}"


def calibration(run: Run) -> str:
    scores = run.scores
    auroc = "" if scores.auroc is None else f" Out-of-scope AUROC: {percent(scores.auroc)}."
    return f"Calibration error: {percent(scores.calibration_error)}.{auroc}"


def headlines(run: Run, intervals: dict[str, Interval], comparison: Comparison | None) -> Table:
    header = ["", "Score", "95% interval"]
    rows = {n: [TITLES[n], percent(s), span(intervals[n])] for n, s in run.headlines.items()}
    if comparison:
        header += ["Baseline", "Change", "95% interval"]
        old = comparison.baseline.scores.headlines()
        for name, (change, interval) in comparison.changes.items():
            rows[name] += [percent(old[name]), points(change), change_span(interval)]
    return Table(header, list(rows.values()))


def rejection(run: Run, comparison: Comparison | None) -> Table:
    """What each system decided itself, then what other thresholds would do."""
    has_outside = run.scores.n_out_of_scope > 0

    def row(name: str, r: Rejection) -> list[str]:
        shares = [r.kept, r.accuracy_of_kept, *[r.out_of_scope_refused] * has_outside]
        return [name, *map(percent, shares)]

    own = "As set" if run.threshold is None else f"As set ({run.threshold:.2f})"
    rows = [row(own, run.scores.rejection)]
    if comparison:
        rows.append(row("Baseline", comparison.baseline.scores.rejection))
    rows += [row(f"{r.threshold:.1f}", r) for r in run.scores.thresholds[::2]]
    header = ["Threshold", "Kept", "Accuracy of kept", *["Out of scope refused"] * has_outside]
    return Table(header, rows)


def labels(kind: str, new: dict[str, LabelScore], old: dict[str, LabelScore] | None) -> Table:
    """Weakest first."""
    rows = []
    for name, s in sorted(new.items(), key=lambda item: (item[1].f1, -item[1].support)):
        rows.append([name, f"{s.support:,}", *map(percent, (s.precision, s.recall, s.f1))])
        if old is not None:
            rows[-1].append(points(s.f1 - old[name].f1) if name in old else "-")
    header = [kind, "Gold", "Precision", "Recall", "F1", *["Change"] * (old is not None)]
    return Table(header, rows)
