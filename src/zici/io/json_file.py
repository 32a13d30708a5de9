"""JSON decoded into typed rows, each with the line that it starts on."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from zici.errors import DataError
from zici.io.source import Source

T = TypeVar("T")

_ARRAY = re.compile(r"\s*\[")
_OBJECT_LINES = re.compile(r"\s*\{[^\n]*\},?[ \t]*\n\s*\{")


class JsonDocument:
    """A file that is one JSON value. Decode its rows as `Raw`, then pass them to `rows`."""

    def __init__(self, file: Source) -> None:
        self._name = file.name
        self._content = file.text.encode()
        self._offset = 0
        self._line = 1

    def decode(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self._content, type=shape, strict=False)
        except (msgspec.DecodeError, RecursionError) as error:
            at = re.search(r"\(byte (\d+)\)", str(error))
            end = (
                int(at[1])
                if at
                else len(self._content.rstrip())
                if "truncated" in str(error)
                else 0
            )
            raise _refusal(f"{self._name}:{self._content.count(10, 0, end) + 1}", error) from error

    def rows(self, raws: Iterable[Raw], shape: type[T]) -> Iterator[tuple[str, T]]:
        for raw in raws:
            place = self._place_of(bytes(raw))
            try:
                yield place, msgspec.json.decode(raw, type=shape, strict=False)
            except (msgspec.DecodeError, RecursionError) as error:
                raise _refusal(place, error) from error

    def _place_of(self, row: bytes) -> str:
        # Rows come in file order, but for a jump back at the start of a section.
        if (start := self._content.find(row, self._offset)) < 0:
            self._offset, self._line, start = 0, 1, self._content.find(row)
        line = self._line + self._content.count(10, self._offset, start)
        self._offset, self._line = start + len(row), line + row.count(10)
        return f"{self._name}:{line}"


def holds_rows(file: Source) -> bool:
    """Whether a file is an array or has a value a line, rather than being one object."""
    return file.suffix in (".jsonl", ".ndjson") or bool(
        _ARRAY.match(file.text) or _OBJECT_LINES.match(file.text)
    )


def rows(file: Source, shape: type[T]) -> Iterator[tuple[str, T]]:
    """The items of an array, or the lines of JSON Lines, each after its place."""
    if _ARRAY.match(file.text):
        document = JsonDocument(file)
        return document.rows(document.decode(list[Raw]), shape)
    return _decoded_lines(file.lines(), shape)


def first_rows(file: Source) -> list[Any]:
    """A sample to tell the format by. The reader reports any line that is not JSON."""
    if _ARRAY.match(file.text):
        return [row for _, row in islice(rows(file, object), 100)]
    sample = []
    for line in file.first_lines():
        try:
            sample.append(msgspec.json.decode(line))
        except (msgspec.DecodeError, RecursionError):
            break
    return sample


def _decoded_lines(lines: Iterable[tuple[str, str]], shape: type[T]) -> Iterator[tuple[str, T]]:
    decode = msgspec.json.Decoder(shape, strict=False).decode
    for place, line in lines:
        if line and not line.isspace():
            try:
                yield place, decode(line)
            except (msgspec.DecodeError, RecursionError) as error:
                raise _refusal(place, error) from error


def _refusal(place: str, error: Exception) -> DataError:
    if isinstance(error, RecursionError):
        return DataError(f"{place}: the JSON is nested too deeply")
    cause = str(error).replace("Input data was truncated", "JSON is malformed: it ends too soon")
    return DataError(f"{place}: {cause}")
