"""Slots marked inside a text, as Rasa writes them: `去[虹桥](place)`."""

import json
import re
from collections.abc import Iterable

import msgspec

from zici.data.utterance import Slot, Utterance
from zici.errors import DataError
from zici.formats.notes import Notes

# A chat sticker (`[笑][哭]`) and a Markdown link match none of these, and stay text.
_MARK = re.compile(
    r"""\[(?P<text>[^\[\]]+)\]
    (?: \(\ *(?P<name>(?:\w|[@$#][^\W_])[^:()\[\]]*)(?::(?!//)(?P<value>[^)\[]+))?\)
      | (?P<json>\{\s*["'“][^{}]*\} | \[\s*\{[^\[\]]*\}\s*\])
      | (?P<unclosed>\[?\{\s*["'“] | \([@$#]?[^\W\d][\w.-]*+(?![^\[]*\)|://))
    )""",
    re.VERBOSE,
)


class Entity(msgspec.Struct):
    entity: str
    value: str | int | float | bool | None = None
    role: str | None = None
    group: str | int | None = None

    def slot(self, text: str, start: int, end: int) -> Slot:
        """`text` is what the span covers."""
        value = text if self.value is None else str(self.value)
        group = None if self.group is None else str(self.group)
        name = self.entity.strip()
        return Slot(name, start, end, None if value == text else value, self.role, group)


def parse(marked: str, place: str) -> tuple[str, list[Slot]]:
    """The text without its markup, and the slots. One span may be marked several times."""
    if "[" not in marked:
        return marked, []
    parts: list[str] = []
    slots: list[Slot] = []
    position = length = 0
    for mark in _MARK.finditer(marked):
        parts += marked[position : mark.start()], mark["text"]
        start = length + mark.start() - position
        position, length = mark.end(), start + len(mark["text"])
        slots += [entity.slot(mark["text"], start, length) for entity in _entities(mark, place)]
    return "".join(parts) + marked[position:], slots


def _entities(mark: re.Match[str], place: str) -> list[Entity]:
    if mark["unclosed"]:
        raise DataError(f"{place}: the annotation of {mark['text']!r} is not closed")
    if mark["name"]:
        return [Entity(mark["name"], mark["value"])]
    array = mark["json"] if mark["json"].startswith("[") else f"[{mark['json']}]"
    try:
        return msgspec.json.decode(array, type=list[Entity])
    except (msgspec.DecodeError, RecursionError) as error:
        raise DataError(f"{place}: the annotation of {mark['text']!r} is wrong: {error}") from error


def render(utterance: Utterance, notes: Notes) -> str | None:
    """The text with its slots marked, or None if that would be read back as something else."""
    text, slots = utterance.text, utterance.slots
    marked = _marked(text, slots)
    expected = [
        msgspec.structs.replace(without_own_value(slot, text), resolved=None) for slot in slots
    ]
    try:
        faithful = parse(marked, "") == (text, expected)
    except DataError:
        faithful = False
    if not faithful:
        notes.add(utterance.place, "left out an example whose own brackets would be read as markup")
        return None
    if marked != marked.strip():
        notes.add(utterance.place, "dropped the spaces around a text")
    return marked.strip()


def without_own_value(slot: Slot, text: str) -> Slot:
    own = slot.value is not None and slot.value == text[slot.start : slot.end]
    return msgspec.structs.replace(slot, value=None) if own else slot


def _marked(text: str, slots: Iterable[Slot]) -> str:
    parts: list[str] = []
    position = 0
    for slot in slots:
        parts += text[position : slot.start], f"[{text[slot.start : slot.end]}]", _annotation(slot)
        position = slot.end
    return "".join(parts) + text[position:]


def _annotation(slot: Slot) -> str:
    details = {"value": slot.value, "role": slot.role, "group": slot.group}
    details = {key: detail for key, detail in details.items() if detail is not None}
    if not details and re.fullmatch(r"\w[\w.-]*", slot.name):
        return f"({slot.name})"
    fields = json.dumps({"entity": slot.name, **details}, ensure_ascii=False)[1:-1]
    return "{" + re.sub(r"[{}\[\]]", lambda c: f"\\u{ord(c[0]):04x}", fields) + "}"
