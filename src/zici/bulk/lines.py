"""Inputs with a row a line: plain texts, and JSON Lines."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from zici.bulk.rows import Chunk, Columns, Row, find_text_column
from zici.errors import DataError, SettingError
from zici.io.delimited import MAX_COLUMNS
from zici.io.lines import line_blocks, line_problem
from zici.io.source import Source

MAX_DEPTH = 256
"""Of a JSON row. Python reads some that are too deep for it to write again."""
_decode_object = msgspec.json.Decoder(dict[str, Any]).decode


@dataclass
class LineChunk(Chunk):
    first: int
    lines: list[str]
    encoding: str
    is_json: bool = False

    def rows(self) -> list[Row]:
        rows = []
        for number, line in enumerate(self.lines, self.first):
            if problem := line_problem(line, self.encoding):
                rows.append(Row(number, {}, problem))
            elif not self.is_json:
                rows.append(Row(number, {"text": line}))
            elif line and not line.isspace():
                rows.append(_json_row(number, line))
        return rows


def _json_row(number: int, line: str) -> Row:
    try:
        fields = _decode_object(line)
    except (msgspec.DecodeError, RecursionError) as error:
        return Row(number, {}, f"not a JSON object ({error})")
    if len(line) > 2 * MAX_DEPTH and _is_too_deep(line, fields):
        return Row(number, {}, f"the row nests past the limit of {MAX_DEPTH} levels")
    return Row(number, fields)


def _is_too_deep(line: str, fields: dict[str, Any]) -> bool:
    if line.count("[") + line.count("{") <= MAX_DEPTH:
        return False
    level: list[Any] = [fields]
    for _ in range(MAX_DEPTH):
        inside = (item for one in level for item in (one.values() if type(one) is dict else one))
        if not (level := [item for item in inside if isinstance(item, list | dict)]):
            return False
    return True


@dataclass
class Arguments:
    texts: list[str]

    def chunks(self, size: int) -> Iterator[Chunk]:
        for start in range(0, len(self.texts), size):
            texts = self.texts[start : start + size]
            progress = (start + len(texts)) / len(self.texts)
            yield LineChunk("<arguments>", "text", progress, start + 1, texts, "text")

    def columns(self) -> Columns:
        return {"text": str}


@dataclass
class TextLines:
    file: Source

    def chunks(self, size: int) -> Iterator[LineChunk]:
        file, first = self.file, 1
        for block in line_blocks(file):
            for start in range(0, len(block), size):
                lines = [line.rstrip("\r\n") for line in block[start : start + size]]
                progress = file.progress(first + len(lines) - 1)
                yield LineChunk(file.name, "text", progress, first, lines, file.encoding)
                first += len(lines)

    def columns(self) -> Columns:
        return {"text": str}


@dataclass
class JsonLines(TextLines):
    text_column: str | None

    def chunks(self, size: int) -> Iterator[LineChunk]:
        column = None
        for chunk in super().chunks(size):
            chunk.is_json = True
            if chunk.first == 1 and chunk.lines[0].lstrip().startswith("["):
                raise DataError(f"{self.file.name}:1: a JSON array; write an object a line instead")
            if column is None:  # Once, so that a row with no text never gives another key's.
                keys = dict.fromkeys(key for row in chunk.rows() for key in row.fields)
                column = find_text_column(list(keys), self.text_column)
            chunk.text_column = column or self.text_column or "text"
            yield chunk

    def columns(self) -> Columns:
        if self.file.is_stream:
            raise SettingError(
                f"{self.file.name}: JSON Lines become a table only from a saved file"
            )
        kinds: dict[str, set[type]] = defaultdict(set)
        for chunk in self.chunks(1024):
            for row in chunk.rows():
                for key, value in row.fields.items():
                    kinds[key].add(_kind(value))
            if len(kinds) > MAX_COLUMNS:
                raise DataError(
                    f"{self.file.name}: over {MAX_COLUMNS:,} keys, too many for a table"
                )
        columns = {key: _common(found - {type(None)}) for key, found in kinds.items()}
        return columns or {"text": str}  # A table with no columns could hold no bad rows.


class _Long(int):
    """A whole number that a float would round."""


def _kind(value: Any) -> type:
    if type(value) is int and abs(value) > 1 << 53:
        return _Long if abs(value) < 1 << 63 else object
    return type(value)


def _common(kinds: set[type]) -> type:
    for common, members in (str, {str}), (bool, {bool}), (int, {int, _Long}), (float, {int, float}):
        if kinds <= members:
            return common
    return object
