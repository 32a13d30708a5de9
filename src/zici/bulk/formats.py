"""Choosing how to read the input and write the output."""

import codecs
import sys
from pathlib import Path

from zici.bulk.lines import JsonLines, TextLines
from zici.bulk.outputs import CsvOutput, JsonOutput, NpyOutput, Output, XlsxOutput
from zici.bulk.rows import Input
from zici.bulk.tables import Tables
from zici.bulk.tasks import Embed, Task
from zici.errors import SettingError
from zici.io.source import STDIN, Source
from zici.runtime.model import Model

INPUT_FORMATS = "txt", "jsonl", "csv", "tsv", "xlsx", "parquet"
_OTHER_NAMES = {"json": "jsonl", "ndjson": "jsonl", "xlsm": "xlsx", "pq": "parquet"}
# Any other ending means lines, but these promise something else.
_NOT_LINES = {"7z", "bz2", "doc", "docx", "gz", "npy", "npz", "ods", "pdf", "rar", "xls", "xlsx"}
_NOT_LINES |= {"xz", "yaml", "yml", "zici", "zip", "zst"}


def _format_of(path: Path | None) -> str:
    ending = path.suffix.lower()[1:] if path else ""
    return _OTHER_NAMES.get(ending, ending)


def output_format(path: Path | None) -> str:
    format = _format_of(path)
    return format if format in (*INPUT_FORMATS[1:], *_NOT_LINES) else "jsonl"


def choose_input(
    path: Path | None,
    format: str | None,
    encoding: str,
    text_column: str | None,
    output: Path | None,
    notes: list[str],
) -> Input:
    """With no path, standard input."""
    if format and format.lower() not in INPUT_FORMATS:
        raise SettingError(f"unknown format {format!r}; the formats are {', '.join(INPUT_FORMATS)}")
    format = format.lower() if format else _format_of(path)
    file = Source(path or STDIN, str(path or "<stdin>"), encoding)
    if format == "jsonl":
        return JsonLines(file, text_column)
    if format in ("csv", "tsv", "xlsx", "parquet"):
        if file.is_stream:
            raise SettingError(f"{file.name}: {format} is read only from a saved file")
        if format != "parquet":
            return Tables(file, format, text_column, notes)
        from zici.bulk.parquet import ParquetInput

        return ParquetInput(file.path, text_column, _format_of(output) not in ("parquet", "npy"))
    if format in _NOT_LINES:
        raise SettingError(f"{path}: cannot read .{format}; use {', '.join(INPUT_FORMATS)}")
    if text_column:
        raise SettingError("plain text has no columns; with --text-column, also give --format")
    return TextLines(file)


def choose_output(path: Path | None, source: Input, model: Model, task: Task) -> Output:
    """With no path, standard output."""
    format, added = output_format(path), [*task.columns(model), "error"]
    if format in ("csv", "tsv"):
        return CsvOutput(list(source.columns()), added, "," if format == "csv" else "\t")
    if format == "xlsx":
        return XlsxOutput(list(source.columns()), added)
    if format == "parquet":
        from zici.bulk.parquet import ParquetOutput

        return ParquetOutput(source, added)
    if format == "npy" and isinstance(task, Embed):
        return NpyOutput(len(model.embed("")))
    if format in _NOT_LINES:
        raise SettingError(
            f"{path}: cannot write .{format}; use .jsonl, .csv, .tsv, .xlsx or .parquet"
        )
    return JsonOutput(not path and codecs.lookup(sys.stdout.encoding).name != "utf-8")
