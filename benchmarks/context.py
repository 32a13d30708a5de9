"""Replies to a question for a slot: bare values, new commands, and replies that hold neither."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import zici
from benchmarks.day_one import SAID_AT, Project, models_and_projects
from benchmarks.kept_tables import keep_table
from benchmarks.tables import percent
from zici.data.utterance import OUT_OF_SCOPE

FORMS = "{}", "是{}", "{}吧", "就{}"
NO_ANSWERS = "不知道", "算了", "我还没想好", "随便吧", "等一下", "你说什么"

Check = tuple[str, bool]
"""What was checked, and whether it held."""


def answers(model: zici.Model, test: zici.Dataset) -> Iterator[Check]:
    values = {(s.name, u.text[s.start : s.end]) for u in test for s in u.slots}
    for name, value in sorted(values):
        for form in FORMS if name in model.slots else ():
            result = model.parse(form.format(value), asked=name, reference_time=SAID_AT)
            fills = [(slot.name, slot.text) for slot in result.slots] == [(name, value)]
            yield "A bare answer fills the slot", fills
            yield f"... as {form.format('X')}", fills
            yield "A bare answer has no intent", result.intent is None


def meaning(result: zici.Prediction) -> object:
    return result.intent, [(slot.name, slot.value, slot.resolved) for slot in result.slots]


def commands(model: zici.Model, test: zici.Dataset) -> Iterator[Check]:
    """Each command that is understood with no context, given in reply to each question."""
    for utterance in test:
        alone = model.parse(utterance.text, reference_time=SAID_AT)
        for name in model.slots:
            result = model.parse(utterance.text, asked=name, reference_time=SAID_AT)
            if utterance.intent == OUT_OF_SCOPE:
                yield "Out-of-scope text is no answer", result.reason != "answer"
            elif alone.intent == utterance.intent:
                yield "A new command is parsed as one", meaning(result) == meaning(alone)


def other_replies(model: zici.Model) -> Iterator[Check]:
    for name in model.slots:
        for text in NO_ANSWERS:
            yield "不知道 and the like fill nothing", not model.parse(text, asked=name).slots


def narrowed(model: zici.Model, test: zici.Dataset) -> Iterator[Check]:
    """With every third intent allowed, in turn."""
    for allowed in (model.intents[first::3] for first in range(3)):
        results = model.parse_many([u.text for u in test], intents=allowed)
        for utterance, result in zip(test, results, strict=True):
            if utterance.intent in allowed:
                yield "`intents=`: one of them is right", result.intent == utterance.intent
            else:
                yield "`intents=`: anything else is refused", result.intent is None


def checks(model: zici.Model, project: Project) -> Iterator[Check]:
    yield from answers(model, project.test)
    yield from commands(model, project.test)
    yield from other_replies(model)
    yield from narrowed(model, project.test)


def main() -> None:
    rounds: list[dict[str, list[bool]]] = []
    for pairs in models_and_projects(__doc__):
        rounds.append(defaultdict(list))
        for model, project in pairs:
            for name, held in checks(model, project):
                rounds[-1][name].append(held)
    keep_table(
        project.store("context"),
        "Context",
        ["", "Texts", "%"],
        (
            [name, len(its), percent(fmean(r[name]) for r in rounds)]
            for name, its in rounds[0].items()
        ),
    )


if __name__ == "__main__":
    main()
