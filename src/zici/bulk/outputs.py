"""Output formats. A worker encodes a chunk, and one process writes the chunks in order."""

import codecs
import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, BinaryIO, Protocol

import msgspec
import numpy as np

from zici.bulk.rows import Chunk, Row
from zici.bulk.tasks import Result
from zici.io.delimited import guarded

Write = Callable[[Any], object]

_is_number = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?").fullmatch
_NESTED = list, dict, np.ndarray
_NOT_ASCII = re.compile("[^\0-\x7f]+")
# Some tools end a line at these too. Searching is quick only for a fixed first byte.
_LINE_ENDS = re.compile(b"\xc2\x85"), re.compile(b"\xe2\x80[\xa8\xa9]")


class Output(Protocol):
    def encode(self, chunk: Chunk, rows: list[Row], results: list[Result]) -> Any: ...

    def writing(self, file: BinaryIO) -> AbstractContextManager[Write]:
        """Gives the call that writes what `encode` returned."""


def free_prefix(names: Collection[str], taken: Collection[str]) -> str:
    """What to put before every name of a result, so that none is the input's.

    All of them get it: a gold `intent` beside predicted `slots` would pass for labelled data.
    """
    prefix, attempt = "", 0
    while any(prefix + name in taken for name in names):
        attempt += 1
        prefix = "predicted_" if attempt == 1 else f"predicted{attempt}_"
    return prefix


@lru_cache(maxsize=16)
def _free_names(names: tuple[str, ...], taken: tuple[str, ...]) -> list[str]:
    prefix = free_prefix(names, set(taken))
    return [prefix + name for name in names]


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else str(value)


_encoder = msgspec.json.Encoder(enc_hook=_plain)


def json_text(value: Any) -> str:
    return _encoder.encode(value).decode()


@dataclass(frozen=True)
class JsonOutput:
    ascii_only: bool = False
    """For a console that is not UTF-8: escapes keep every character intact."""

    def encode(self, chunk: Chunk, rows: list[Row], results: list[Result]) -> bytes:
        column, merged = chunk.text_column, []
        for row, result in zip(rows, results, strict=True):
            fields = row.fields
            if column != "text" or column not in fields:
                result = {"text": fields.get(column)} | result
            if not fields.keys().isdisjoint(result):
                names = _free_names(tuple(result), tuple(fields))
                result = dict(zip(names, result.values(), strict=True))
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
class CsvOutput:
    carried: list[str]
    added: list[str]
    separator: str

    def encode(self, chunk: Chunk, rows: list[Row], results: list[Result]) -> bytes:
        carried = [[row.fields.get(name) for row in rows] for name in self.carried]
        added = [[result.get(name) for result in results] for name in self.added]
        return self._lines(carried + added)

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        prefix = free_prefix(self.added, self.carried)
        header = self.carried + [prefix + name for name in self.added]
        # Excel needs the mark.
        file.write(codecs.BOM_UTF8 + self._lines([[name] for name in header]))
        yield file.write

    def _lines(self, columns: list[list[Any]]) -> bytes:
        # Not csv.writer, which takes a character at a time: JSON cells are long.
        lines = map(self.separator.encode().join, zip(*map(_cells, columns), strict=True))
        return b"\r\n".join([*lines, b""])


def _cells(column: list[Any]) -> list[bytes]:
    if set(map(type, column)) != {list}:
        return list(map(_cell, column))
    lines = _encoder.encode_lines(column).replace(b'"', b'""').split(b"\n")
    return [b'"%b"' % line for line in lines[:-1]]


def _cell(value: Any) -> bytes:
    if value is None:
        return b""
    if type(value) in (int, float, bool):
        return str(value).encode()
    if type(value) is not str and isinstance(value, _NESTED):
        content = _encoder.encode(value)
    else:
        text = value if type(value) is str else str(msgspec.to_builtins(value, enc_hook=_plain))
        content = (text if _is_number(text) else guarded(text)).encode()
    return b'"%b"' % content.replace(b'"', b'""')


@dataclass(frozen=True)
class NpyOutput:
    width: int

    def encode(self, chunk: Chunk, rows: list[Row], results: list[Result]) -> bytes:
        vectors = np.array([result["vector"] for result in results], "<f4")
        vectors[[row.problem is not None for row in rows]] = np.nan
        return vectors.tobytes()

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        # NumPy pads a header so that it keeps its size whatever the number of rows.
        self._write_header(file, 0)
        start = file.tell()
        yield file.write
        count = (file.tell() - start) // (4 * self.width)
        file.seek(0)
        self._write_header(file, count)

    def _write_header(self, file: BinaryIO, count: int) -> None:
        header = {"descr": "<f4", "fortran_order": False, "shape": (count, self.width)}
        np.lib.format.write_array_header_1_0(file, header)
