"""Snips: a dataset in JSON or YAML, and the JSON of its 2017 benchmark."""

import re
from collections.abc import Iterator, Mapping
from itertools import cycle

from msgspec import Raw, Struct

from zici.formats import detect
from zici.formats.reading import Reading
from zici.formats.typed_slots import Chunk, EntityType, Entry
from zici.io import json_file, yaml_file
from zici.io.source import Source
from zici.io.yaml_file import Node

# The reverse of Rasa's order: [slot:type](text). The type and the text are optional.
_PIECE = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*)\))?|[^\[]+|\[")
_YAML_AGENT = ""
"""YAML files share their entities: an intent and its entity may be in two."""


class _Chunk(Struct):
    text: str
    entity: str | None = None
    slot_name: str | None = None


class _Utterance(Struct):
    data: list[_Chunk]


class _Intent(Struct):
    utterances: list[Raw]


class _Entity(Struct):
    data: list[Entry] = []
    use_synonyms: bool = True
    automatically_extensible: bool = True


class _Dataset(Struct):
    intents: dict[str, _Intent] | None = None
    entities: dict[str, Raw] = {}


def read(file: Source, reading: Reading) -> None:
    reading.data.assistant = True
    if file.suffix in detect.YAML_SUFFIXES:
        _read_yaml(file, reading)
        return
    document = json_file.JsonDocument(file)
    dataset = document.decode(_Dataset)
    if dataset.intents is None:
        intents = document.decode(dict[str, list[Raw]])
    else:
        intents = {name: intent.utterances for name, intent in dataset.intents.items()}
    for intent, utterances in intents.items():
        for place, utterance in document.rows(utterances, _Utterance):
            chunks = [Chunk(c.text, c.slot_name or c.entity, c.entity) for c in utterance.data]
            reading.add_chunks(place, file.name, intent, chunks)
    entities = document.rows(dataset.entities.values(), _Entity)
    for name, (place, entity) in zip(dataset.entities, entities, strict=True):
        _add_entity(place, file.name, name, entity, reading)


def _add_entity(place: str, agent: str, name: str, entity: _Entity, reading: Reading) -> None:
    type = reading.typed.types.setdefault((agent, name), EntityType(place))
    type.complete = bool(entity.data) and not entity.automatically_extensible
    for entry in entity.data:
        for saying in entry.value, *entry.synonyms:
            type.add(entry.value if entity.use_synonyms else saying, [saying])


def _read_yaml(file: Source, reading: Reading) -> None:
    documents = [document for document in yaml_file.documents(file) if document.value]
    entities = {
        document.field("name").string(): (document.place, _yaml_entity(document))
        for document in documents
        if document.field("type").string() == "entity"
    }
    fillers = {
        name: cycle([e.value for e in entity.data]) for name, (_, entity) in entities.items()
    }
    for document in documents:
        if document.field("type").string() != "entity":
            _read_yaml_intent(document, fillers, reading)
    for name, (place, entity) in entities.items():
        _add_entity(place, _YAML_AGENT, name, entity, reading)


def _yaml_entity(document: Node) -> _Entity:
    fields = document.fields()
    entries = []
    for node in fields["values"].items() if "values" in fields else ():
        sayings = [
            item.string() for item in (node.value if isinstance(node.value, list) else [node])
        ]
        entries += [Entry(value, tuple(sayings[1:])) for value in sayings[:1]]
    off = {key for key, node in fields.items() if str(node.value).lower() in ("false", "no")}
    return _Entity(entries, "use_synonyms" not in off, "automatically_extensible" not in off)


def _read_yaml_intent(
    document: Node, fillers: Mapping[str, Iterator[str]], reading: Reading
) -> None:
    intent = document.field("name").string()
    utterances = [
        (node.place, list(_PIECE.finditer(node.string())))
        for node in document.field("utterances").items()
    ]
    types = {piece[1]: piece[2] for _, pieces in utterances for piece in pieces if piece[2]}
    for slot in document.field("slots").items() if "slots" in document.fields() else ():
        types[slot.field("name").string()] = slot.field("entity").string()
    for place, pieces in utterances:
        chunks = []
        for piece in pieces:
            type = piece[2] or types.get(piece[1], piece[1])
            text = piece[3] or next(fillers.get(type, iter(())), "") if piece[1] else piece[0]
            chunks.append(Chunk(text, piece[1], type))
        if all(chunk.text for chunk in chunks):
            reading.add_chunks(place, _YAML_AGENT, intent, chunks)
        else:
            reading.note(place, "left out an example whose slot has no text, and no values to use")
