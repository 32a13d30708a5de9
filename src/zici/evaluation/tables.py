"""A run's figures as rows of text, for both the terminal and the report."""

from typing import NamedTuple

from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import Interval
from zici.evaluation.judging import OUTCOMES
from zici.evaluation.rejection import Rejection
from zici.evaluation.run import Run
from zici.evaluation.scores import LabelScore

TITLES = {
    "right": "Right",
    "wrong_action": "Wrong action",
    "wrongly_refused": "Wrongly refused",
    "wrong_slot": "Right intent, wrong slot",
    "slot_f1": "Slot F1",
    "intent_accuracy": "Intent accuracy",
    "overall_accuracy": "Overall accuracy",
    "macro_f1": "Intent macro-F1",
    "kept": "Kept",
    "accuracy_of_kept": "Accuracy of kept",
    "out_of_scope_refused": "Out of scope refused",
}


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
        header += ["Baseline", "Change", "95% interval", "Better", "Worse"]
        for name, (change, interval) in comparison.changes.items():
            old = getattr(comparison.baseline.scores, name)
            rows[name] += [percent(old), points(change), change_span(interval)]
            rows[name] += [f"{len(by[name]):,}" for by in (comparison.gains, comparison.losses)]
    return Table(header, list(rows.values()))


def split(run: Run, comparison: Comparison | None) -> Table:
    """The leading scores for each value of the column, and the change in the first."""
    names = [name for name in run.headlines if name in OUTCOMES] or list(run.headlines)
    old = comparison.baseline.scores.by if comparison and names else {}
    rows = []
    for value, scores in run.scores.by.items():
        shares = [getattr(scores, name) for name in names]
        size = scores.n_utterances + scores.n_out_of_scope
        rows.append([value or "-", f"{size:,}", *map(percent, shares)])
        if old:
            rows[-1].insert(3, points(shares[0] - getattr(old[value], names[0])))
    header = [run.by or "", "Sentences", *(TITLES[name] for name in names)]
    if old:
        header.insert(3, "Change")
    return Table(header, rows)


def refusals(run: Run) -> Table:
    rows = [[why, f"{n.rightly:,}", f"{n.wrongly:,}"] for why, n in run.scores.refusals.items()]
    return Table(["Reason for refusing", "Rightly", "Wrongly"], rows)


def rejection_figures(run: Run) -> list[str]:
    """The fields of `Rejection` that say something about this run."""
    outside = ["out_of_scope_refused"] * (run.scores.n_out_of_scope > 0)
    outcomes = [name for name in ("right", "wrong_action") if name in run.headlines]
    return ["kept", "accuracy_of_kept", *outside, *outcomes]


def rejection(run: Run, comparison: Comparison | None) -> Table:
    """What each system decided itself, then what other thresholds would do."""
    figures = rejection_figures(run)

    def row(name: str, r: Rejection) -> list[str]:
        return [name, *(percent(getattr(r, figure)) for figure in figures)]

    own = "As set" if run.threshold is None else f"As set ({run.threshold:.2f})"
    rows = [row(own, run.scores.rejection)]
    if comparison:
        rows.append(row("Baseline", comparison.baseline.scores.rejection))
    rows += [row(f"{r.threshold:.1f}", r) for r in run.scores.thresholds[::2]]
    return Table(["Threshold", *(TITLES[figure] for figure in figures)], rows)


def labels(kind: str, new: dict[str, LabelScore], old: dict[str, LabelScore] | None) -> Table:
    """Weakest first."""
    rows = []
    for name, s in sorted(new.items(), key=lambda item: (item[1].f1, -item[1].support)):
        rows.append([name, f"{s.support:,}", *map(percent, (s.precision, s.recall, s.f1))])
        if old is not None:
            rows[-1].append(points(s.f1 - old[name].f1) if name in old else "-")
    header = [kind, "Gold", "Precision", "Recall", "F1", *["Change"] * (old is not None)]
    return Table(header, rows)
