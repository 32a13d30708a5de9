"""What a Dataset holds beside its utterances, as YAML or JSON with the Dataset's own names."""

from collections.abc import Iterator
from typing import Any, cast, get_args

from zici.data.utterance import Dataset, SlotType
from zici.errors import DataError
from zici.formats.detect import LIST_KEYS
from zici.formats.notes import Notes
from zici.formats.reading import Reading
from zici.io import yaml_file
from zici.io.source import Source
from zici.io.yaml_file import Node, flow, quoted

KEYS = (*LIST_KEYS, "responses")


def read(file: Source, reading: Reading) -> None:
    data = reading.data
    for document in yaml_file.documents(file):
        for key, section in document.fields().items():
            if key in ("values", "patterns", "synonyms"):
                for name, node in section.mapping().items():
                    reading.extend(node.place, key, name, _strings(node))
            elif key in ("complete", "retrieval_intents"):
                for node in section.items():
                    getattr(data, key).append(node.string())
                    reading.list_sources[key, node.string()] = node.place
            elif key == "slot_types":
                for name, node in section.mapping().items():
                    data.slot_types[name] = _slot_type(node)
                    reading.list_sources[key, name] = node.place
            elif key in ("slot_synonyms", "intent_synonyms", "intent_slot_types"):
                for name, node in section.mapping().items():
                    _add_scoped(key, getattr(data, key).setdefault(name, {}), node)
                    reading.list_sources.setdefault((key, name), node.place)
            elif key == "responses":
                for label, node in section.mapping().items():
                    add_responses(label, node, reading)
            elif key == "assistant":
                data.assistant |= section.string().lower() in ("true", "yes")
            else:
                raise DataError(f"{section.place}: {key!r} is not one of {', '.join(KEYS)}")


def _add_scoped(key: str, entries: dict[str, Any], section: Node) -> None:
    for name, node in section.mapping().items():
        if key == "intent_slot_types":
            entries[name] = _slot_type(node)
        elif key == "intent_synonyms":
            _add_scoped("slot_synonyms", entries.setdefault(name, {}), node)
        else:
            entries.setdefault(name, []).extend(filter(str.strip, _strings(node)))


def add_responses(label: str, node: Node, reading: Reading) -> None:
    known = reading.data.responses.setdefault(label, [])
    added: list[dict[str, Any]] = [
        {"text": item.value} if isinstance(item.value, str) else item.plain()
        for item in node.items()
    ]
    if not all(isinstance(response, dict) for response in added):
        raise DataError(f"{node.place}: expected responses such as '- text: 你好'")
    if added != known:
        known += added
    reading.list_sources.setdefault(("responses", label), node.place)


def _strings(node: Node) -> list[str]:
    return [node.value] if isinstance(node.value, str) else [i.string() for i in node.items()]


def _slot_type(node: Node) -> SlotType:
    if (name := node.string().lower()) not in get_args(SlotType):
        raise DataError(f"{node.place}: {name!r} is not one of {', '.join(get_args(SlotType))}")
    return cast(SlotType, name)


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    for key in KEYS:
        if not (section := getattr(data, key)):
            continue
        if isinstance(section, list):
            yield f"{key}: {flow(section)}\n"
            continue
        yield from _block(key, section, "")
    yield f"assistant: {flow(data.assistant)}\n"


def _block(key: str, content: Any, indent: str) -> Iterator[str]:
    if isinstance(content, str) or not content:
        yield f"{indent}{quoted(key)}: {flow(content)}\n"
        return
    yield f"{indent}{quoted(key)}:\n"
    if isinstance(content, list):
        yield from (f"{indent}- {flow(item)}\n" for item in content)
    else:
        for name, entry in content.items():
            yield from _block(name, entry, f"{indent}  ")
