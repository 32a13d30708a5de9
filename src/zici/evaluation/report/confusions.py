"""Which intents are taken for which."""

from collections import Counter

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.phrases import say
from zici.evaluation.report.markup import Html, link, tag
from zici.evaluation.run import Run
from zici.evaluation.tables import percent

_MAX_MATRIX_INTENTS = 80
_LISTED_PAIRS = 12


def confusions(run: Run) -> list[Html]:
    """Of the best-ranked intent. Nothing, if the data has no intents."""
    counts = Counter(
        (gold.intent, prediction.best_intent)
        for gold, prediction in zip(run.utterances, run.predictions, strict=True)
        if gold.intent and gold.intent != OUT_OF_SCOPE and prediction.best_intent
    )
    if not counts:
        return []
    mistakes: Counter[str] = Counter()
    for (gold, best), count in counts.items():
        mistakes.update(dict.fromkeys((gold, best), count * (gold != best)))
    names = sorted(name for name, _ in mistakes.most_common(_MAX_MATRIX_INTENTS))
    how = say(
        "Rows are gold and columns predicted. Choose a red cell or a pair to see its sentences."
    )
    cut = say("These are the {} most confused of {:,} intents.", len(names), len(mistakes))
    wrong = Counter({pair: count for pair, count in counts.items() if pair[0] != pair[1]})
    pairs = (
        link("a", tag("span", f"{gold} → {best}"), tag("b", f"{n:,}"), gold=gold, best=best)
        for (gold, best), n in wrong.most_common(_LISTED_PAIRS)
    )
    return [
        tag("p.note", how, " ", cut if len(names) < len(mistakes) else None),
        tag("div.confusions", _matrix(run, names, counts), tag("div.pairs", pairs)),
    ]


def _matrix(run: Run, names: list[str], counts: Counter[tuple[str, str]]) -> Html:
    """Each cell is shaded by its share of its row."""

    def cell(gold: str, best: str) -> Html:
        if not (count := counts[gold, best]):
            return tag("td")
        share = count / run.scores.intents[gold].support
        number = str(count) if count < 1000 else f"{count // 1000}k"
        label = f"{gold} → {best}: {count:,} ({percent(share)})"
        return tag(
            ("td.hit" if gold == best else "td.miss") + ".deep" * (share > 0.5),
            number if gold == best else link("a", number, label=label, gold=gold, best=best),
            style=f"--shade:{0.2 + 0.8 * share**0.5:.0%}",
        )

    head = tag("tr", tag("th"), (tag("th", tag("span", name), scope="col") for name in names))
    rows = (
        tag("tr", tag("th", tag("span", gold), scope="row"), (cell(gold, best) for best in names))
        for gold in names
    )
    table = tag("table", tag("thead", head), tag("tbody", rows), aria_label=say("Confusion matrix"))
    return tag("div.scrolls.matrix", table, tabindex=0)
