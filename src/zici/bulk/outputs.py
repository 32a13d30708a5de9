"""Output formats. A worker encodes a chunk, and one process writes the chunks in order."""

import codecs
import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, count
from typing import Any, BinaryIO, Protocol

import msgspec
import numpy as np

from zici.bulk.rows import Chunk, Row
from zici.bulk.tasks import Results
from zici.io.delimited import FORMULA, guarded

Write = Callable[[Any], object]

_NEGATIVE = r"-[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?"
_is_number = re.compile(_NEGATIVE).fullmatch
_FORMULA_CELL = re.compile(f"\0(?={FORMULA})(?!{_NEGATIVE}\0)")
_SPARSE = "reason", "error"
_NULL = type(None)
_NESTED = list, dict, np.ndarray
_NOT_ASCII = re.compile("[^\0-\x7f]+")
# Some tools end a line at these too. Searching is quick only for a fixed first byte.
_LINE_ENDS = re.compile(b"\xc2\x85"), re.compile(b"\xe2\x80[\xa8\xa9]")


class Output(Protocol):
    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> Any: ...

    def writing(self, file: BinaryIO) -> AbstractContextManager[Write]:
        """Gives the call that writes what `encode` returned."""


@lru_cache(maxsize=16)
def free_names(names: tuple[str, ...], taken: tuple[str, ...]) -> list[str]:
    """The names of a result, with a prefix if one of them is the input's.

    All of them get it: a gold `intent` beside predicted `slots` would pass for labelled data.
    But many tables have a `reason` of their own, which renames only ours.
    """

    def prefix(names: Collection[str], first: str) -> str:
        later = (f"predicted{attempt}_" for attempt in count(2))
        prefixes = chain([first, "predicted_"], later)
        return next(p for p in prefixes if not any(p + name in taken for name in names))

    common = prefix(set(names) - {"reason"}, "")
    return [(prefix([name], common) if name == "reason" else common) + name for name in names]


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else str(value)


_encoder = msgspec.json.Encoder(enc_hook=_plain)


def json_text(value: Any) -> str:
    return _encoder.encode(value).decode()


@dataclass(frozen=True)
class JsonOutput:
    ascii_only: bool = False
    """For a console that is not UTF-8: escapes keep every character intact."""

    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> bytes:
        column, merged = chunk.text_column, []
        added: list[dict[str, Any]] = [
            {} if column == "text" and column in row.fields else {"text": row.fields.get(column)}
            for row in rows
        ]
        for name, values in results.items():  # A column at a time is quicker than a row.
            pairs = zip(added, values, strict=True)
            for result, value in compress(pairs, values) if name in _SPARSE else pairs:
                result[name] = value
        for row, result in zip(rows, added, strict=True):
            fields = row.fields
            if not result.keys().isdisjoint(fields):
                free = free_names(tuple(result), tuple(fields))
                result = dict(zip(free, result.values(), strict=True))
            merged.append(fields | result)
        content = _encoder.encode_lines(merged)
        if self.ascii_only:
            return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], content.decode()).encode()
        for ends in _LINE_ENDS:
            if ends.pattern[:1] in content:
                content = ends.sub(lambda end: b"\\u%04x" % ord(end[0].decode()), content)
        return content

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        def write(content: bytes) -> None:
            file.write(content)
            file.flush()

        yield write


@dataclass(frozen=True)
class _TableOutput:
    carried: list[str]
    added: list[str]

    @property
    def header(self) -> list[str]:
        return self.carried + free_names(tuple(self.added), tuple(self.carried))

    def columns(self, rows: list[Row], results: Results) -> list[list[Any]]:
        carried = [[row.fields.get(name) for row in rows] for name in self.carried]
        return carried + [results[name] for name in self.added]


class XlsxOutput(_TableOutput):
    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> list[tuple[Any, ...]]:
        return list(zip(*(map(_excel_cell, c) for c in self.columns(rows, results)), strict=True))

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        from zici.io import xlsx

        with xlsx.writing(file) as add:
            add(self.header)
            yield lambda rows: [add(cells) for cells in rows]


def _excel_cell(value: Any) -> Any:
    """Excel keeps 15 digits of a number, so a longer one, such as an order's, is text."""
    is_number = type(value) in (int, float, bool) and abs(value) < 1e15
    return value if value is None or is_number else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, _NESTED):
        return json_text(value)
    return value if type(value) is str else str(msgspec.to_builtins(value, enc_hook=_plain))


@dataclass(frozen=True)
class CsvOutput(_TableOutput):
    separator: str

    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> bytes:
        return self._lines(self.columns(rows, results))

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        # Excel needs the mark.
        file.write(codecs.BOM_UTF8 + self._lines([[name] for name in self.header]))
        yield file.write

    def _lines(self, columns: list[list[Any]]) -> bytes:
        # Not csv.writer, which takes a character at a time: JSON cells are long.
        forms, cells = zip(*map(_cells, columns), strict=True)
        line = self.separator.encode().join(forms) + b"\r\n"
        return b"".join(map(line.__mod__, zip(*cells, strict=True)))


def _cells(column: list[Any]) -> tuple[bytes, list[bytes]]:
    """The form of a column's cells, and what goes in it. All at once where that can be done."""
    kinds = set(map(type, column))
    if kinds == {_NULL}:
        return b"%b", [b""] * len(column)
    if kinds <= {int, float}:
        return b"%b", ",".join(map(repr, column)).encode().split(b",")
    if kinds == {list}:
        return b'"%b"', _encoder.encode_lines(column).replace(b'"', b'""').splitlines()
    if kinds <= {str, _NULL}:
        text = "\0".join(["", *[cell or "" for cell in column], ""])
        cells = _FORMULA_CELL.sub("\0'", text)[1:-1].encode().replace(b'"', b'""').split(b"\0")
        if len(cells) == len(column):  # Or one of them had a NUL of its own.
            return b'"%b"', cells
    return b"%b", list(map(_cell, column))


def _cell(value: Any) -> bytes:
    if value is None:
        return b""
    if type(value) in (int, float, bool):
        return str(value).encode()
    text = _text(value)
    return b'"%b"' % (text if _is_number(text) else guarded(text)).encode().replace(b'"', b'""')


@dataclass(frozen=True)
class NpyOutput:
    width: int

    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> bytes:
        vectors = np.array(results["vector"], "<f4")
        vectors[[row.problem is not None for row in rows]] = np.nan
        return vectors.tobytes()

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        # NumPy pads a header so that it keeps its size whatever the number of rows.
        self._write_header(file, 0)
        start = file.tell()
        yield file.write
        n_rows = (file.tell() - start) // (4 * self.width)
        file.seek(0)
        self._write_header(file, n_rows)

    def _write_header(self, file: BinaryIO, n_rows: int) -> None:
        header = {"descr": "<f4", "fortran_order": False, "shape": (n_rows, self.width)}
        np.lib.format.write_array_header_1_0(file, header)
