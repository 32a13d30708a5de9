"""Parquet in and out, and results as Arrow columns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, chain
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from zici.bulk.contexts import COLUMNS
from zici.bulk.outputs import Write, free_names, json_text
from zici.bulk.rows import Chunk, Columns, Input, Row, find_text_column
from zici.bulk.tasks import Results
from zici.errors import DataError, needs_extra
from zici.io.files import one_line

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_ROW_GROUP_BYTES = 16 << 20
_TEXT, _FRACTION = pa.string(), pa.float64()
_SPAN = {"start": pa.int32(), "end": pa.int32(), "text": _TEXT}
_SLOT = {"name": _TEXT, **_SPAN, "value": _TEXT, "confidence": _FRACTION}
_SLOT |= dict.fromkeys(["role", "group", "resolved"], _TEXT) | {"repaired": pa.bool_()}
_PREDICTION = {
    "intent": _TEXT,
    "confidence": _FRACTION,
    "slots": pa.list_(pa.struct(_SLOT)),
    "ranking": pa.list_(pa.struct({"intent": _TEXT, "confidence": _FRACTION})),
    "reason": _TEXT,
}
_RESULT = _PREDICTION | {
    "labels": pa.list_(_TEXT),
    "commands": pa.list_(pa.struct(_SPAN | _PREDICTION)),
    "explanation": pa.list_(pa.struct(_SPAN | {"weight": _FRACTION})),
    "vector": pa.list_(pa.float32()),
    "error": _TEXT,
}
_CARRIED = {str: _TEXT, int: pa.int64(), float: _FRACTION, bool: pa.bool_(), object: _TEXT}


@dataclass
class ArrowChunk(Chunk):
    first: int
    table: Any
    whole_rows: bool
    """Whether other columns are wanted as Python values. Arrow output takes them as they are."""

    def rows(self) -> list[Row]:
        table = self.table
        if not self.whole_rows:
            table = table.select(
                list({self.text_column, "words", *COLUMNS} & set(table.column_names))
            )
        try:
            return [Row(number, row) for number, row in enumerate(table.to_pylist(), self.first)]
        except UnicodeError as error:
            raise DataError(f"{self.name}: damaged: a string is not valid UTF-8") from error
        except (ValueError, OverflowError, LookupError) as error:
            cause = one_line(error)
            raise DataError(f"{self.name}: a value can only go to Parquet: {cause}") from error


def chunk_of_batch(batch: Any, text_column: str | None) -> ArrowChunk:
    table = pa.table(batch)
    column = _text_column("the batch", table.column_names, text_column)
    return ArrowChunk("the batch", column, 0, 1, table, whole_rows=False)


def _text_column(name: str, names: list[str], named: str | None) -> str:
    if len(set(names)) < len(names):
        raise DataError(f"{name}: two columns have the same name")
    column = names[0] if len(names) == 1 and not named else find_text_column(names, named)
    if column is None:
        cause = f"there is no column {named!r}" if named else "cannot tell which column is the text"
        choices = one_line(", ".join(names))
        raise DataError(f"{name}: {cause}; name the text with --text-column: {choices}")
    return column


@dataclass
class ParquetInput:
    path: Path
    text_column: str | None
    whole_rows: bool

    def chunks(self, size: int) -> Iterator[Chunk]:
        name, first = str(self.path), 1
        with self._opened() as file:
            column = _text_column(name, file.schema_arrow.names, self.text_column)
            for batch in file.iter_batches(size, use_threads=False):
                progress = (first - 1 + len(batch)) / file.metadata.num_rows
                table = pa.Table.from_batches([batch])
                yield ArrowChunk(name, column, progress, first, table, self.whole_rows)
                first += len(batch)

    def columns(self) -> Columns:
        return dict.fromkeys(self.schema().names, object)

    def schema(self) -> Any:
        with self._opened() as file:
            return file.schema_arrow

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            with self.path.open("rb") as stream:
                # With no buffer size, a whole row group is read at once.
                yield pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        except (OSError, UnicodeError, pa.ArrowException) as error:
            cause = getattr(error, "strerror", None) or f"damaged, or not Parquet: {error}"
            raise DataError(f"{self.path}: {one_line(cause.strip())}") from error


def with_results(table: Any, results: Results) -> Any:
    for name, free in zip(
        results, free_names(tuple(results), tuple(table.column_names)), strict=True
    ):
        table = table.append_column(free, _array(name, results[name], _RESULT[name]))
    return table


def _array(name: str, values: list[Any], type: Any) -> Any:
    """Built from flat columns, as Arrow is slow to convert nested Python objects."""
    if name == "resolved":  # A number, a time and an interval share no Arrow type.
        values = _as_json(values)
    elif pa.types.is_struct(type):
        fields = [_array(f.name, list(map(attrgetter(f.name), values)), f.type) for f in type]
        return pa.StructArray.from_arrays(fields, fields=list(type))
    elif pa.types.is_list(type):
        if name == "vector":
            numbers = np.array(values, np.float32)
            items = _from_buffers(type.value_type, numbers.size, None, numbers)
        else:
            items = _array("", list(chain.from_iterable(values)), type.value_type)
        offsets = _from_buffers(pa.int32(), len(values) + 1, None, _offsets(values))
        return pa.ListArray.from_arrays(offsets, items)
    return _flat_array(values, type)


def _as_json(values: list[Any]) -> list[str | None]:
    return [None if value is None else json_text(value) for value in values]


def _flat_array(values: list[Any], type: Any) -> Any:
    """Not `pa.array`: that imports any installed pandas, which doubles each process's start-up."""
    if (n_missing := values.count(None)) == len(values):
        return pa.nulls(n_missing, type)
    present = None
    if n_missing:
        present, blank = _bits([value is not None for value in values]), "" if type == _TEXT else 0
        values = [blank if value is None else value for value in values]
    if type == _TEXT:
        encoded = list(map(str.encode, values))
        return _from_buffers(type, len(values), present, _offsets(encoded), b"".join(encoded))
    content = _bits(values) if type == pa.bool_() else np.array(values, str(type))
    return _from_buffers(type, len(values), present, content)


def _from_buffers(type: Any, length: int, *buffers: Any) -> Any:
    return pa.Array.from_buffers(
        type, length, [b if b is None else pa.py_buffer(b) for b in buffers]
    )


def _offsets(items: list[Any]) -> np.ndarray:
    return np.fromiter(accumulate(map(len, items), initial=0), np.int32)


def _bits(flags: list[Any]) -> np.ndarray:
    return np.packbits(flags, bitorder="little")


class ParquetOutput:
    def __init__(self, source: Input, added: list[str]) -> None:
        self._added, self._columns = added, source.columns()
        if isinstance(source, ParquetInput):
            self._carried = source.schema()
        else:
            self._carried = pa.schema({name: _CARRIED[k] for name, k in self._columns.items()})

    def encode(self, chunk: Chunk, rows: list[Row], results: Results) -> Any:
        if isinstance(chunk, ArrowChunk):
            return with_results(chunk.table, results)
        arrays = []
        for name, kind in self._columns.items():
            values = [row.fields.get(name) for row in rows]
            arrays.append(
                _flat_array(_as_json(values) if kind is object else values, _CARRIED[kind])
            )
        return with_results(pa.Table.from_arrays(arrays, schema=self._carried), results)

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Write]:
        no_rows = pa.Table.from_batches([], self._carried)
        schema = with_results(no_rows, {name: [] for name in self._added}).schema
        waiting: list[Any] = []

        def flush() -> None:
            if waiting:
                writer.write_table(pa.concat_tables(waiting))
                waiting.clear()

        def write(table: Any) -> None:
            waiting.append(table)
            if sum(part.get_total_buffer_size() for part in waiting) > _ROW_GROUP_BYTES:
                flush()

        with pq.ParquetWriter(file, schema) as writer:
            yield write
            flush()
