"""Tables: CSV, TSV and xlsx, with a text and a label a row, and slots marked inside the text."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from zici.data.utterance import Dataset
from zici.errors import DataError
from zici.formats.notes import Notes
from zici.formats.rasa import markup
from zici.formats.reading import PARTITIONS, Reading
from zici.formats.table import headers
from zici.formats.table.layout import SAMPLE_ROWS, Layout, find_layout, header_row
from zici.io import delimited
from zici.io.delimited import ERROR_CELL, BadCells, Row
from zici.io.files import MAX_FILE_BYTES, StrPath
from zici.io.source import Source

_TOTALS = ("total", "合计", "总计")


class Table:
    """A file or sheet. Iterating gives each row's place and cells, once and lazily."""

    def __init__(self, name: str, layout: Layout, rows: Iterator[Row]) -> None:
        self.name = name
        self.layout = layout
        self.rows = islice(rows, layout.start, None)

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        layout = self.layout
        for line, cells in self.rows:
            place = f"{self.name}:{line}"
            if isinstance(cells, BadCells):
                raise DataError(f"{place}: {cells.problem}")
            if any(cells[layout.width :]):
                raise DataError(
                    f"{place}: the row has {len(cells)} cells, and the table has {layout.width} "
                    "columns; quote a text that holds the separator"
                )
            cells += [""] * (layout.width - len(cells))
            if ERROR_CELL in (cells[layout.text], layout.label is not None and cells[layout.label]):
                raise DataError(f"{place}: a cell holds a formula's error, such as #N/A")
            if cells != layout.header:
                yield place, cells


def texts(
    path: StrPath, encoding: str = "utf-8", text_column: str | None = None
) -> Iterator[tuple[str, str]]:
    """The place and text of each row of a table of any size, which needs no labels."""
    file = Source(Path(path), str(path), encoding)
    for table in tables(file, None, text_column, None, labelled=False):
        for place, cells in table:
            yield place, cells[table.layout.text]


def tables(
    file: Source,
    format: str | None,
    text_column: str | None,
    label_column: str | None,
    labelled: bool = True,
    partition: str | None = None,
    note: Callable[[str, str], None] = lambda place, what: None,
) -> Iterator[Table]:
    """The one table of a CSV or TSV file, or a workbook's sheets of examples."""

    def table(name: str, sample: list[Row], rest: Iterator[Row]) -> Table:
        layout = find_layout(name, sample, text_column, label_column, labelled)
        return Table(name, layout, chain(sample, rest))

    def has_header(sample: list[Row]) -> bool:
        return header_row([cells for _, cells in sample], text_column, label_column) is not None

    if format != "xlsx" and file.suffix not in (".xlsx", ".xlsm"):
        rows = delimited.rows(
            file,
            "\t" if format == "tsv" else None,
            lambda cells: bool(headers.find(cells, None, headers.TEXT)),
        )
        if not (sample := list(islice(rows, SAMPLE_ROWS))):
            raise DataError(f"{file.name}: the file is empty")
        yield table(file.name, sample, rows)
        return

    from zici.io import xlsx

    with xlsx.sheets(file) as sheets:
        samples = {title: list(islice(rows, SAMPLE_ROWS)) for title, rows in sheets.items()}
        titles = [title for title, sample in samples.items() if sample]
        chosen = _in_partition(titles, partition)
        chosen = [title for title in chosen if has_header(samples[title])] or chosen
        for title in titles:
            name = f"{file.name}[{title}]" if len(titles) > 1 else file.name
            if title in chosen:
                yield table(name, samples[title], sheets[title])
            else:
                note(name, "left out a sheet with no known header, or of another partition")


def _in_partition(titles: list[str], partition: str | None) -> list[str]:
    named = [PARTITIONS.get(headers.plain(title)) for title in titles]
    if partition is None or len(titles) < 2 or not {"dev", "test"} & set(named):
        return titles
    unnamed = None if "train" in named else "train"
    return [
        title for title, part in zip(titles, named, strict=True) if (part or unnamed) == partition
    ]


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
    for place, cells in table:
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
