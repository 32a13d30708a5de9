"""Writes a Dataset in another format, and says what that format could not hold."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

from zici.data.utterance import Dataset
from zici.errors import SettingError
from zici.formats import jsonl, lists
from zici.formats.notes import Notes
from zici.formats.rasa import yaml as rasa_yaml
from zici.formats.table import examples as table
from zici.formats.tagged import columns, seq_in
from zici.io.files import StrPath, replacing

_ONE_FILE: dict[str, Callable[[Dataset, Notes], Iterator[str]]] = {
    "jsonl": jsonl.write,
    "rasa": rasa_yaml.write,
    "csv": table.write,
    "columns": columns.write,
    "lists": lists.write,
}
WRITERS = (*_ONE_FILE, "seq-in")
UNASKED_MARK = "# While this line is here, zici convert may replace this file.\n"


def render(data: Dataset, format: str) -> tuple[str, list[str]]:
    """The content of one file, and a line for each kind of thing left out of it."""
    if format == "seq-in":
        raise SettingError("seq-in is three files; name a folder for them with -o")
    notes = _notes(data, format)
    content = "".join(_ONE_FILE[format](data, notes))
    if left := _lists_left(data, format):
        notes.add(format, f"left out {left}; use -o to keep them in a file beside, or --to lists")
    return content, notes.lines()


def write(
    data: Dataset,
    format: str,
    path: StrPath,
    check: Callable[[Path, str], None] = lambda file, kind: None,
) -> list[str]:
    """Write a file, or a folder for seq-in, and return a line for each kind of thing left out.

    Lists that the format cannot hold go beside it, in NAME.lists.yml. `check` sees every
    file before any is written.
    """
    notes = _notes(data, format)
    target = Path(path)
    if format == "seq-in":
        files = {target / name: content for name, content in seq_in.write(data, notes).items()}
    else:
        files = {target: "".join(_ONE_FILE[format](data, notes))}
    for file in files:
        check(file, format)
    if left := _lists_left(data, format):
        beside = target / "lists.yml" if format == "seq-in" else target.with_suffix(".lists.yml")
        check(beside, "unasked lists")
        files[beside] = UNASKED_MARK + "".join(lists.write(data, notes))
        notes.add(str(beside), f"wrote {left} here; give this file to zici beside the data")
    with ExitStack() as stack:
        for file, content in files.items():
            # Excel needs a byte order mark, and a text's own U+FEFF must not be taken for one.
            marked = (format == "csv" and file == target) or content.startswith("\ufeff")
            stack.enter_context(replacing(file)).write(
                content.encode("utf-8-sig" if marked else "utf-8")
            )
    return notes.lines()


def _notes(data: Dataset, format: str) -> Notes:
    if format not in WRITERS:
        raise SettingError(f"cannot write {format!r}; the formats are {', '.join(WRITERS)}")
    notes = Notes()
    for utterance in data:
        if format == "lists":
            notes.add(utterance.place, "left out an example, as a lists file holds none")
        elif utterance.words and format not in ("jsonl", "columns"):
            notes.add(utterance.place, "dropped a text's word boundaries")
    return notes


def _lists_left(data: Dataset, format: str) -> str:
    held = {"lists": lists.KEYS, "rasa": set(lists.KEYS) - {"slot_types", "complete"}}
    return ", ".join(
        key for key in lists.KEYS if getattr(data, key) and key not in held.get(format, ())
    )
