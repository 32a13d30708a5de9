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
WRITERS = (*_ONE_FILE, "xlsx", "seq-in")
UNASKED_MARK = "# While this line is here, zici convert may replace this file.\n"


def render(data: Dataset, format: str) -> tuple[str, list[str]]:
    """The content of one file, and a line for each kind of thing left out of it."""
    if format == "seq-in":
        raise SettingError("seq-in is three files; name a folder for them with -o")
    if format == "xlsx":
        raise SettingError("a workbook is no text; name a file for it with -o")
    data = _without_repeated_draws(data)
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
    data = _without_repeated_draws(data)
    notes = _notes(data, format)
    target = Path(path)
    if format == "seq-in":
        files = {target / name: _encoded(text) for name, text in seq_in.write(data, notes).items()}
    elif format == "xlsx":
        files = {target: table.workbook(data, notes)}
    else:
        files = {target: _encoded("".join(_ONE_FILE[format](data, notes)), format == "csv")}
    for file in files:
        check(file, format)
    if left := _lists_left(data, format):
        beside = target / "lists.yml" if format == "seq-in" else target.with_suffix(".lists.yml")
        check(beside, "unasked lists")
        files[beside] = _encoded(UNASKED_MARK + "".join(lists.write(data, notes)))
        notes.add(str(beside), f"wrote {left} here; give this file to zici beside the data")
    with ExitStack() as stack:
        for file, content in files.items():
            stack.enter_context(replacing(file)).write(content)
    return notes.lines()


def _encoded(text: str, for_excel: bool = False) -> bytes:
    """Excel needs a byte order mark, and a text's own U+FEFF must not be taken for one."""
    return text.encode("utf-8-sig" if for_excel or text.startswith("\ufeff") else "utf-8")


def _without_repeated_draws(data: Dataset) -> Dataset:
    """They only give a short template its share of training."""
    return data.with_utterances({u if u.template else i: u for i, u in enumerate(data)}.values())


def _notes(data: Dataset, format: str) -> Notes:
    if format not in WRITERS:
        raise SettingError(f"cannot write {format!r}; the formats are {', '.join(WRITERS)}")
    if data.has_several_labels and format not in ("jsonl", "csv", "xlsx", "lists"):
        raise SettingError(f"{format} has one label a text; jsonl, csv and xlsx can hold several")
    notes = Notes()
    for utterance in data:
        if utterance.template and format != "lists":
            notes.add(utterance.place, "wrote a sample of a template's sentences in its place")
        if format == "lists":
            notes.add(utterance.place, "left out an example, as a lists file holds none")
        elif utterance.words and format not in ("jsonl", "columns"):
            notes.add(utterance.place, "dropped a text's word boundaries")
        if format not in ("jsonl", "lists") and any(
            s.resolved is not None for s in utterance.slots
        ):
            notes.add(utterance.place, "dropped what a slot resolves to")
    return notes


def _lists_left(data: Dataset, format: str) -> str:
    held = {
        "lists": lists.KEYS,
        "rasa": ("values", "patterns", "synonyms", "retrieval_intents", "responses"),
    }
    return ", ".join(
        key for key in lists.KEYS if getattr(data, key) and key not in held.get(format, ())
    )
