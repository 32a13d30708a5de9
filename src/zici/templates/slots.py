"""What templates say of their slots, as a Dataset's value lists, synonyms and types."""

from collections import defaultdict

from zici.data.utterance import Dataset, SlotType
from zici.templates.compiling import Lists, Note
from zici.templates.fillers import FreeText, Numbers, Typed, Values
from zici.templates.spelling import has_percent_sign

Ambiguous = dict[str, set[tuple[str, str]]]
"""An intent to its slots and sayings that stand for several values."""


def rename_lists(lists: Lists, data: Dataset) -> None:
    """What is said of a list holds for the slots that it fills, as `{city:origin}` does."""
    slots = {slot for _, slot, _ in lists.uses} | lists.marked.keys()
    renamed = {(name, slot) for _, slot, name in lists.uses if name != slot}
    data.complete += sorted(slot for name, slot in renamed if name in data.complete)
    # A list that only fills other slots would be taken for a slot that no example marks.
    for name in {name for name, _ in renamed} - slots:
        for table in data.values, data.slot_synonyms, data.slot_types:
            table.pop(name, None)
        data.complete = [slot for slot in data.complete if slot != name]


def add_values(lists: Lists, data: Dataset, places: dict[str, str], note: Note) -> Ambiguous:
    """`places` has one for each intent."""
    meanings: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for (intent, slot, _), fillers in lists.uses.items():
        for filler in fillers:
            for said, value in filler.sayings if isinstance(filler, Values | Numbers) else ():
                meanings[slot, said][intent].add(value)
    ambiguous: Ambiguous = defaultdict(set)
    for (slot, said), by_intent in meanings.items():
        everywhere = set().union(*by_intent.values())
        if everywhere == {said}:
            data.values.setdefault(slot, []).append(said)
        elif len(everywhere) == 1:
            data.slot_synonyms.setdefault(slot, {}).setdefault(everywhere.pop(), []).append(said)
        else:
            data.values.setdefault(slot, []).append(said)
            for intent, values in by_intent.items():
                if len(values) == 1:
                    synonyms = data.intent_synonyms.setdefault(intent, {}).setdefault(slot, {})
                    synonyms.setdefault(values.pop(), []).append(said)
                else:
                    ambiguous[intent].add((slot, said))
                    what = f"a saying of {slot!r} has several values, so it stands for itself"
                    note(places[intent], what)
    return ambiguous


def add_types(lists: Lists, data: Dataset) -> None:
    """A type that the user gave stays."""
    signed = {
        (u.intent, slot.name)
        for u in data
        for slot in u.slots
        if has_percent_sign(u.text[slot.start : slot.end])
    }
    types: dict[str, dict[str, set[SlotType | None]]] = defaultdict(lambda: defaultdict(set))
    for (intent, slot, _), fillers in lists.uses.items():
        its = types[slot][intent]
        for filler in fillers:
            if isinstance(filler, Numbers):
                is_percentage = filler.range.is_percentage or (intent, slot) in signed
                its.add("percentage" if is_percentage else "number")
            elif isinstance(filler, Typed | FreeText):
                its.add(filler.type if isinstance(filler, Typed) else None)
    for slot, by_intent in types.items():
        if slot in data.slot_types:
            continue
        single = {intent: its.pop() if len(its) == 1 else None for intent, its in by_intent.items()}
        for intent, slot_type in single.items():
            if slot_type and len(set(single.values())) == 1:
                data.slot_types[slot] = slot_type
            elif slot_type:
                data.intent_slot_types.setdefault(intent, {}).setdefault(slot, slot_type)
