"""Input rows, and the chunks that they travel in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec import Struct

from zici.formats import headers

Columns = dict[str, type]
"""A column's name to what it holds: `str`, `int`, `float`, `bool`, or else `object`."""


class Row(Struct, gc=False):
    number: int
    """The line that it starts on, or in Parquet its place from 1."""
    fields: dict[str, Any]
    problem: str | None = None


@dataclass
class Chunk:
    """Rows as they were read. A worker does the costly part, turning them into `Row`s."""

    name: str
    text_column: str
    progress: float
    """The share of the input that has been read, or 0 if its size is unknown."""

    def rows(self) -> list[Row]:
        raise NotImplementedError


class Input(Protocol):
    def chunks(self, size: int) -> Iterator[Chunk]:
        """Of at most `size` rows. None waits for more input than has arrived."""

    def columns(self) -> Columns:
        """Those of every row. Only an output that is a table needs them."""


def find_text_column(names: Sequence[str], named: str | None) -> str | None:
    found = headers.find(names, named or "text", ()) or headers.find(names, named, headers.TEXT)
    if not found and (index := headers.numbered(named, len(names))) is not None:
        return names[index]
    return names[found[0]] if len(found) == 1 else None
