"""Which times, conditions, exceptions and amounts each command's examples make room for."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from zici.data.utterance import Dataset, QualifierKind, SlotType
from zici.runtime.file.manifest import OUTSIDE_SLOTS, Qualifiers
from zici.runtime.steps.qualifier_screening import may_have_qualifier
from zici.text.script import Script
from zici.values.qualifiers import QUALIFYING_TYPES, find_qualifiers
from zici.values.resolve.spans import OF_TIME, find_expressions


def fit_qualifiers(data: Dataset, commands: Collection[str], script: Script) -> Qualifiers:
    """`commands` are the intents that ask for something to be done."""
    found: dict[str, dict[QualifierKind, set[str]]] = {i: defaultdict(set) for i in commands}

    @cache
    def kinds_of(value: str) -> set[SlotType]:
        """Of a slot with no type. A number may have a word of its own, as in 三档."""
        expressions = find_expressions(value.translate(script.folding), QUALIFYING_TYPES)
        return {k for a, b, k in expressions if b - a >= len(value) - (k == "amount")}

    for u in data:
        if (heeded := found.get(u.intent or "")) is None:
            continue
        types = data.slot_types | data.intent_slot_types.get(u.intent or "", {})
        for slot in u.slots:
            its_type = types.get(slot.name)
            kinds = {its_type} if its_type else kinds_of(u.text[slot.start : slot.end])
            if not kinds.isdisjoint(OF_TIME):
                heeded["time"].add(slot.name)
            if kinds:
                heeded["amount"].add(slot.name)
        plain = u.text.translate(script.folding)
        for q in find_qualifiers(plain) if may_have_qualifier(plain) else ():
            names = {slot.name for slot in u.slots if slot.start < q.end and q.start < slot.end}
            heeded[q.kind] |= names or {OUTSIDE_SLOTS}
    # A typed slot is returned with any intent. Programs share an amount between "louder" and
    # "quieter", but one that has no time for an intent will not look for one.
    times = {name for name, its_type in data.slot_types.items() if its_type in OF_TIME}
    for heeded in found.values():
        heeded["time"] |= times if heeded["time"] else set()
        heeded["amount"] |= (data.slot_types.keys() - times) | (heeded["time"] & times)
    return {
        intent: {kind: sorted(names) for kind, names in sorted(found[intent].items()) if names}
        for intent in sorted(found)
    }
