"""The rows of a CSV or TSV file or of a workbook's sheets, for training and for parsing alike."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from zici.errors import DataError
from zici.formats import headers
from zici.formats.reading import PARTITIONS
from zici.formats.table.layout import SAMPLE_ROWS, Layout, find_layout, header_row
from zici.io import delimited
from zici.io.delimited import ERROR_CELL, BadCells, Row, WrappedCells
from zici.io.source import Source

_SHAPES = re.compile(r"\d+").fullmatch, re.compile(r"[A-Za-z][\w./-]*", re.ASCII).fullmatch
"""Of numbers and identifiers, which free text seldom has between two separators."""


@dataclass
class Table:
    """A file or sheet."""

    name: str
    layout: Layout
    sample: list[Row]
    rest: Iterator[Row]

    def __iter__(self) -> Iterator[Row]:
        """Once and lazily: the rows under the header, at full width. Some may be `BadCells`."""
        layout, width, bad_line = self.layout, self.layout.width, 0
        for line, cells in islice(chain(self.sample, self.rest), layout.start, None):
            count, problem = len(cells), None
            if count < width:
                cells += [""] * (width - count)
            if bad_line and count < width:
                problem = (
                    f"the row is short, and may be the rest of the bad cell on line {bad_line}"
                )
            elif bad_line := line if type(cells) is BadCells else 0:
                pass
            elif type(cells) is WrappedCells and self._holds_rows(cells):
                problem = (
                    "a quote opens here and closes lines later, around what look like rows; "
                    "remove a stray quote, or if this is one row quote its other cells too"
                )
            elif count > width and any(cells[width:]):
                problem = (
                    f"the row has {count} cells, and the table has {width} columns; "
                    "quote a text that holds the separator"
                )
            elif ERROR_CELL in (
                cells[layout.text],
                layout.label is not None and cells[layout.label],
            ):
                problem = "a cell holds a formula's error, such as #N/A"
            if cells != layout.header:
                yield line, BadCells(cells, problem) if problem else cells

    def _holds_rows(self, cells: WrappedCells) -> bool:
        """Whether the lines of a quoted cell would each fit the table."""
        lines = [line.split(cells.separator) for line in cells.separator.join(cells).splitlines()]
        full = [len(line) == self.layout.width > 1 for line in lines]
        if len(lines) > 2 and all(full):
            return True
        quoted = next((i for i, cell in enumerate(cells) if "\n" in cell or "\r" in cell), 0)
        for number, line in enumerate(lines):
            # The cells that came from inside the quotes, in columns other than theirs.
            inside = [*range(quoted if number else 0)]
            inside += range(quoted + 1, len(line)) if number < len(lines) - 1 else ()
            if full[number] and inside and all(self._fits(i, line[i]) for i in inside):
                return True
        return False

    def _fits(self, column: int, cell: str) -> bool:
        seen = self._columns[column]
        return cell.strip() in seen or any(
            seen and all(map(shape, [cell, *seen])) for shape in _SHAPES
        )

    @cached_property
    def _columns(self) -> list[set[str]]:
        rows = [cells for _, cells in self.sample[self.layout.start :]]
        return [{row[i] for row in rows if i < len(row)} - {""} for i in range(self.layout.width)]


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
        if layout.start > 1:
            note(name, "left out the rows above the header")
        return Table(name, layout, sample, rest)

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

    sheets = {}
    for sheet in xlsx.sheets(file):
        if sheet.hidden:
            note(f"{file.name}[{sheet.title}]", "left out a hidden sheet")
        elif sample := list(islice(sheet.rows, SAMPLE_ROWS)):
            sheets[sheet.title] = sample, sheet.rows
    chosen = _in_partition(list(sheets), partition)
    chosen = [title for title in chosen if has_header(sheets[title][0])] or chosen
    for title, (sample, rest) in sheets.items():
        name = f"{file.name}[{title}]" if len(sheets) > 1 else file.name
        if title in chosen:
            yield table(name, sample, rest)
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
