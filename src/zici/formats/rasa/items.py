"""What Rasa's three file formats have in common: examples, synonyms, regexes and lookups."""

import os
from collections.abc import Iterable
from pathlib import Path

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats.detect import is_rasa_data
from zici.formats.rasa import markup
from zici.formats.reading import Reading
from zici.io.files import read_values
from zici.io.source import Source
from zici.values.pattern_syntax import from_python

LIST_FIELDS = {"synonym": "synonyms", "regex": "patterns", "lookup": "values"}
"""Rasa's word for a list to the Dataset's."""


def add_items(
    place: str, kind: str, name: str, items: Iterable[tuple[str, str]], reading: Reading
) -> None:
    """One intent, synonym, regex or lookup. Each item comes after its own place."""
    if kind == "regex":
        reading.rasa_regexes.add(name.strip())
        items = [(item_place, from_python(pattern)) for item_place, pattern in items]
    if kind != "intent":
        reading.extend(place, LIST_FIELDS[kind], name, (item for _, item in items))
        return
    if not name.strip():
        raise DataError(f"{place}: the intent has no name")
    count = len(reading.data)
    for item_place, marked in items:
        text, slots = markup.parse(marked, item_place)
        add_example(item_place, text, name, slots, reading)
    if len(reading.data) == count:
        reading.note(place, "left out an intent with no examples")


def add_example(
    place: str, text: str, intent: str | None, slots: list[Slot], reading: Reading
) -> None:
    if not text.strip():
        reading.note(place, "left out a blank example")
        return
    if intent and "/" in intent:
        if intent.count("/") > 1:
            raise DataError(f"{place}: the intent {intent!r} has more than one /")
        reading.data.retrieval_intents.append(intent.partition("/")[0].strip())
    reading.add_annotated(place, text, [intent] if intent else [], slots)
    for slot in slots:
        if slot.value:
            reading.extend(place, "synonyms", slot.value, [text[slot.start : slot.end]])


def add_lookup_file(place: str, name: str, path: str, file: Source, reading: Reading) -> None:
    """A lookup table in a file of its own, which must be inside the project."""
    root = _project_folder(file).resolve()
    if "\0" in path:
        raise DataError(f"{place}: {path!r} is not a path")
    for base in root, file.path.parent:
        # `Path.resolve` would raise on a loop of links.
        target = Path(os.path.realpath(base / path.replace("\\", "/")))
        if target.is_relative_to(root) and target.is_file():
            reading.extend(place, "values", name, read_values(target, file.encoding))
            return
    raise DataError(f"{place}: the lookup table {path!r} is not a file inside the project's folder")


def _project_folder(file: Source) -> Path:
    for folder in file.path.absolute().parents:
        if is_rasa_data(Source(folder, str(folder), file.encoding)):
            return folder.parent
        if file.root and folder == file.root.absolute():
            break
    return file.root or file.path.parent
