"""The listed value that a slot's text stands for."""

from collections.abc import Container

from zici.values.examples import hidden_form
from zici.values.lexicon import Lexicon, has_letters
from zici.values.matching import NUMERALS


def look_up(lexicon: Lexicon, name: str, text: str, intent: str | None) -> tuple[str | None, bool]:
    """The value, and whether it was repaired by sound. None only in a complete slot."""
    key = lexicon.splitter.key(text)
    if value := listed_value(lexicon, name, key, text, intent):
        return value, False
    if name not in lexicon.complete or _is_unlisted_but_allowed(lexicon, name, text):
        return text, False
    if value := _repaired(lexicon, name, key, intent):
        return value, True
    return text if name in lexicon.unrecorded else None, False


def listed_value(
    lexicon: Lexicon, name: str, key: str, text: str, intent: str | None = None
) -> str | None:
    """By an exact match alone. In a complete slot, the examples' values count as listed."""
    if lexicon.intent_synonyms and (
        value := lexicon.intent_values.get((intent, name), {}).get(key)
    ):
        return value
    if key in (listed := lexicon.listed_values.get(name, {})):
        return listed[key] or text
    for table in lexicon.labelled_values, lexicon.slot_synonym_values:
        if name in table and (value := table[name].get(key)):
            return value
    if (value := lexicon.synonym_values.get(key)) and _serves(lexicon, value, name):
        return value
    if lexicon.intent_synonyms:  # Under another intent, a saying keeps a meaning that all agree on.
        tables = (table for (_, slot), table in lexicon.intent_values.items() if slot == name)
        if values := {table[key] for table in tables if key in table}:
            return values.pop() if len(values) == 1 else text
    if name in lexicon.complete and key in lexicon.marked.get(name, ()):
        return lexicon.spellings.get(name, {}).get(key) or (text if has_letters(key) else key)
    return None


def is_known(lexicon: Lexicon, name: str, text: str) -> bool:
    """Whether a list, a pattern or an example gives the slot this text."""
    key = lexicon.splitter.key(text)
    in_tables = key in lexicon.marked.get(name, ()) or key in lexicon.forms.get(name, ())
    return in_tables or name in slots_matching(lexicon, text)


def slots_knowing(lexicon: Lexicon, text: str) -> set[str]:
    """All those of which `is_known` holds."""
    key = lexicon.splitter.key(text)
    names = {name for name, values in lexicon.marked.items() if key in values}
    names.update(name for name, forms in lexicon.forms.items() if key in forms)
    return names.union(slots_matching(lexicon, text))


def slots_matching(lexicon: Lexicon, text: str) -> list[str]:
    """Those with a pattern that matches all of the text."""
    plain = text.translate(lexicon.splitter.script.folding)
    return [name for name, regex in lexicon.regexes if regex.fullmatch(plain)]


def _serves(lexicon: Lexicon, value: str, name: str) -> bool:
    """Whether a value's slotless synonyms hold in a slot. If no slot has it, they hold in all."""
    owners = lexicon.synonym_slots[value]
    if name in owners or name in lexicon.unrecorded:
        return True
    if name in lexicon.complete:
        return False
    return not owners or not owners.isdisjoint(lexicon.kin.get(name, ()))


def _is_unlisted_but_allowed(lexicon: Lexicon, name: str, text: str) -> bool:
    if name in lexicon.hidden and hidden_form(text, lexicon.splitter) in lexicon.hidden[name]:
        return True
    return name in slots_matching(lexicon, text)


def _repaired(lexicon: Lexicon, name: str, key: str, intent: str | None) -> str | None:
    """The one value that sounds like the key, if the key cannot have been meant as it is."""
    tables: list[Container[str]] = [*lexicon.forms.values(), *lexicon.marked.values()]
    # Too many characters sound like any one, and another slot's value was heard rightly.
    if len(key) < 2 or any(key in table for table in tables):
        return None
    values = {
        listed_value(lexicon, name, other, other, intent)
        for reading in lexicon.readings(key)
        for sounds in (lexicon.by_sound, lexicon.marked_by_sound)
        for other in sounds[name].get(reading, ())
        if all(a == b or NUMERALS.isdisjoint(a + b) for a, b in zip(key, other, strict=True))
    } - {None}
    return values.pop() if len(values) == 1 else None
