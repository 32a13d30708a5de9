"""Inputs with a row a line: plain texts, and JSON Lines."""

import codecs
import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from zici.bulk.rows import Chunk, Columns, Row, find_text_column
from zici.errors import DataError, SettingError
from zici.io.delimited import MAX_COLUMNS
from zici.io.files import MAX_LINE_LENGTH, check_encoding

MAX_DEPTH = 256
"""Of a JSON row. Python reads some that are too deep for it to write again."""
_BLOCK_BYTES = 1 << 18
_has_undecoded_bytes = re.compile("[\ud800-\udfff]").search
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
            if len(line) > MAX_LINE_LENGTH:
                problem = f"the line is over the limit of {MAX_LINE_LENGTH:,} characters"
                rows.append(Row(number, {}, problem))
            elif _has_undecoded_bytes(line):
                problem = f"not valid {self.encoding}; name any other encoding with --encoding"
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
    path: Path | None
    """None for standard input."""
    encoding: str

    @property
    def name(self) -> str:
        return str(self.path or "<stdin>")

    def chunks(self, size: int) -> Iterator[LineChunk]:
        first = 1
        for lines, before, after in self._blocks():
            for start in range(0, len(lines), size):
                part = lines[start : start + size]
                progress = before + (after - before) * (start + len(part)) / len(lines)
                yield LineChunk(self.name, "text", progress, first + start, part, self.encoding)
            first += len(lines)

    def columns(self) -> Columns:
        return {"text": str}

    def _blocks(self) -> Iterator[tuple[list[str], float, float]]:
        """The lines that each read completes, and the progress before and after it."""
        check_encoding(self.encoding)
        try:
            # Undecoded bytes become surrogates, so they spoil their own line and no other.
            characters = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
            decode = io.IncrementalNewlineDecoder(characters, translate=True).decode
            stream: Any = self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)
            with stream as file:
                total = self.path.stat().st_size if self.path else 0
                unfinished, progress = "", 0.0
                while block := file.read1(_BLOCK_BYTES):
                    lines = decode(block).split("\n")
                    # The rest of a line that is already too long is not kept.
                    too_long = len(unfinished) > MAX_LINE_LENGTH
                    lines[0] = unfinished if too_long else unfinished + lines[0]
                    unfinished, before = lines.pop(), progress
                    progress += len(block) / total if total else 0
                    yield _without_marks(lines), before, progress
                if last := (unfinished + decode(b"", final=True)).removeprefix("\ufeff"):
                    yield [last.removesuffix("\n")], progress, progress
        except OSError as error:
            raise DataError(f"{self.name}: {error.strerror}") from error
        except UnicodeError as error:
            raise DataError(f"{self.name}: not valid {self.encoding}; see --encoding") from error


def _without_marks(lines: list[str]) -> list[str]:
    """Files that were joined have a byte order mark at the start of any line."""
    return [line.removeprefix("\ufeff") for line in lines]


@dataclass
class JsonLines(TextLines):
    text_column: str | None

    def chunks(self, size: int) -> Iterator[LineChunk]:
        column = None
        for chunk in super().chunks(size):
            chunk.is_json = True
            if chunk.first == 1 and chunk.lines[0].lstrip().startswith("["):
                raise DataError(f"{self.name}:1: a JSON array; write an object a line instead")
            if column is None:  # Once, so that a row with no text never gives another key's.
                keys = dict.fromkeys(key for row in chunk.rows() for key in row.fields)
                column = find_text_column(list(keys), self.text_column)
            chunk.text_column = column or self.text_column or "text"
            yield chunk

    def columns(self) -> Columns:
        if not self.path or (self.path.exists() and not self.path.is_file()):
            raise SettingError(f"{self.name}: JSON Lines become a table only from a saved file")
        kinds: dict[str, set[type]] = defaultdict(set)
        for chunk in self.chunks(1024):
            for row in chunk.rows():
                for key, value in row.fields.items():
                    kinds[key].add(_kind(value))
            if len(kinds) > MAX_COLUMNS:
                raise DataError(f"{self.name}: over {MAX_COLUMNS:,} keys, too many for a table")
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
