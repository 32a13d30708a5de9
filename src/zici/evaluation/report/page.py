"""The report's sections, in order."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files
from os import PathLike

from zici.errors import expect
from zici.evaluation import tables
from zici.evaluation.comparison import Comparison
from zici.evaluation.phrases import say
from zici.evaluation.report.cards import score_cards
from zici.evaluation.report.confusions import confusions
from zici.evaluation.report.curves import threshold_curves
from zici.evaluation.report.errors import Errors
from zici.evaluation.report.examples import sentence_list
from zici.evaluation.report.markup import Content, Html, link, tag
from zici.evaluation.report.names import short_names
from zici.evaluation.run import Run
from zici.evaluation.scores import LabelSetScores
from zici.io.files import StrPath, replacing

_SCRIPTS = "language.js", "filters.js", "matrix.js", "threshold.js"


def write_report(
    path: StrPath, run: Run, data_name: str, comparison: Comparison | None = None
) -> None:
    expect(path, str | PathLike, "write_report takes a path first")
    expect(run, Run, "write_report takes a Run, from Run.of_model")
    expect(data_name, str, "data_name must be a string")
    expect(comparison, Comparison | None, "comparison must be a Comparison(run, baseline)")
    run = comparison.run if comparison else run
    errors = Errors(run, comparison)
    sections = list(_sections(errors))
    names = short_names([run.name, data_name, (comparison.baseline if comparison else run).name])
    against = say(", against {}", names[comparison.baseline.name]) if comparison else None
    script = Html("\n".join(map(_asset, _SCRIPTS)))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"{names[run.name]} · {names[data_name]} · zici"),
        tag("style", _asset("theme.css"), _asset("report.css")),
    )
    body = tag(
        "body",
        tag(
            "header",
            tag("span.brand", tag("i", "字词", lang="zh"), "zici"),
            tag("nav", (tag("a", title, href=f"#{id}") for id, title, _ in sections)),
            tag("button", say("中文"), id="language"),
        ),
        tag(
            "main",
            tag("h1", names[run.name], against),
            tag("p.note", say("{}: {}", names[data_name], tables.sentences(run))),
            score_cards(errors),
            tag(
                "div.sections",
                (
                    tag("section.card", tag("h2", title), content, id=id)
                    for id, title, content in sections
                ),
            ),
        ),
        tag("script", script),
    )
    page = f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))  # A file's name need not be valid Unicode.


def _asset(name: str) -> Html:
    return Html(files("zici.evaluation.report").joinpath(name).read_text("utf-8"))


def _sections(errors: Errors) -> Iterator[tuple[str, str, Content]]:
    """Each one's id, title and content."""
    run, comparison = errors.run, errors.comparison
    scores, old = run.scores, comparison.baseline.scores if comparison else None
    if run.by is not None:
        yield (
            "groups",
            say("By {}", run.by),
            _linked(tables.split(run, comparison), errors, "group"),
        )
    if matrix := confusions(run):
        yield "confusions", say("Confusions"), matrix
    if isinstance(scores, LabelSetScores):
        yield from _label_sections(errors, scores, old if isinstance(old, LabelSetScores) else None)
    elif scores.intents or scores.n_out_of_scope:
        reasons = _table(tables.refusals(run)) if scores.refusals else None
        figures = tag("div", _table(tables.rejection(run, comparison)), reasons)
        note = tag("p.note", tables.calibration(run) if scores.intents else None)
        yield "rejection", say("Rejection"), [note, tag("div.pair", threshold_curves(run), figures)]
    if scores.intents and not run.has_labels:
        table = tables.labels(say("Intent"), scores.intents, old.intents if old else None)
        yield "intents", say("Intents"), _linked(table, errors, "intent")
    if scores.slots:
        table = tables.labels(say("Slot"), scores.slots, old.slots if old else None)
        yield "slots", say("Slots"), _linked(table, errors, "slot")
    yield "errors", say("Errors"), sentence_list(errors)


def _label_sections(
    errors: Errors, scores: LabelSetScores, old: LabelSetScores | None
) -> Iterator[tuple[str, str, Content]]:
    table = tables.labels(say("Label"), scores.intents, old.intents if old else None)
    yield "intents", say("Labels"), _linked(table, errors, "intent")
    if scores.parents:
        table = tables.labels(say("Parent"), scores.parents, old.parents if old else None)
        yield "parents", say("Parents"), _linked(table, errors, "parent")
    note = tag("p.note", tables.calibration(errors.run))
    yield (
        "thresholds",
        say("Threshold"),
        [note, _table(tables.label_thresholds(errors.run, scores))],
    )


def _linked(table: tables.Table, errors: Errors, filter: str) -> Html:
    """Each row's name leads to its errors, and a last column counts them."""
    rows = []
    for name, *cells in table.rows:
        count = errors.counts[filter, name]
        rows.append([link("a", name, **{filter: name}) if count else name, *cells, f"{count:,}"])
    return _table(tables.Table([*table.header, say("Errors")], rows))


def _table(table: tables.Table) -> Html:
    def cell(heading: str, text: str) -> Html:
        if heading == "F1":
            return tag("td.bar", text, style=f"--share:{text}")
        changed = heading == "Change" and text not in ("+0.0", "-")
        return tag(("td.up" if text[0] == "+" else "td.down") if changed else "td", text)

    head = tag("thead", tag("tr", (tag("th", heading) for heading in table.header)))
    rows = (
        tag("tr", tag("th", name, scope="row"), map(cell, table.header[1:], cells))
        for name, *cells in table.rows
    )
    return tag("div.scrolls", tag("table.figures", head, tag("tbody", rows)), tabindex=0)
