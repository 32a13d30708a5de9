"""The plot of accuracy against latency."""

from collections.abc import Mapping
from math import ceil
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

# zici's small models are blue circles, darker with more help; shapes tell the rest apart.
_MARKS = {
    "fast": ("o", "#56b4e9"),
    "teacher": ("o", "#0072b2"),
    "teacher+unlabelled": ("o", "#003050"),
    "bert": ("D", "#009e73"),
    "fasttext": ("s", "#e69f00"),
    "tfidf-svm": ("^", "#d55e00"),
    "diet": ("X", "#cc79a7"),
}


def accuracy_against_latency(
    panels: Mapping[str, Mapping[str, tuple[float, float | None]]],
    labels: Mapping[str, str],
    path: Path,
) -> None:
    """`panels` gives, for each set and system, milliseconds and overall accuracy if known."""
    columns = min(2, len(panels))
    rows = ceil(len(panels) / columns)
    figure = Figure(figsize=(8, 0.9 + 2.5 * rows), layout="constrained")
    handles = {}
    for number, (name, points) in enumerate(panels.items(), 1):
        shared = figure.axes[0] if figure.axes else None
        axes = figure.add_subplot(rows, columns, number, title=name, xscale="log", sharex=shared)
        for system, (milliseconds, accuracy) in points.items():
            marker, colour = _MARKS[system]
            if accuracy is None:
                axes.axvline(milliseconds, color=colour, linestyle=":")
                note = f"{labels[system]}: time only"
                place = {"xycoords": axes.get_xaxis_transform(), "ha": "right", "va": "center"}
                axes.annotate(note, (milliseconds, 0.5), rotation=90, fontsize=8, **place)
            else:
                handles[system] = axes.scatter(
                    milliseconds, 100 * accuracy, 60, colour, marker=marker
                )
        axes.margins(0.15)
        low, high = axes.get_ylim()
        axes.set_ylim(low - 2, high + 2)  # so that a small gap looks small
        axes.xaxis.set_major_formatter("{x:g}")
        axes.tick_params(which="minor", labelbottom=False)
        axes.set(xlabel="ms for one sentence, one core", ylabel="Overall accuracy, %")
        axes.set_axisbelow(True)
        axes.grid(color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
    shown = [system for system in labels if system in handles]
    figure.legend(
        [handles[system] for system in shown],
        [labels[system] for system in shown],
        loc="outside upper center",
        ncols=4,
        frameon=False,
    )
    # Text stays text, and the same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "zici"}):
        figure.savefig(path, metadata={"Date": None})
