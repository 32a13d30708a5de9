"""A Dialogflow ES agent's export, zipped or not."""

import re
from collections import defaultdict
from typing import Any

from msgspec import Raw, Struct

from zici.data.utterance import OUT_OF_SCOPE
from zici.errors import DataError
from zici.formats.reading import Reading
from zici.formats.typed_slots import Chunk, EntityType, Entry
from zici.io import json_file
from zici.io.json_file import JsonDocument
from zici.io.source import Source

_REFERENCE = re.compile(r"(\w?)@([\w.-]+)(:\w)?")
_LANGUAGE_FILE = re.compile(r"(.+)_(?:usersays|entries)_([\w-]+)\.json")


class _Agent(Struct):
    language: str = ""


class _Parameter(Struct, rename="camel"):
    name: str = ""
    data_type: str | None = None


class _Response(Struct):
    parameters: tuple[_Parameter, ...] | None = None
    speech: Any = None
    messages: tuple[dict[str, Any], ...] | None = None


class _Intent(Struct, rename="camel"):
    name: str
    fallback_intent: bool = False
    contexts: tuple[Raw, ...] = ()
    priority: int = 0
    responses: tuple[_Response, ...] = ()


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
    is_enum: bool = True
    """A list, rather than a map from values to their synonyms."""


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
    reading.data.assistant = True
    for definition, file in phrases[language]:
        _read_intent(definition, file, agent.name, reading)
    with_phrases = {definition.path for definition, _ in phrases[language]}
    for file in (agent / "intents").children():
        if file.path not in with_phrases and not _LANGUAGE_FILE.fullmatch(file.path.name):
            reading.note(file.name, "left out an intent with no training phrases")
    entities = [(JsonDocument(head).decode(_Entity), file) for head, file in entries[language]]
    names = {entity.name for entity, _ in entities}
    for entity, file in entities:
        reading.typed.types[agent.name, entity.name] = _entity_type(entity, file, names, reading)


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


def _read_intent(definition: Source, file: Source, agent: str, reading: Reading) -> None:
    intent = JsonDocument(definition).decode(_Intent)
    if intent.priority < 0:
        reading.note(definition.name, "left out an intent that its priority switches off")
        return
    if any(r.speech or any(map(_says_something, r.messages or ())) for r in intent.responses):
        reading.note(definition.name, "left out an intent's responses")
    if intent.contexts:
        reading.note(definition.name, "left out an intent's contexts, so phrases may clash")
    # A fallback intent's phrases are Dialogflow's negative examples.
    label = OUT_OF_SCOPE if intent.fallback_intent else intent.name
    for place, phrase in json_file.rows(file, _Phrase):
        if phrase.is_template:
            reading.note(place, "left out a template, which has @types in place of words")
        else:
            reading.add_chunks(place, agent, label, [_chunk(chunk) for chunk in phrase.data])
    for parameter in (p for response in intent.responses for p in response.parameters or ()):
        type = (parameter.data_type or "").removeprefix("@")
        if parameter.name and type and not type.startswith("sys."):
            reading.typed.declare(definition.name, agent, label, parameter.name, type)


def _says_something(message: dict[str, Any]) -> bool:
    return any(part for key, part in message.items() if key not in ("type", "lang", "condition"))


def _chunk(chunk: _Chunk) -> Chunk:
    type = (chunk.meta or "").removeprefix("@")
    return (
        Chunk(chunk.text) if type == "sys.ignore" else Chunk(chunk.text, chunk.alias or type, type)
    )


def _entity_type(entity: _Entity, file: Source, names: set[str], reading: Reading) -> EntityType:
    type = EntityType(file.name)
    for place, entry in json_file.rows(file, Entry):
        if entity.is_regexp:
            type.patterns += [entry.value] if entry.value.strip() else []
        elif entity.is_enum and _is_composite(entry.value, names):
            reading.note(place, "left out a composite entry, which is made of other entities")
        else:  # Only the synonyms are matched: a value may be a code.
            type.add(entry.value, entry.synonyms or [entry.value])
    return type


def _is_composite(value: str, names: set[str]) -> bool:
    """Whether it names another type, as `large@drink:drink` does and an email address does not."""
    return any(
        not before or alias or name in names or name.startswith("sys.")
        for before, name, alias in _REFERENCE.findall(value)
    )
