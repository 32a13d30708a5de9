"""What each threshold would do: as curves, and as figures for any that the reader types."""

import json

from zici.evaluation import tables
from zici.evaluation.phrases import say
from zici.evaluation.rejection import Rejection, Sweep
from zici.evaluation.report.markup import Html, tag
from zici.evaluation.run import Run

_WIDTH, _HEIGHT = 460, 250
_STEPS = 1_000


def threshold_curves(run: Run) -> Html:
    sweep = Sweep(list(zip(run.utterances, run.predictions, strict=True)), run.known)
    figures = tables.rejection_figures(run)
    rows = sweep.at([step / _STEPS for step in range(_STEPS + 1)])
    drawing = tag(
        "svg.curves",
        _axes(run),
        (tag(f"polyline.{figure}", points=_points(rows, figure)) for figure in figures),
        tag("line.chosen", x1=0, x2=0, y1=0, y2=_HEIGHT, data_width=_WIDTH),
        viewBox=f"-46 -24 {_WIDTH + 90} {_HEIGHT + 52}",
        role="img",
        aria_label=say("Threshold curves"),
    )
    steps = [
        [s.threshold, *(tables.percent(getattr(s, f)) for f in figures)] for s in sweep.steps()
    ]
    start = 0.5 if run.threshold is None else run.threshold
    limits = {"min": 0, "max": 1, "value": start, "autocomplete": "off"}
    name = say("Threshold")
    return tag(
        "figure",
        drawing,
        tag(
            "div.threshold",
            tag("label", name, tag("input", id="threshold", type="number", step="any", **limits)),
            tag("input", id="slider", type="range", step=0.01, aria_label=name, **limits),
        ),
        tag(
            "figcaption.legend",
            (tag(f"span.{f}", tables.TITLES[f], " ", tag("output")) for f in figures),
        ),
        tag("template", json.dumps(steps, separators=(",", ":")), id="steps"),
    )


def _axes(run: Run) -> list[Html]:
    parts = []
    for step in range(6):
        x, y = step * _WIDTH / 5, _HEIGHT - step * _HEIGHT / 5
        parts.append(tag("line.grid", x1=0, x2=_WIDTH, y1=y, y2=y))
        parts.append(tag("text.row", f"{step * 20}%", x=-8, y=y))
        parts.append(tag("text.tick", f"{step / 5:.1f}", x=x, y=_HEIGHT + 16))
    if run.threshold is not None:
        x = run.threshold * _WIDTH
        parts.append(tag("line.set", x1=x, x2=x, y1=0, y2=_HEIGHT))
        parts.append(tag("text.tick", tables.as_set(run), x=x, y=-12))
    return parts


def _points(rows: list[Rejection], figure: str) -> str:
    return " ".join(
        f"{(row.threshold or 0) * _WIDTH:.2f},{(1 - share) * _HEIGHT:.1f}"
        for row in rows
        if (share := getattr(row, figure)) is not None
    )
