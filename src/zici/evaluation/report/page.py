"""The report's sections, in order."""

import base64
import hashlib
from importlib.resources import files

from zici.evaluation import tables
from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import Interval, intervals
from zici.evaluation.report import charts
from zici.evaluation.report.examples import sentence_list
from zici.evaluation.report.markup import Content, Html, tag
from zici.evaluation.run import Run
from zici.evaluation.tables import TITLES
from zici.io.files import StrPath, replacing

_LISTED_CONFUSIONS = 12


def write_report(
    path: StrPath, run: Run, data_name: str, comparison: Comparison | None = None
) -> None:
    sections = _sections(run, comparison)
    cards = [
        tag("section.card", tag("h2", title), content, id=title.lower())
        for title, content in sections.items()
    ]
    against = f", against {comparison.baseline.name}" if comparison else ""
    script = _asset("report.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"{run.name} on {data_name} · zici"),
        tag("style", _asset("theme.css"), _asset("report.css")),
    )
    body = tag(
        "body",
        tag(
            "header",
            tag("span.brand", tag("i", "字词", lang="zh"), "zici"),
            tag("nav", (tag("a", title, href=f"#{title.lower()}") for title in sections)),
        ),
        tag(
            "main",
            tag("h1", run.name, tag("span", against)),
            tag("p.note", f"{data_name}: {tables.sentences(run)}"),
            _score_cards(run, comparison),
            tag("div.sections", cards),
        ),
        tag("script", script),
    )
    page = f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))  # A file's name need not be valid Unicode.


def _asset(name: str) -> Html:
    return Html(files("zici.evaluation.report").joinpath(name).read_text("utf-8"))


def _sections(run: Run, comparison: Comparison | None) -> dict[str, Content]:
    scores, old = run.scores, comparison.baseline.scores if comparison else None
    sections: dict[str, Content] = {}
    if counts := charts.confusions(run):
        sections["Confusions"] = _confusions(counts)
    if scores.intents or scores.n_out_of_scope:
        sections["Rejection"] = [
            tag("p.note", tables.calibration(run) if scores.intents else None),
            tag(
                "div.pair", charts.threshold_curves(run), _table(tables.rejection(run, comparison))
            ),
        ]
    if scores.intents:
        sections["Intents"] = _table(
            tables.labels("Intent", scores.intents, old.intents if old else None)
        )
    if scores.slots:
        sections["Slots"] = _table(tables.labels("Slot", scores.slots, old.slots if old else None))
    sections["Errors"] = sentence_list(run, comparison)
    return sections


def _score_cards(run: Run, comparison: Comparison | None) -> list[Html]:
    cards = []
    for name, interval in intervals(run).items():
        change = None
        if comparison:
            by, (low, high) = comparison.changes[name]
            verdict = (
                ""
                if low <= 0 <= high
                else ".worse"
                if (by > 0) == name.startswith("wrong")
                else ".better"
            )
            badge = tag(f"span.badge{verdict}", tables.points(by))
            change = tag("p.note", badge, f" {tables.change_span((low, high))}")
        cards.append(
            tag(
                "div.card",
                tag("h2", TITLES[name]),
                tag("strong", tables.percent(run.headlines[name])),
                _range(run.headlines[name], interval),
                tag("p.note", tables.span(interval)),
                change,
            )
        )
    note = "The papers' scores judge the best-ranked intent, rejected or not. Ranges are 95% intervals."
    if comparison:
        note += (
            f" Changes are in points. {len(comparison.better):,} sentences got better"
            f" and {len(comparison.worse):,} got worse."
        )
    return [tag("div.scores", cards), tag("p.note", note)]


def _range(score: float, interval: Interval) -> Html:
    low, high = interval
    return tag(
        "div.range",
        tag("span", style=f"left:{low:.1%};width:{high - low:.1%}"),
        tag("i", style=f"left:{score:.1%}"),
    )


def _confusions(counts: charts.Confusions) -> list[Html]:
    n_intents = len({name for pair in counts for name in pair})
    note = "Rows are gold and columns predicted. Choose a red cell or a pair to see its sentences."
    if n_intents > charts.MAX_MATRIX_INTENTS:
        note += (
            f" These are the {charts.MAX_MATRIX_INTENTS} most confused of {n_intents:,} intents."
        )
    mistakes = [(charts.pair_name(*p), n) for p, n in counts.most_common() if p[0] != p[1]]
    buttons = [
        tag("button", pair, tag("b", f"{count:,}"), data_pair=pair)
        for pair, count in mistakes[:_LISTED_CONFUSIONS]
    ]
    matrix = tag("div.scrolls", charts.confusion_matrix(counts), tabindex=0)
    return [tag("p.note", note), tag("div.confusions", matrix, tag("div.pairs", buttons))]


def _table(table: tables.Table) -> Html:
    def cell(heading: str, text: str) -> Html:
        if heading == "F1":
            return tag("td.bar", text, style=f"--share:{text}")
        changed = heading == "Change" and text not in ("+0.0", "-")
        return tag(("td.up" if text[0] == "+" else "td.down") if changed else "td", text)

    head = tag("thead", tag("tr", (tag("th", heading) for heading in table.header)))
    rows = (tag("tr", map(cell, table.header, row)) for row in table.rows)
    return tag("div.scrolls", tag("table", head, tag("tbody", rows)), tabindex=0)
