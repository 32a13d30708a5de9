"""Sentences, each with what was wanted above what was answered."""

import json
from collections.abc import Iterator, Sequence

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.utterance import OUT_OF_SCOPE, Slot, Utterance
from zici.evaluation.judging import (
    Span,
    given_labels,
    intent_is_right,
    slot_set,
    span_of,
    wrong_values,
)
from zici.evaluation.phrases import reason, say
from zici.evaluation.report.errors import Errors
from zici.evaluation.report.markup import Content, Html, tag
from zici.evaluation.report.names import short_names
from zici.evaluation.run import Run

_PAGE = 200
_BADGES = {"worse", "better", "wrong_action", "wrongly_refused", "accepted", "intent", "slots"}
_BADGES |= {"extra_label", "missed_label"}
_GOLD, _BASELINE, _PREDICTED = (tag("span.note", say(t)) for t in ("Gold", "Baseline", "Predicted"))
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def sentence_list(errors: Errors) -> list[Html]:
    if not errors.filters:
        return [tag("p.note", say("Every sentence is right."))]
    choices = (
        tag("option", say("{} ({:,})", title, errors.counts["kind", kind]), value=kind)
        for kind, title in errors.kinds().items()
    )
    sentences = list(_sentences(errors))
    prompt = say("Search texts, intents and slots")
    return [
        tag(
            "div.filters",
            tag("input", id="search", type="search", placeholder=prompt, aria_label=prompt),
            tag(
                "select",
                tag("option", say("All"), value=""),
                choices,
                id="kind",
                aria_label=say("Kind"),
            ),
            tag("button", id="chosen", hidden="", title=say("Remove this filter")),
            tag("output.note", id="shown"),
        ),
        # Laying out tens of thousands would freeze the page, so the script shows a page at a time.
        tag(
            "ol.sentences",
            sentences[:_PAGE],
            data_page=_PAGE,
            data_filters=_to_json(list(errors.counts)),
        ),
        tag("template", sentences[_PAGE:], id="later"),
        tag("button", say("Show more"), id="more", hidden=""),
    ]


def _sentences(errors: Errors) -> Iterator[Html]:
    run = errors.run
    answering = {_BASELINE: errors.comparison.baseline} if errors.comparison else {}
    answering[_PREDICTED] = run
    badges = {kind: tag(f"span.badge.{kind}", title) for kind, title in errors.kinds().items()}
    files = short_names(gold.source.rpartition(":")[0] or gold.source for gold in run.utterances)
    numbers = {one: str(number) for number, one in enumerate(errors.counts)}
    for index, filters in errors.filters.items():
        gold = run.utterances[index]
        file = gold.source.rpartition(":")[0] or gold.source
        kinds = [value for name, value in filters if name == "kind"]
        shown = [kind for kind in kinds if kind in _BADGES] or kinds[:1]
        misread = {s for r in answering.values() for s in wrong_values(gold, r.predictions[index])}
        yield tag(
            "li",
            tag(
                "div.tags",
                (badges[kind] for kind in shown),
                tag("span.source", files[file] + gold.source[len(file) :]),
            ),
            _line(_GOLD, _wanted(gold), _marked(gold.text, gold.slots, set(), misread)),
            (_answer(title, system, index, misread) for title, system in answering.items()),
            data_text=gold.text,
            data_filters=" ".join(numbers[one] for one in filters),
        )


def _answer(title: Html, run: Run, index: int, misread: set[Span]) -> Html:
    gold, prediction = run.utterances[index], run.predictions[index]
    refused = prediction.intent is None and bool(prediction.ranking)
    right = refused if gold.intent == OUT_OF_SCOPE else intent_is_right(gold, prediction)
    intent: Content = (
        tag("b" if right else "b.wrong", prediction.best_intent),
        tag("small", f" {prediction.confidence:.0%} ") if prediction.ranking else None,
        tag("small", say("refused: {}", reason(prediction.reason))) if refused else None,
    )
    if gold.labels is not None:
        intent = _labels(gold.labels, prediction)
    wrong = slot_set(prediction.slots) - slot_set(gold.slots) | wrong_values(gold, prediction)
    return _line(title, intent, _marked(gold.text, prediction.slots, wrong, misread))


def _wanted(gold: Utterance) -> Content:
    if gold.labels is None:
        return tag("b", gold.intent)
    return [(tag("b", label), " ") for label in gold.labels] or tag("small", say("no label"))


def _labels(wanted: Sequence[str], prediction: Prediction) -> Iterator[Content]:
    """Those that were given, then those that were missed, each with its confidence if ranked."""
    given = given_labels(prediction)
    shares = {rank.intent: f" {rank.confidence:.0%}" for rank in prediction.ranking}
    for label in given:
        yield (
            tag("b" if label in wanted else "b.wrong", label),
            tag("small", shares.get(label)),
            " ",
        )
    if not given:
        yield tag("small", say("no label")), " "
    for label in wanted:
        if label not in given:
            yield tag("small", say("{}: {}", say("missed"), label + shares.get(label, ""))), " "


def _line(title: Html, intent: Content, text: Content) -> Html:
    return tag("div.line", title, tag("span", intent), tag("span.marked", text))


def _marked(
    text: str, slots: Sequence[Slot | PredictedSlot], wrong: set[Span], misread: set[Span]
) -> Iterator[str]:
    """Those that were `misread` show their values."""
    done = 0
    for slot in sorted(slots, key=lambda slot: (slot.start, -slot.end)):
        label, start, end = span = span_of(slot)
        yield text[done:start]
        # Rasa's extractors can overlap; the later span then repeats its text, in brackets.
        said = text[start:end] if start >= done else f"[{text[start:end]}]"
        value = tag("code", f" = {_value(slot)}") if span in misread else None
        yield tag("mark.wrong" if span in wrong else "mark", said, tag("small", label), value)
        done = max(done, end)
    yield text[done:]


def _value(slot: Slot | PredictedSlot) -> str:
    return _to_json(slot.value if slot.resolved is None else slot.resolved)
