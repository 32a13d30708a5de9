"""The rows of a CSV or TSV file or of a workbook's sheets, for training and for parsing alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from zici.errors import DataError
from zici.formats.reading import PARTITIONS
from zici.formats.table import headers
from zici.formats.table.layout import SAMPLE_ROWS, Layout, find_layout, header_row
from zici.io import delimited
from zici.io.delimited import ERROR_CELL, BadCells, Row
from zici.io.source import Source


@dataclass
class Table:
    """A file or sheet."""

    name: str
    layout: Layout
    rows: Iterator[Row]

    def __iter__(self) -> Iterator[Row]:
        """Once and lazily: the rows under the header, at full width. Some may be `BadCells`."""
        layout, width, bad_line = self.layout, self.layout.width, 0
        for line, cells in islice(self.rows, layout.start, None):
            count, problem = len(cells), None
            if count < width:
                cells += [""] * (width - count)
            if bad_line and count < width:
                problem = (
                    f"the row is short, and may be the rest of the bad cell on line {bad_line}"
                )
            elif bad_line := line if type(cells) is BadCells else 0:
                pass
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
