"""Mistakes in labelled data that show without training. Time is linear in the data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, MatchKind

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.evaluation.findings import Finding, summary, tally
from zici.formats.headers import plain
from zici.values.patterns import pattern_problem

__all__ = ["Finding", "check", "label_counts", "summary", "tally"]

FEW_EXAMPLES = 5
"""An intent or slot with fewer examples than this is rare."""

# What is left in a text when markup has full-width brackets, a gap, or a bracket too few.
_NEAR_MARKUP = re.compile(
    r"""[\]】］][^\[\]()（）]{0,10}[(（]\s*(?P<name>[\w-]+)
    | [(（](?P<alone>[\w-]+)[)）]
    | [{｛]\s*["'“]?entity""",
    re.VERBOSE,
)


def check(data: Dataset, test: Dataset | None = None) -> list[Finding]:
    """What looks wrong in training data, and between it and its test data."""
    written = data.with_utterances(u for u in data if not u.template)
    return [
        *_repeats(written),
        *_shared_sentences(data),
        *(_against_test(data, test) if test else ()),
        *_near_markup(written),
        *_span_edges(written),
        *_unmarked_values(written.with_utterances(u for u in written if u.intent != OUT_OF_SCOPE)),
        *_labels("label" if data.has_several_labels else "intent", _intents(data)),
        *_labels("slot", _slots(data)),
        *_lists(data),
    ]


def label_counts(data: Dataset) -> tuple[Counter[str], Counter[str]]:
    """Examples of each intent, and spans of each slot."""
    return Counter(name for name, _ in _intents(data)), Counter(name for name, _ in _slots(data))


def _intents(data: Dataset) -> list[tuple[str, Utterance]]:
    return [(name, u) for u in data for name in u.label_names]


def _slots(data: Dataset) -> list[tuple[str, Utterance]]:
    return [(slot.name, u) for u in data for slot in u.slots]


def _shown(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def _repeats(data: Dataset) -> Iterator[Finding]:
    first_of_text: dict[str, Utterance] = {}
    first_of_kind: dict[Utterance, Utterance] = {}
    for u in data:
        if (first := first_of_text.get(u.text)) is None:
            first_of_text[u.text] = u
            continue
        if first.intent is None and first.labels is None:
            first_of_text[u.text] = u
        first_of_kind.setdefault(first, first)
        text = _shown(u.text)
        if u.intent and first.intent and u.intent != first.intent:
            message = f"{text} is {u.intent!r} here, and {first.intent!r} at {first.place}"
            yield Finding("error", "conflict", u.place, message)
        elif u.labels is not None and first.labels is not None and u.labels != first.labels:
            message = f"{text} has {[*u.labels]} here, and {[*first.labels]} at {first.place}"
            yield Finding("error", "conflict", u.place, message)
        elif same := first_of_kind.get(u):
            yield Finding("warning", "duplicate", u.place, f"{text} is also at {same.place}")
        elif u.slots != first.slots:
            message = f"{text} has other slots at {first.place}"
            yield Finding("warning", "slot-conflict", u.place, message)
        first_of_kind.setdefault(u, u)


def _shared_sentences(data: Dataset) -> Iterator[Finding]:
    """Between a template and another intent's template or example, once for each pair."""
    drawn = {u.text: u for u in reversed(data.utterances) if u.template}
    pairs = set()
    for u in data:
        first = drawn.get(u.text, u)
        if u.intent and u.intent != first.intent and (u.place, first.place) not in pairs:
            pairs.add((u.place, first.place))
            message = (
                f"{_shown(u.text)} is {u.intent!r} here, and {first.intent!r} at {first.place}"
            )
            yield Finding("warning", "template-conflict", u.place, message)


def _against_test(data: Dataset, test: Dataset) -> Iterator[Finding]:
    trained = {u.text.strip(): u for u in reversed(data.utterances)}
    for u in test:
        if same := trained.get(u.text.strip()):
            message = f"the test text {_shown(u.text)} is in the training data at {same.place}"
            yield Finding("warning", "test-in-train", u.place, message)
    for what, labels in ("intent", _intents), ("slot", _slots):
        seen = {OUT_OF_SCOPE, *(name for name, _ in labels(data))}
        for name, u in labels(test):
            if name not in seen:
                seen.add(name)
                message = f"the {what} {name!r} is not in the training data"
                yield Finding("warning", "untrained-label", u.place, message)


def _near_markup(data: Dataset) -> Iterator[Finding]:
    names = {name for name, _ in _slots(data)} | data.values.keys() | data.patterns.keys()
    for u in data:
        for match in _NEAR_MARKUP.finditer(u.text):
            name = match["name"] or match["alone"]
            is_certain = name is None or name in names
            if is_certain or re.match(r".\s*[(（][A-Za-z_][\w-]*[)）]", u.text[match.start() :]):
                message = f"{_shown(u.text)} was read as plain text; a slot is [text](name)"
                yield Finding("error" if is_certain else "warning", "near-markup", u.place, message)
                break


def _span_edges(data: Dataset) -> Iterator[Finding]:
    for u in data:
        for slot in u.slots:
            if (value := u.text[slot.start : slot.end]) != value.strip():
                message = f"slot {slot.name!r} {_shown(value)} starts or ends with a space"
                yield Finding("warning", "spaced-span", u.place, message)
            elif slot.value and len(slot.value) == len(value) and slot.value != value:
                nearby = u.text[max(slot.start - len(value) + 1, 0) : slot.end + len(value) - 1]
                if slot.value in nearby:
                    message = f"slot {slot.name!r} covers {_shown(value)}, beside its value"
                    yield Finding("warning", "shifted-span", u.place, message)


def _unmarked_values(data: Dataset) -> Iterator[Finding]:
    """A value that is mostly plain text, such as a song called 我想, is left alone."""
    marked: dict[str, list[tuple[str, Utterance]]] = defaultdict(list)
    for u in data:
        for slot in u.slots:
            marked[u.text[slot.start : slot.end].strip()].append((slot.name, u))
    if not marked:
        return
    values = AhoCorasick(list(marked), matchkind=MatchKind.LeftmostLongest)
    unmarked: dict[str, list[Utterance]] = defaultdict(list)
    for u in data:
        position = 0
        for start, end in [*((slot.start, slot.end) for slot in u.slots), (len(u.text), 0)]:
            gap, position = u.text[position:start], end
            for _, first, last in values.find_matches_as_indexes(gap):
                if not (_splits_word(gap, first) or _splits_word(gap, last)):
                    unmarked[gap[first:last]].append(u)
    for value, places in unmarked.items():
        if len(places) <= len(marked[value]):
            name, example = marked[value][0]
            message = f"{_shown(value)} is not marked here, but is {name!r} at {example.place}"
            yield from (Finding("warning", "unmarked-value", u.place, message) for u in places)


def _splits_word(text: str, offset: int) -> bool:
    pair = text[max(offset - 1, 0) : offset + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def _labels(what: str, uses: Iterable[tuple[str, Utterance]]) -> Iterator[Finding]:
    by_name: dict[str, list[Utterance]] = defaultdict(list)
    for name, u in uses:
        by_name[name].append(u)
    commonest: dict[str, str] = {}
    for name, found in sorted(by_name.items(), key=lambda item: -len(item[1])):
        place = found[0].place
        if (other := commonest.setdefault(plain(name) or name, name)) != name:
            message = f"the {what} {name!r} may be a misspelling of {other!r}"
            yield Finding("warning", "similar-labels", place, message)
        elif len(found) < FEW_EXAMPLES and name != OUT_OF_SCOPE:  # That has built-in ones too.
            message = f"the {what} {name!r} has few examples: {len(found)}"
            yield Finding("warning", f"rare-{what}", place, message)


def _lists(data: Dataset) -> Iterator[Finding]:
    sources = data.list_sources
    slots = {name for name, _ in _slots(data)}
    listed = {*data.values, *data.patterns, *data.slot_synonyms}
    for field, what in {
        "values": "value list",
        "patterns": "regex",
        "slot_types": "slot type",
        "complete": "complete list",
    }.items():
        for name in getattr(data, field):
            if name in slots:
                continue
            if field in ("values", "patterns"):
                message = f"no example marks {name!r}, so every match of its {what} is tagged"
            elif name not in listed:
                message = f"the {what} {name!r} names no slot that is marked or has a list"
            else:
                continue
            yield Finding("warning", "unused-list", sources.get((field, name), field), message)
    for name, patterns in data.patterns.items():
        for pattern in patterns:
            if problem := pattern_problem(pattern):
                message = f"RE2 cannot compile {pattern} for {name!r}: {problem}"
                yield Finding("error", "bad-regex", sources.get(("patterns", name), name), message)
