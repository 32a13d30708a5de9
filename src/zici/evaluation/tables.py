"""A run's figures as rows of text, for both the terminal and the report."""

from typing import NamedTuple

from zici.evaluation.comparison import Comparison
from zici.evaluation.counts import LabelScore
from zici.evaluation.intervals import Interval
from zici.evaluation.judging import OUTCOMES
from zici.evaluation.phrases import reason, say
from zici.evaluation.rejection import Rejection
from zici.evaluation.run import Run
from zici.evaluation.scores import LabelSetScores

TITLES = {
    "right": say("Right"),
    "wrong_action": say("Wrong action"),
    "wrongly_refused": say("Wrongly refused"),
    "wrong_slot": say("Right intent, wrong slot"),
    "slot_f1": say("Slot F1"),
    "intent_accuracy": say("Intent accuracy"),
    "overall_accuracy": say("Overall accuracy"),
    "macro_f1": say("Intent macro-F1"),
    "kept": say("Kept"),
    "accuracy_of_kept": say("Accuracy of kept"),
    "out_of_scope_refused": say("Out of scope refused"),
}
_LABEL_TITLES = TITLES | {
    "micro_f1": say("Micro-F1"),
    "precision": say("Precision"),
    "recall": say("Recall"),
    "macro_f1": say("Macro-F1"),
    "parent_f1": say("Parents' micro-F1"),
    "overall_accuracy": say("Exact match"),
}


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def title(run: Run, score: str) -> str:
    return (_LABEL_TITLES if run.has_labels else TITLES)[score]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def points(change: float) -> str:
    return f"{round(change * 100, 1) or 0.0:+.1f}"


def span(interval: Interval) -> str:
    return say("{} to {}", *map(percent, interval))


def change_span(interval: Interval) -> str:
    return say("{} to {}", *map(points, interval))


def sentences(run: Run) -> str:
    n_inside, n_outside = run.scores.n_utterances, run.scores.n_out_of_scope
    inside = say("{:,} sentence{}", n_inside, "s" * (n_inside != 1))
    return say("{}, and {:,} out of scope", inside, n_outside) if n_outside else inside


def calibration(run: Run) -> str:
    error = say("Calibration error: {}.", percent(run.scores.calibration_error))
    auroc = run.scores.auroc
    return error if auroc is None else say("{} Out-of-scope AUROC: {}.", error, percent(auroc))


def as_set(run: Run) -> str:
    return say("As set") if run.threshold is None else say("As set ({:.2f})", run.threshold)


def headlines(run: Run, intervals: dict[str, Interval], comparison: Comparison | None) -> Table:
    header = ["", *_said("Score", "95% interval")]
    rows = {n: [title(run, n), percent(s), span(intervals[n])] for n, s in run.headlines.items()}
    if comparison:
        header += _said("Baseline", "Change", "95% interval", "Better", "Worse")
        for name, (change, interval) in comparison.changes.items():
            old = getattr(comparison.baseline.scores, name)
            rows[name] += [percent(old), points(change), change_span(interval)]
            rows[name] += [f"{len(by[name]):,}" for by in (comparison.gains, comparison.losses)]
    return Table(header, list(rows.values()))


def split(run: Run, comparison: Comparison | None) -> Table:
    """The leading scores for each value of the column, and the change in the first of them."""
    names = [name for name in run.headlines if name in OUTCOMES or "right" not in run.headlines]
    old = comparison.baseline.scores.by if comparison and names else {}
    rows = []
    for value, scores in run.scores.by.items():
        shares = [getattr(scores, name) for name in names]
        size = scores.n_utterances + scores.n_out_of_scope
        rows.append([value or "-", f"{size:,}", *map(percent, shares)])
        if old:
            rows[-1].insert(3, points(shares[0] - getattr(old[value], names[0])))
    header = [run.by or "", say("Sentences"), *(title(run, name) for name in names)]
    if old:
        header.insert(3, say("Change"))
    return Table(header, rows)


def refusals(run: Run) -> Table:
    counts = run.scores.refusals.items()
    rows = [[reason(why), f"{n.rightly:,}", f"{n.wrongly:,}"] for why, n in counts]
    return Table(_said("Reason for refusing", "Rightly", "Wrongly"), rows)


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

    rows = [row(as_set(run), run.scores.rejection)]
    if comparison:
        rows.append(row(say("Baseline"), comparison.baseline.scores.rejection))
    rows += [row(f"{r.threshold:.1f}", r) for r in run.scores.thresholds[::2]]
    return Table([say("Threshold"), *(TITLES[figure] for figure in figures)], rows)


def label_thresholds(run: Run, scores: LabelSetScores) -> Table:
    """What the system decided itself, then what each threshold would give."""
    figures = "micro_f1", "precision", "recall"
    rows = [(as_set(run), scores), *((f"{t.threshold:.1f}", t) for t in scores.label_thresholds)]
    return Table(
        [say("Threshold"), *(title(run, figure) for figure in figures)],
        [[name, *(percent(getattr(row, figure)) for figure in figures)] for name, row in rows],
    )


def labels(kind: str, new: dict[str, LabelScore], old: dict[str, LabelScore] | None) -> Table:
    """Weakest first."""
    rows = []
    for name, s in sorted(new.items(), key=lambda item: (item[1].f1, -item[1].support)):
        change = [] if old is None else [points(s.f1 - old[name].f1) if name in old else "-"]
        rest = f"{s.support:,}", percent(s.precision), percent(s.recall)
        rows.append([name, percent(s.f1), *change, *rest])
    changed = _said("Change") * (old is not None)
    return Table([kind, "F1", *changed, *_said("Gold", "Precision", "Recall")], rows)


def _said(*templates: str) -> list[str]:
    return [say(template) for template in templates]
