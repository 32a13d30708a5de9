"""Tables: CSV, TSV and xlsx, with a text and a label a row, and slots marked inside the text."""

import csv
import io
import json
import re
from collections.abc import Iterator

from zici.data.utterance import Dataset
from zici.errors import DataError
from zici.formats import headers
from zici.formats.notes import Notes
from zici.formats.rasa import markup
from zici.formats.reading import Reading
from zici.formats.table.cells import labels_in, slots_in
from zici.formats.table.rows import Table, tables
from zici.formats.tagged.tokens import are_tags
from zici.io import delimited
from zici.io.delimited import BadCells, WrappedCells
from zici.io.files import MAX_FILE_BYTES
from zici.io.source import Source

_TOTALS = ("total", "合计", "总计")
_SLOTS_HEADER = re.compile(r"(predicted\d*_)?slots?|entities|槽位|实体", re.I)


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
        read_table(table, reading)


def read_table(table: Table, reading: Reading) -> None:
    layout = table.layout
    split = headers.find(layout.header or [], None, headers.PARTITION)
    if layout.label is not None and (layout.header is None or sum(map(bool, layout.header)) > 2):
        taken = layout.name_of(layout.text), layout.name_of(layout.label)
        reading.note(
            table.name, "took texts from column {} and labels from column {}".format(*taken)
        )
    for index, name in enumerate(layout.header or ()):
        if _SLOTS_HEADER.fullmatch(name) and index not in (*layout.spans, layout.label):
            reading.note(table.name, f"took no slots from the column {name!r}")
    used = layout.text, layout.label, *layout.spans
    others = [(i, name) for i, name in enumerate(layout.header or ()) if name and i not in used]
    # Under this header a list is taken at its word, even an empty one.
    is_plural = layout.label is not None and layout.name_of(layout.label).lower() == "'labels'"
    lists = layout.label if is_plural else None
    count = len(reading.data)
    for line, cells in table:
        place = f"{table.name}:{line}"
        if isinstance(cells, BadCells):
            raise DataError(f"{place}: {cells.problem}")
        if split and not reading.wants(place, cells[split[0]]):
            continue
        text = cells[layout.text]
        if not (slots := [s for i in layout.spans for s in slots_in(cells[i], text, place)]):
            text, slots = markup.parse(text, place)
        label = [] if layout.label is None else labels_in(cells[layout.label], place)
        if isinstance(cells, WrappedCells) and cells.separator in text:
            reading.note(place, "read a quoted cell with a separator and a line break as one text")
        columns = {name: cells[index] for index, name in others if cells[index]}
        if not text:
            reading.note(place, "left out a row with no text")
        elif lists is not None and cells[lists].startswith("[") and (label or cells[lists] == "[]"):
            reading.add(place, text, None, slots, None, columns, label)
        elif not (label or slots or layout.label is None):
            if "guess" in columns:  # A suggestion that nobody has labelled yet.
                reading.note(place, "left out a row with no label, and only a guess")
            else:
                reading.add_blank(place, text, "left out a row with no label", columns)
        elif headers.plain(cells[0][:8]) in _TOTALS and "".join(cells[1:]).isdecimal():
            reading.note(place, "left out a row of totals")
        else:
            reading.add_annotated(place, text, label, slots, columns)
            if "guess_slots" in columns:
                reading.note_unmarked_suggestion()
    added = reading.data.utterances[count:]
    if not added:
        reading.note(table.name, "the table has no row with both a text and a label")
    elif "O" in (labels := {u.intent for u in added}) and len(labels) > 1 and are_tags([*labels]):
        raise DataError(
            f"{added[0].place}: the labels are tokens' tags; give a token, a tab and its tag a "
            "line, in a .txt file"
        )
    elif layout.label is None and not any(utterance.slots for utterance in added):
        raise DataError(
            f"{added[0].place}: there is one column, so no labels; separate a text from its "
            "label with an ASCII comma or a tab"
        )


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    out = io.StringIO()
    usual, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    for cells in _cells(data, notes):
        # With every cell quoted, a text of several lines is not taken for stray quotes.
        writer = quoting if re.search("[\r\n]", "".join(cells)) else usual
        writer.writerow(map(delimited.guarded, cells))
    yield out.getvalue()


def workbook(data: Dataset, notes: Notes) -> bytes:
    from zici.io import xlsx

    with xlsx.writing(out := io.BytesIO()) as add:
        for cells in _cells(data, notes):
            add(cells)
    return out.getvalue()


def _cells(data: Dataset, notes: Notes) -> Iterator[list[str]]:
    key = "labels" if data.has_several_labels else "intent" if data.intents else None
    yield ["text", key] if key else ["text"]
    for utterance in data:
        label = utterance.intent or ""
        if utterance.labels is not None:
            label = json.dumps(utterance.labels, ensure_ascii=False)
        if key and not label and not utterance.slots:
            notes.add(utterance.place, "left out an example with no intent and no slots")
        elif marked := markup.render(utterance, notes):
            yield [marked, label] if key else [marked]
