"""Tokens and their BIO or BIOES tags, to and from text and slots."""

import re
from collections.abc import Iterable, Sequence

from zici.data.utterance import Slot, Utterance
from zici.errors import DataError
from zici.formats.notes import Notes
from zici.formats.reading import Reading

Span = tuple[int, int]

UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
"""Han, kana and their punctuation, which are written without spaces: a regex character range."""
TAG = re.compile(r"[Oo]|([BIMELSUbimelsu])[-_](\S+)")
TAGGED_LINE = re.compile(
    rf"(?:[ \t]*+(?P<token>[^ \t]++)[ \t]++|[ \t]{{2,}}+)(?P<tag>{TAG.pattern})"
    r"(?:[ \t]++(?P<word>[BIMES]))?[ \t]*+"
)
"""A token, which may be a space, its tag, and perhaps its place in a word."""
WIDE_LINE = re.compile(
    r"[ \t]*+(?P<token>\S++)[ \t]++(?P<second>\S++)(?:[ \t]++\S++){0,3}?[ \t]++"
    r"(?P<tag>O|[BIMELSU][-_]\S++)[ \t]*+"
)
"""CoNLL's: other columns, such as the part of speech, stand between the token and its tag."""

_IS_UNSPACED = re.compile(rf"[{UNSPACED}\s]").match
_IS_SPELT_WORD = re.compile(rf"[^\W{UNSPACED}]{{2,}}").fullmatch


def are_tags(items: Sequence[object]) -> bool:
    return bool(items) and all(type(item) is str and TAG.fullmatch(item) for item in items)


def has_words(sentences: Iterable[Sequence[str]]) -> bool:
    """Whether a file's Latin tokens are words, rather than a letter each."""
    return any(_IS_SPELT_WORD(token) for tokens in sentences for token in tokens)


def join(tokens: Sequence[str], spaced: bool = True) -> tuple[str, list[Span]]:
    """The text as a user would type it, with no spaces beside Han, and each token's span."""
    text = ""
    spans = []
    for token in tokens:
        if spaced and text and not _IS_UNSPACED(text[-1]) and not _IS_UNSPACED(token):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
    return text, spans


def slots_of(
    tags: Sequence[str], spans: Sequence[Span], place: str, reading: Reading
) -> list[Slot]:
    slots: list[Slot] = []
    open_name = None
    for tag, (start, end) in zip(tags, spans, strict=True):
        if not (match := TAG.fullmatch(tag)):
            raise DataError(f"{place}: {tag!r} is not a tag such as O, B-city or I-city")
        position, name = tag[0].upper(), match[2]
        if position in "IMEL" and name == open_name:
            slots[-1] = Slot(name, slots[-1].start, end)
        elif name:
            if position in "IMEL":
                reading.note(place, "began a slot at a tag that continues none, as conlleval does")
            slots.append(Slot(name, start, end))
        open_name = name if position in "BIM" else None
    return slots


def tags_of(utterance: Utterance, spans: Sequence[Span], notes: Notes) -> list[str]:
    """BIO tags for tokens that cross no slot's edge."""
    tag_at: dict[int, str] = {}
    starts = {start for start, _ in spans}
    for slot in utterance.slots:
        if (slot.value, slot.role, slot.group) != (None, None, None):
            notes.add(utterance.place, "dropped a slot's value, role or group")
        name = without_spaces(slot.name, utterance, notes)
        inside = [offset for offset in range(slot.start, slot.end) if offset in starts]
        tag_at |= dict.fromkeys(inside, f"I-{name}") | {inside[0]: f"B-{name}"}
    return [tag_at.get(start, "O") for start, _ in spans]


def without_spaces(label: str, utterance: Utterance, notes: Notes) -> str:
    if (joined := re.sub(r"\s", "_", label)) != label:
        notes.add(utterance.place, "wrote the spaces in a label as _")
    return joined
