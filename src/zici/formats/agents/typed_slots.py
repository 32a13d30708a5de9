"""What Snips and Dialogflow share: a text in chunks, and slots that take lists from their type."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from zici.data.utterance import Slot, SlotType
from zici.formats.reading import Reading, check_text

_BUILT_IN: dict[str, SlotType] = {
    "snips/number": "number",
    "snips/ordinal": "ordinal",
    "snips/percentage": "percentage",
    "snips/amountOfMoney": "amount",
    "snips/duration": "duration",
    "snips/date": "date",
    "snips/time": "time",
    "snips/datetime": "time",
    "sys.number": "number",
    "sys.number-integer": "number",
    "sys.cardinal": "number",
    "sys.ordinal": "ordinal",
    "sys.percentage": "percentage",
    "sys.unit-currency": "amount",
    "sys.duration": "duration",
    "sys.date": "date",
    "sys.time": "time",
    "sys.date-time": "time",
}


class Chunk(NamedTuple):
    text: str
    slot: str | None = None
    type: str | None = None


class Entry(Struct):
    value: str
    synonyms: tuple[str, ...] = ()


class TypedSlots:
    """Add the examples first: they say which slots have which type."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._slots_by_type: dict[str, dict[str, None]] = defaultdict(dict)
        reading.data.assistant = True

    def add_example(self, place: str, intent: str, chunks: Iterable[Chunk]) -> None:
        text = ""
        slots = []
        for chunk in chunks:
            if chunk.slot and chunk.text.strip():
                slots.append(Slot(chunk.slot, len(text), len(text) + len(chunk.text)))
                self._slots_by_type[chunk.type or chunk.slot][chunk.slot] = None
                if chunk.type in _BUILT_IN:
                    self._reading.data.slot_types[chunk.slot] = _BUILT_IN[chunk.type]
            text = check_text(place, text + chunk.text)
        if text.strip():
            self._reading.add(place, text, intent, slots)
        else:
            self._reading.note(place, "left out a blank example")

    def slots_of(self, type: str) -> list[str]:
        """A type that no example uses keeps its own name, for `check` to report."""
        return list(self._slots_by_type.get(type, [type]))

    def add_entries(
        self, place: str, type: str, entries: list[Entry], use_synonyms: bool = True
    ) -> None:
        sayings = [saying for entry in entries for saying in (entry.value, *entry.synonyms)]
        for slot in self.slots_of(type):
            self._reading.extend(place, "values", slot, sayings)
        for entry in entries if use_synonyms else ():
            others = [synonym for synonym in entry.synonyms if synonym != entry.value]
            self._reading.extend(place, "synonyms", entry.value, others)
