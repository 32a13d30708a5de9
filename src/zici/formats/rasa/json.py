"""Rasa's JSON: `rasa_nlu_data`, or just its examples as an array or a line each."""

from collections.abc import Iterable

from msgspec import Raw, Struct

from zici.formats.rasa import items as rasa_items
from zici.formats.rasa import markup
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Span(markup.Entity, kw_only=True):
    start: int
    end: int


class _Example(Struct):
    text: str
    intent: str | None = None
    entities: list[_Span] | None = None


class _Synonym(Struct):
    value: str | int | float
    synonyms: list[str]


class _Regex(Struct):
    name: str
    pattern: str


class _Lookup(Struct):
    name: str
    elements: list[str] | str


class _Sections(Struct):
    common_examples: tuple[Raw, ...] = ()
    intent_examples: tuple[Raw, ...] = ()
    entity_examples: tuple[Raw, ...] = ()
    entity_synonyms: tuple[Raw, ...] = ()
    regex_features: tuple[Raw, ...] = ()
    lookup_tables: tuple[Raw, ...] = ()


class _File(Struct):
    rasa_nlu_data: _Sections


def read(file: Source, reading: Reading) -> None:
    if '"rasa_nlu_data"' not in file.text:
        _add_examples(json_file.rows(file, _Example), reading)
        return
    document = json_file.JsonDocument(file)
    sections = document.decode(_File).rasa_nlu_data
    examples = sections.common_examples + sections.intent_examples + sections.entity_examples
    _add_examples(document.rows(examples, _Example), reading)
    for place, synonym in document.rows(sections.entity_synonyms, _Synonym):
        reading.extend(place, "synonyms", str(synonym.value), synonym.synonyms)
    for place, regex in document.rows(sections.regex_features, _Regex):
        rasa_items.add_items(place, "regex", regex.name, [(place, regex.pattern)], reading)
    for place, lookup in document.rows(sections.lookup_tables, _Lookup):
        if isinstance(lookup.elements, str):
            rasa_items.add_lookup_file(place, lookup.name, lookup.elements, file, reading)
        else:
            reading.extend(place, "values", lookup.name, lookup.elements)


def _add_examples(examples: Iterable[tuple[str, _Example]], reading: Reading) -> None:
    for place, example in examples:
        text = check_text(place, example.text)
        slots = [e.slot(text[e.start : e.end], e.start, e.end) for e in example.entities or ()]
        if not example.intent:
            reading.note(place, "an example has no intent, and trains the slots alone")
        rasa_items.add_example(place, text, example.intent, slots, reading)
