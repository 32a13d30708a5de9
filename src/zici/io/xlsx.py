"""The cells of an Excel workbook's sheets, a row at a time."""

import datetime
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from zici.errors import DataError, ZiciError
from zici.io import archive
from zici.io.delimited import ERROR_CELL, Row
from zici.io.files import one_line
from zici.io.source import Source

MAX_ROWS = 1_048_576  # Excel's own
MAX_COLUMNS = 256
"""Columns further right are not read."""


@contextmanager
def sheets(file: Source) -> Iterator[dict[str, Iterator[Row]]]:
    """Each visible sheet's name, and its rows that are not empty."""
    with ExitStack() as stack:
        # Warnings are about styles, which are not read.
        with _refusing_damage(file), warnings.catch_warnings(action="ignore"):
            with archive.opened(file) as members:
                _check_sizes(members)
            stream = stack.enter_context(file.path.open("rb"))
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            stack.callback(book.close)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        yield {one_line(sheet.title): _rows(file, sheet) for sheet in visible}


def _check_sizes(members: ZipFile) -> None:
    """openpyxl reads some members in one call, which inflates past the size that they state."""
    for member in members.infolist():
        member.file_size += 1  # Any byte too many then spoils the checksum.
        with members.open(member) as content:
            while content.read(1 << 20):
                pass


@contextmanager
def _refusing_damage(file: Source) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(f"{file.name}: {error.strerror or error}") from error
    except (ZiciError, MemoryError):
        raise
    except Exception as error:  # openpyxl checks little, so damage gives any kind of error.
        cause = one_line(error.__cause__ or error)
        raise DataError(f"{file.name}: damaged, or not .xlsx: {cause}") from error


def _rows(file: Source, sheet: Any) -> Iterator[Row]:
    with _refusing_damage(file):
        sheet.reset_dimensions()  # some programs declare a wrong size
        merges = _merges(sheet)
        carried: dict[int, tuple[str, int]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > MAX_ROWS:
                raise DataError(f"{file.name}: a sheet is over the limit of {MAX_ROWS:,} rows")
            if not any(cells := [_text(cell) for cell in row[:MAX_COLUMNS]]):
                continue
            for column, (text, last) in carried.items():
                if number <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
            for column, last in merges.get(number, ()):
                if column < len(cells):
                    carried[column] = cells[column], last
            yield number, cells


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """A row to the columns whose cell is merged downwards from it, each with its last row.

    Teams merge one label over its examples, and openpyxl's streaming mode does not report that.
    """
    merges = defaultdict(list)
    with sheet._get_source() as xml:
        content = xml.read(archive.MAX_EXPANDED_BYTES)
    for cells in re.findall(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""", content):
        column, first, _, last = (edge or 0 for edge in range_boundaries(cells.decode()))
        merges[first].append((column - 1, last))
    return merges


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        return ERROR_CELL
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    elif isinstance(value, datetime.time) and not value.second:
        value = f"{value:%H:%M}"
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        value = str(value).zfill(len(cell.number_format))
    text = "" if value is None else str(value)
    if "_x" in text:  # An escape is of one UTF-16 unit, so an emoji may take two.
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.strip()
