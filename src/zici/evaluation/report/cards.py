"""The headline scores, each with a way to the sentences behind it."""

from collections.abc import Iterator

from zici.evaluation import tables
from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import Interval, intervals
from zici.evaluation.judging import OUTCOMES
from zici.evaluation.phrases import say
from zici.evaluation.report.errors import KIND_OF_SCORE, Errors
from zici.evaluation.report.markup import Html, link, tag


def score_cards(errors: Errors) -> Iterator[Html]:
    cards = {name: _card(errors, name, span) for name, span in intervals(errors.run).items()}
    ranges = say("Ranges are 95% intervals.")
    points = say("Changes are in points.") if errors.comparison else None
    outcomes = [cards.pop(name) for name in OUTCOMES if name in cards]
    if outcomes:
        yield tag("div.scores", outcomes)
        yield tag("p.note", say("Shares of all sentences."), " ", ranges, " ", points)
    if errors.run.has_labels:
        yield tag("div.scores", cards.values())
        yield tag("p.note", ranges, " ", points)
    elif cards:
        note = say(
            "As in papers, these judge the best guess for in-scope sentences, refused or not."
        )
        yield tag("div.scores" + ".minor" * bool(outcomes), cards.values())
        yield tag("p.note", note, None if outcomes else [" ", ranges, " ", points])


def _card(errors: Errors, name: str, interval: Interval) -> Html:
    score, (low, high) = errors.run.headlines[name], interval
    kind = KIND_OF_SCORE.get(name, "")
    count = errors.counts["kind", kind]
    mistakes = link("a", say("{:,} sentence{}", count, "s" * (count != 1)), kind=kind)
    if name not in OUTCOMES:
        mistakes = link("a", say("{:,} wrong", count), kind=kind)
    return tag(
        "div.card",
        tag("h2", tables.title(errors.run, name)),
        tag("strong", tables.percent(score)),
        tag(
            "div.range",
            tag("span", style=f"left:{low:.1%};width:{high - low:.1%}"),
            tag("i", style=f"left:{score:.1%}"),
        ),
        tag("p.note", tables.span(interval), mistakes if count else None),
        _change(errors.comparison, name) if errors.comparison else None,
        id=f"score-{name}",
    )


def _change(comparison: Comparison, name: str) -> Iterator[Html]:
    by, (low, high) = comparison.changes[name]
    improved = by < 0 if name in OUTCOMES and name != "right" else by > 0
    verdict = "" if low <= 0 <= high else ".better" if improved else ".worse"
    old = tables.percent(getattr(comparison.baseline.scores, name))
    badge = tag(f"span.badge{verdict}", tables.points(by))
    yield tag(
        "p.note.change",
        say("Baseline {}", old),
        tag("span", badge, " ", tables.change_span((low, high))),
    )
    moved = {"better": comparison.gains[name], "worse": comparison.losses[name]}
    yield tag(
        "p.note",
        (
            link("a", say(f"{{:,}} {way}", len(indices)), kind=f"{way}_{name}")
            for way, indices in moved.items()
            if indices
        ),
    )
