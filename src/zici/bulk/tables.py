"""Inputs with a row of cells: CSV, TSV and xlsx."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from zici.bulk.rows import Chunk, Columns, Row
from zici.formats.table.layout import Layout
from zici.formats.table.rows import Table, tables
from zici.io import delimited
from zici.io.source import Source

_CHUNK_CELLS = 1 << 18


@dataclass
class CellChunk(Chunk):
    names: list[str]
    cells: list[delimited.Row]

    def rows(self) -> list[Row]:
        return [
            Row(line, dict(zip(self.names, cells, strict=False)), getattr(cells, "problem", None))
            for line, cells in self.cells
        ]


@dataclass
class Tables:
    file: Source
    format: str
    text_column: str | None
    notes: list[str]
    """Gains a line for each sheet that is left out."""

    def chunks(self, size: int) -> Iterator[Chunk]:
        for table in self._tables():
            rows, names = iter(table), _names(table.layout)
            while cells := list(islice(rows, min(size, _CHUNK_CELLS // len(names)))):
                progress = self.file.progress(cells[-1][0])
                yield CellChunk(table.name, names[table.layout.text], progress, names, cells)

    def columns(self) -> Columns:
        return {name: str for table in self._tables() for name in _names(table.layout)}

    def _tables(self) -> Iterator[Table]:
        def note(place: str, what: str) -> None:
            self.notes.append(f"{place}: {what}")

        self.notes.clear()
        return tables(self.file, self.format, self.text_column, None, labelled=False, note=note)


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
