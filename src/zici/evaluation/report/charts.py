"""The report's two drawings, as SVG."""

from collections import Counter
from itertools import accumulate
from unicodedata import east_asian_width

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.report.markup import Html, tag
from zici.evaluation.run import Run
from zici.evaluation.tables import percent

MAX_MATRIX_INTENTS = 80
_LABEL_COLUMNS = 26
_COLUMN_WIDTH = 6.6

Confusions = Counter[tuple[str, str]]


def confusions(run: Run) -> Confusions:
    """Counts of (gold intent, best-ranked intent)."""
    return Counter(
        (gold.intent, prediction.best_intent)
        for gold, prediction in zip(run.utterances, run.predictions, strict=True)
        if gold.intent and gold.intent != OUT_OF_SCOPE and prediction.best_intent
    )


def confusion_matrix(counts: Confusions) -> Html:
    """Only cells with a count are drawn, each shaded by its share of its row."""
    totals: Counter[str] = Counter()
    mistakes: Counter[str] = Counter()
    for (gold, best), count in counts.items():
        totals[gold] += count
        mistakes.update(dict.fromkeys((gold, best), count * (gold != best)))
    names = sorted(name for name, _ in mistakes.most_common(MAX_MATRIX_INTENTS))
    cell = max(15, min(36, 620 // len(names)))
    place = {name: index * cell for index, name in enumerate(names)}
    side = len(names) * cell
    margin = round(max(_columns(_clipped(name))[-1] for name in names) * _COLUMN_WIDTH) + 14
    parts = []
    for index, (name, at) in enumerate(place.items()):
        if index % 2 == 0:
            parts.append(tag("rect.band", x=-margin, y=at, width=margin + side, height=cell))
            parts.append(tag("rect.band", x=at, y=-margin, width=cell, height=margin + side))
        label, middle = (_clipped(name), tag("title", name)), at + cell / 2
        parts.append(tag("text.row", label, x=-7, y=middle))
        parts.append(tag("text", label, x=7, y=middle, transform="rotate(-90)"))
    for (gold, best), count in counts.items():
        if gold in place and best in place:
            x, y, share = place[best], place[gold], count / totals[gold]
            shade = f"{0.25 + 0.75 * share**0.5:.2f}"
            number = str(count) if count < 1000 else f"{count // 1000}k"
            parts.append(
                tag(
                    ("g.hit" if gold == best else "g.miss") + ".deep" * (share > 0.35),
                    tag("title", f"{gold} → {best}: {count:,} ({percent(share)})"),
                    tag("rect", x=x + 1, y=y + 1, width=cell - 2, height=cell - 2, opacity=shade),
                    tag("text", number, x=x + cell / 2, y=y + cell / 2),
                    data_pair=None if gold == best else pair_name(gold, best),
                )
            )
    size = margin + side
    return tag(
        "svg.matrix" + ".dense" * (cell < 24),
        parts,
        viewBox=f"{-margin} {-margin} {size} {size}",
        width=size,
        height=size,
        role="img",
        aria_label="Confusion matrix",
    )


def pair_name(gold: str | None, best: str | None) -> str:
    return f"{gold} → {best}"


def _columns(text: str) -> list[int]:
    return list(accumulate(1 + (east_asian_width(c) in "WF") for c in text))


def _clipped(name: str) -> str:
    kept = sum(width <= _LABEL_COLUMNS for width in _columns(name))
    return name if kept == len(name) else f"{name[: kept - 1]}…"


def threshold_curves(run: Run) -> Html:
    width, height = 460, 250
    parts = []
    for step in range(6):
        x, y = step * width / 5, height - step * height / 5
        parts.append(tag("line.grid", x1=0, x2=width, y1=y, y2=y))
        parts.append(tag("text.row", f"{step * 20}%", x=-8, y=y))
        parts.append(tag("text.tick", f"{step / 5:.1f}", x=x, y=height + 16))
    parts.append(tag("text.tick", "Threshold", x=width / 2, y=height + 36))
    if run.threshold is not None:
        x = run.threshold * width
        parts.append(tag("line.set", x1=x, x2=x, y1=0, y2=height))
        parts.append(tag("text.tick", f"As set: {run.threshold:.2f}", x=x, y=-12))
    legend = []
    for field, title in (
        ("kept", "Kept"),
        ("accuracy_of_kept", "Accuracy of kept"),
        ("out_of_scope_refused", "Out of scope refused"),
    ):
        points = [
            f"{(row.threshold or 0) * width:.1f},{(1 - share) * height:.1f}"
            for row in run.scores.thresholds
            if (share := getattr(row, field)) is not None
        ]
        if points:
            parts.append(tag(f"polyline.{field}", points=" ".join(points)))
            legend.append(tag(f"span.{field}", title))
    box = f"-46 -24 {width + 80} {height + 70}"
    drawing = tag("svg.curves", parts, viewBox=box, role="img", aria_label="Threshold curves")
    return tag("figure", drawing, tag("figcaption.legend", legend))
