"""Sentences, each with what was wanted above what was answered."""

from collections import Counter
from collections.abc import Iterator, Sequence

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.comparison import Comparison
from zici.evaluation.judging import intent_is_right, slot_set
from zici.evaluation.report.charts import pair_name
from zici.evaluation.report.markup import Content, Html, tag
from zici.evaluation.run import Run

_KINDS = {
    "worse": "Worse",
    "better": "Better",
    "wrong_action": "Wrong action",
    "wrongly_refused": "Wrongly refused",
    "wrong_slot": "Wrong slot",
}
_PAGE = 200

Spans = set[tuple[str, int, int]]


def sentence_list(run: Run, comparison: Comparison | None) -> list[Html]:
    """Every error, surest first. In a comparison the worse lead and the better follow."""
    kinds: dict[int, list[str]] = {}
    wrong = sorted(
        (index for index, fault in enumerate(run.outcomes) if fault != "right"),
        key=lambda index: -run.predictions[index].confidence,
    )
    if comparison:
        kinds |= {index: ["worse"] for index in comparison.worse}
        kinds |= {index: ["better"] for index in comparison.better}
    for index in wrong:
        kinds.setdefault(index, []).append(str(run.outcomes[index]))
    if not kinds:
        return [tag("p.note", "Every sentence is right.")]
    counts = Counter(kind for its in kinds.values() for kind in its)
    choices = [
        tag("option", f"{title} ({counts[kind]:,})", value=kind)
        for kind, title in _KINDS.items()
        if counts[kind]
    ]
    sentences = [_sentence(index, its, run, comparison) for index, its in kinds.items()]
    prompt = "Search texts, intents and slots"
    return [
        tag(
            "div.filters",
            tag("input", id="search", type="search", placeholder=prompt, aria_label=prompt),
            tag("select", tag("option", "All", value=""), choices, id="kind", aria_label="Kind"),
            tag("button", id="pair", hidden="", title="Show every pair"),
            tag("output.note", id="shown"),
        ),
        # Laying out tens of thousands would freeze the page, so the script shows a page at a time.
        tag("ol.sentences", sentences[:_PAGE], data_page=_PAGE),
        tag("template", sentences[_PAGE:], id="later"),
        tag("button", "Show more", id="more", hidden=""),
    ]


def _sentence(index: int, kinds: Sequence[str], run: Run, comparison: Comparison | None) -> Html:
    gold, prediction = run.utterances[index], run.predictions[index]
    wanted = slot_set(gold.slots)
    lines = [_line("Gold", tag("b", gold.intent), _marked(gold.text, wanted, wanted))]
    if comparison:
        lines.append(_answer("Baseline", comparison.baseline, index))
    lines.append(_answer("Predicted", run, index))
    return tag(
        "li",
        tag(
            "div.tags",
            (tag(f"span.badge.{kind}", _KINDS[kind]) for kind in kinds),
            tag("span.source", gold.source),
        ),
        lines,
        data_text=gold.text,
        data_kinds=" ".join(kinds),
        data_pair=pair_name(gold.intent, prediction.best_intent),
    )


def _answer(title: str, run: Run, index: int) -> Html:
    gold, prediction = run.utterances[index], run.predictions[index]
    refused = prediction.intent is None and bool(prediction.ranking)
    right = refused if gold.intent == OUT_OF_SCOPE else intent_is_right(gold, prediction)
    note = f" {prediction.confidence:.0%}{', rejected' * refused}" if prediction.ranking else None
    intent = tag("b" if right else "b.wrong", prediction.best_intent), tag("small", note)
    return _line(
        title, intent, _marked(gold.text, slot_set(prediction.slots), slot_set(gold.slots))
    )


def _line(title: str, intent: Content, text: Content) -> Html:
    return tag("div.line", tag("span.note", title), tag("span", intent), tag("span.marked", text))


def _marked(text: str, spans: Spans, wanted: Spans) -> Iterator[str]:
    done = 0
    for span in sorted(spans, key=lambda span: (span[1], -span[2], span[0])):
        label, start, end = span
        yield text[done:start]
        # Rasa's extractors can overlap; the later span then repeats its text, in brackets.
        said = text[start:end] if start >= done else f"[{text[start:end]}]"
        yield tag("mark" if span in wanted else "mark.wrong", said, tag("small", label))
        done = max(done, end)
    yield text[done:]
