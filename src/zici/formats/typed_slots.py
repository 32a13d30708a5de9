"""What Snips and Dialogflow share: a text in chunks, and slots that take lists from their type."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from zici.data.utterance import Dataset, Slot, SlotType, Utterance
from zici.formats.notes import Notes

_BUILT_IN: dict[str, SlotType] = {
    "snips/number": "number",
    "snips/ordinal": "ordinal",
    "snips/percentage": "percentage",
    "snips/amountOfMoney": "amount",
    "snips/duration": "duration",
    "snips/date": "date",
    "snips/time": "time",
    "snips/datetime": "time",
    "snips/datePeriod": "date",
    "snips/timePeriod": "time",
    "snips/temperature": "amount",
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
    "sys.date-period": "date",
    "sys.time-period": "time",
    "sys.temperature": "amount",
    "sys.unit-length": "amount",
    "sys.unit-weight": "amount",
    "sys.unit-volume": "amount",
    "sys.unit-area": "amount",
    "sys.unit-speed": "amount",
}


class Chunk(NamedTuple):
    text: str
    slot: str | None = None
    type: str | None = None


class Entry(Struct):
    value: str
    synonyms: tuple[str, ...] = ()


@dataclass
class EntityType:
    place: str
    values: list[str] = field(default_factory=list)
    """What people say."""
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    """Every value, to the other ways of saying it."""
    patterns: list[str] = field(default_factory=list)
    complete: bool = False

    def add(self, value: str, sayings: Iterable[str]) -> None:
        said = [saying for saying in sayings if saying.strip()]
        self.values += said
        if value.strip():
            self.synonyms.setdefault(value, []).extend(one for one in said if one != value)


_Key = tuple[str, str]
"""An agent, and the name of one of its types."""


class TypedSlots:
    """Gathers the types of every file, since only all the examples say which slots have them."""

    def __init__(self) -> None:
        self.types: dict[_Key, EntityType] = {}
        self._uses: dict[str, dict[str, Counter[_Key]]] = defaultdict(lambda: defaultdict(Counter))
        self._places: dict[str, str] = {}

    def example(self, place: str, agent: str, intent: str, chunks: Iterable[Chunk]) -> Utterance:
        intent, parts, slots, length = intent.strip(), [], [], 0
        for chunk in chunks:
            if chunk.slot and chunk.text.strip():
                slots.append(Slot(chunk.slot, length, length + len(chunk.text)))
                self._uses[chunk.slot][intent][agent, chunk.type or chunk.slot] += 1
                self._places.setdefault(chunk.slot, place)
            parts.append(chunk.text)
            length += len(chunk.text)
        return Utterance("".join(parts), intent, tuple(slots), source=place)

    def declare(self, place: str, agent: str, intent: str, slot: str, type: str) -> None:
        """A slot that an intent has, though its examples may not show it."""
        if not (used := self._uses[slot][intent.strip()]):
            used[agent, type] = 1
            self._places.setdefault(slot, place)

    def add_lists(self, data: Dataset, notes: Notes) -> None:
        used = {key for intents in self._uses.values() for keys in intents.values() for key in keys}
        marked = {name for name, _, _ in data.slot_labels} if self.types else set()
        for key in sorted(self.types.keys() - used):
            if key[1] in marked - self._uses.keys():  # By a file in another format.
                self._add_entities(key[1], {"": Counter([key])}, data)
            elif self.types[key].values or self.types[key].patterns:
                notes.add(self.types[key].place, "left out an entity that no intent uses")
        for slot, intents in self._uses.items():
            self._add_entities(slot, intents, data)
            self._add_built_in(slot, intents, data, notes)

    def _add_entities(self, slot: str, intents: dict[str, Counter[_Key]], data: Dataset) -> None:
        keys = dict.fromkeys(key for used in intents.values() for key in used)
        same_everywhere = all(used.keys() == keys.keys() for used in intents.values())
        if all(key in self.types and self.types[key].complete for key in keys):
            data.complete.append(slot)
        for key in filter(self.types.__contains__, keys):
            type = self.types[key]
            for name, items in ("values", type.values), ("patterns", type.patterns):
                if items:
                    getattr(data, name).setdefault(slot, []).extend(items)
                    data.list_sources.setdefault((name, slot), type.place)
            said = {saying for sayings in type.synonyms.values() for saying in sayings}
            for value, sayings in type.synonyms.items():
                if same_everywhere and (sayings or value in said):
                    data.slot_synonyms.setdefault(slot, {}).setdefault(value, []).extend(sayings)
                    data.list_sources.setdefault(("slot_synonyms", slot), type.place)
                for intent in () if same_everywhere else (i for i in intents if key in intents[i]):
                    of_slot = data.intent_synonyms.setdefault(intent, {}).setdefault(slot, {})
                    of_slot.setdefault(value, []).extend(sayings)
                    data.list_sources.setdefault(("intent_synonyms", intent), type.place)

    def _add_built_in(
        self, slot: str, intents: dict[str, Counter[_Key]], data: Dataset, notes: Notes
    ) -> None:
        chosen: dict[str, SlotType] = {}
        for intent, used in intents.items():
            if found := [
                _BUILT_IN[name] for (_, name), _ in used.most_common() if name in _BUILT_IN
            ]:
                chosen[intent] = found[0]
            if len(set(found)) > 1:
                what = f"{slot!r} has several types in {intent!r}; took the commonest, {found[0]}"
                notes.add(self._places[slot], what)
        same_everywhere = len(chosen) == len(intents) and len(set(chosen.values())) == 1
        for intent, type in chosen.items() if slot not in data.slot_types else ():
            if same_everywhere:
                data.slot_types[slot] = type
            else:
                data.intent_slot_types.setdefault(intent, {}).setdefault(slot, type)
