"""Inputs with a row of cells: CSV, TSV and xlsx."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from zici.bulk.rows import Chunk, Columns, Row
from zici.formats.table.examples import Table, tables
from zici.formats.table.layout import Layout
from zici.io import delimited
from zici.io.source import Source

_CHUNK_CELLS = 1 << 18


@dataclass
class CellChunk(Chunk):
    names: list[str]
    cells: list[delimited.Row]

    def rows(self) -> list[Row]:
        rows, width = [], len(self.names)
        for line, cells in self.cells:
            row = Row(line, dict(zip(self.names, cells + [""] * width, strict=False)))
            if isinstance(cells, delimited.BadCells):
                row.problem = cells.problem
            elif any(cells[width:]):
                row.problem = (
                    f"the row has {len(cells)} cells, and the table has {width} columns; "
                    "quote a text that holds the separator"
                )
            elif row.fields[self.text_column] == delimited.ERROR_CELL:
                row.problem = "the text is a formula's error, such as #N/A"
            rows.append(row)
        return rows


@dataclass
class Tables:
    file: Source
    format: str
    text_column: str | None
    notes: list[str]
    """Gains a line for each sheet that is left out."""

    def chunks(self, size: int) -> Iterator[Chunk]:
        progress = 0.0
        for table in self._tables():
            layout, names = table.layout, _names(table.layout)
            # Iterating over the table itself would end at the first bad row.
            rows = _with_fragments_marked((r for r in table.rows if r[1] != layout.header), names)
            while cells := list(islice(rows, min(size, _CHUNK_CELLS // len(names)))):
                if self.format != "xlsx":
                    content = "\n".join(",".join(row) for _, row in cells)
                    progress += len(content.encode(self.file.encoding, "replace")) / self._bytes
                yield CellChunk(table.name, names[layout.text], min(progress, 1), names, cells)

    def columns(self) -> Columns:
        return {name: str for table in self._tables() for name in _names(table.layout)}

    @property
    def _bytes(self) -> int:
        return self.file.path.stat().st_size

    def _tables(self) -> Iterator[Table]:
        def note(place: str, what: str) -> None:
            self.notes.append(f"{place}: {what}")

        self.notes.clear()
        return tables(self.file, self.format, self.text_column, None, labelled=False, note=note)


def _with_fragments_marked(
    rows: Iterator[delimited.Row], names: list[str]
) -> Iterator[delimited.Row]:
    """A short row just after a bad one may be more of its cell, and so no row at all."""
    bad_line = 0
    for line, cells in rows:
        if bad_line and len(cells) < len(names):
            problem = f"the row is short, and may be the rest of the bad cell on line {bad_line}"
            cells = delimited.BadCells(cells, problem)
        else:
            bad_line = line if isinstance(cells, delimited.BadCells) else 0
        yield line, cells


def _names(layout: Layout) -> list[str]:
    """A different name for each column, whether its header is blank, repeated or missing."""
    header = layout.header or ["text" if i == layout.text else "" for i in range(layout.width)]
    names: dict[str, None] = {}
    given_names = set(header)
    for number, given in enumerate(header, 1):
        name = given or f"column_{number}"
        while name in names or (name != given and name in given_names):
            name += f"_{number}"
        names[name] = None
    return list(names)
