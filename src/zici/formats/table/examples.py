"""Tables: CSV, TSV and xlsx, with a text and a label a row, and slots marked inside the text."""

import csv
import io
from collections.abc import Iterator

from zici.data.utterance import Dataset
from zici.errors import DataError
from zici.formats.notes import Notes
from zici.formats.rasa import markup
from zici.formats.reading import Reading
from zici.formats.table import headers
from zici.formats.table.rows import Table, tables
from zici.io import delimited
from zici.io.delimited import BadCells
from zici.io.files import MAX_FILE_BYTES
from zici.io.source import Source

_TOTALS = ("total", "合计", "总计")


def read(file: Source, reading: Reading) -> None:
    if file.path.stat().st_size > MAX_FILE_BYTES:
        raise DataError(f"{file.name}: the table is over the limit of {MAX_FILE_BYTES >> 30} GiB")
    for table in tables(
        file,
        reading.format,
        reading.text_column,
        reading.label_column,
        partition=reading.partition,
        note=reading.note,
    ):
        _read_table(table, reading)


def _read_table(table: Table, reading: Reading) -> None:
    layout = table.layout
    split = headers.find(layout.header or [], None, headers.PARTITION)
    if layout.label is not None and (layout.header is None or sum(map(bool, layout.header)) > 2):
        text, label = layout.name_of(layout.text), layout.name_of(layout.label)
        reading.note(table.name, f"took texts from column {text} and labels from column {label}")
    if layout.start > 1:
        reading.note(table.name, "left out the rows above the header")
    count = len(reading.data)
    for line, cells in table:
        place = f"{table.name}:{line}"
        if isinstance(cells, BadCells):
            raise DataError(f"{place}: {cells.problem}")
        if split and not reading.wants(place, cells[split[0]]):
            continue
        text, slots = markup.parse(cells[layout.text], place)
        label = "" if layout.label is None else cells[layout.label]
        if not text or not (label or slots or layout.label is None):
            reading.note(place, f"left out a row with no {'label' if text else 'text'}")
        elif headers.plain(cells[0][:8]) in _TOTALS and "".join(cells[1:]).isdecimal():
            reading.note(place, "left out a row of totals")
        else:
            reading.add_annotated(place, text, [label] if label else [], slots)
    added = reading.data.utterances[count:]
    if not added:
        reading.note(table.name, "the table has no row with both a text and a label")
    elif layout.label is None and not any(utterance.slots for utterance in added):
        raise DataError(
            f"{added[0].place}: there is one column, so no labels; separate a text from its "
            "label with an ASCII comma or a tab"
        )


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    out = io.StringIO()
    writer = csv.writer(out)
    has_intents = bool(data.intents)
    writer.writerow(["text", "intent"] if has_intents else ["text"])
    for utterance in data:
        if has_intents and utterance.intent is None and not utterance.slots:
            notes.add(utterance.place, "left out an example with no intent and no slots")
        elif marked := markup.render(utterance, notes):
            cells = [marked, utterance.intent or ""] if has_intents else [marked]
            writer.writerow(map(delimited.guarded, cells))
    yield out.getvalue()
