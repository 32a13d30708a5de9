"""A Dialogflow ES agent's export, zipped or not."""

import re
from collections import defaultdict

from msgspec import Raw, Struct

from zici.data.utterance import OUT_OF_SCOPE
from zici.errors import DataError
from zici.formats.agents.typed_slots import Chunk, Entry, TypedSlots
from zici.formats.reading import Reading
from zici.io import json_file
from zici.io.json_file import JsonDocument
from zici.io.source import Source

_LANGUAGE_FILE = re.compile(r"(.+)_(?:usersays|entries)_([\w-]+)\.json")


class _Agent(Struct):
    language: str = ""


class _Intent(Struct, rename="camel"):
    name: str
    fallback_intent: bool = False
    contexts: tuple[Raw, ...] = ()


class _Chunk(Struct):
    text: str = ""
    alias: str | None = None
    meta: str | None = None


class _Phrase(Struct, rename="camel"):
    data: list[_Chunk]
    is_template: bool = False


class _Entity(Struct, rename="camel"):
    name: str
    is_regexp: bool = False


def read(agent: Source, reading: Reading) -> None:
    phrases, entries = _by_language(agent / "intents"), _by_language(agent / "entities")
    if not phrases:
        raise DataError(
            f"{agent.name}: no intents/*_usersays_*.json; name the whole export of a Dialogflow "
            "ES agent (CX exports are not read)"
        )
    language = _language(agent, list(phrases))
    for other in sorted(phrases.keys() - {language}):
        reading.note(agent.name, f"read the language {language}, and left out {other}")
    typed = TypedSlots(reading)
    for definition, file in phrases[language]:
        _read_intent(definition, file, typed, reading)
    with_phrases = {definition.path for definition, _ in phrases[language]}
    for file in (agent / "intents").children():
        if file.path not in with_phrases and not _LANGUAGE_FILE.fullmatch(file.path.name):
            reading.note(file.name, "left out an intent with no training phrases")
    for definition, file in entries[language]:
        _read_entity(definition, file, typed, reading)


def _by_language(folder: Source) -> dict[str, list[tuple[Source, Source]]]:
    """Each file of phrases or entries, after the file that defines its intent or entity."""
    found = defaultdict(list)
    for file in folder.children() if folder.path.is_dir() else ():
        if match := _LANGUAGE_FILE.fullmatch(file.path.name):
            found[match[2].lower()].append((folder / f"{match[1]}.json", file))
    return found


def _language(agent: Source, present: list[str]) -> str:
    """Chinese if there is any, and otherwise the agent's default."""
    settings = agent / "agent.json"
    default = JsonDocument(settings).decode(_Agent).language if settings.path.exists() else ""
    return min(present, key=lambda code: (not code.startswith("zh"), code != default.lower(), code))


def _read_intent(definition: Source, file: Source, typed: TypedSlots, reading: Reading) -> None:
    intent = JsonDocument(definition).decode(_Intent)
    if intent.contexts:
        reading.note(definition.name, "left out an intent's contexts, so phrases may clash")
    # A fallback intent's phrases are Dialogflow's negative examples.
    label = OUT_OF_SCOPE if intent.fallback_intent else intent.name
    for place, phrase in json_file.rows(file, _Phrase):
        if phrase.is_template:
            reading.note(place, "left out a template, which has @types in place of words")
        else:
            typed.add_example(place, label, map(_chunk, phrase.data))


def _chunk(chunk: _Chunk) -> Chunk:
    type = (chunk.meta or "").removeprefix("@")
    return (
        Chunk(chunk.text) if type == "sys.ignore" else Chunk(chunk.text, chunk.alias or type, type)
    )


def _read_entity(definition: Source, file: Source, typed: TypedSlots, reading: Reading) -> None:
    entity = JsonDocument(definition).decode(_Entity)
    for place, entry in json_file.rows(file, Entry):
        if entity.is_regexp:
            for slot in typed.slots_of(entity.name):
                reading.extend(place, "patterns", slot, [entry.value])
        elif re.search(r"(?<![A-Za-z0-9])@\w", entry.value):
            reading.note(place, "left out a composite entry, which is made of other entities")
        else:
            typed.add_entries(place, entity.name, [entry])
