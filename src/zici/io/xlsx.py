"""Excel workbooks: the cells of their sheets, and writing one."""

import datetime
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from zici.errors import DataError, OutputError
from zici.io import archive
from zici.io.delimited import ERROR_CELL, Row
from zici.io.files import one_line, read_bytes
from zici.io.source import Source

MAX_ROWS = 1_048_576  # Excel's own, as is the next
MAX_CELL_LENGTH = 32_767
MAX_CELLS = 20_000_000
"""Of a sheet, empty ones included: calamine holds the whole rectangle."""

_FILLED_CELL = re.compile(
    rb"""[<:]c\s(?=[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9}))([^<>]*+)(?<!/)>(?!</)"""
)
_Widths = dict[int, dict[int, int]]
"""A row's number, and a column's index, to the digits that the cell's number is padded to."""


@dataclass
class Sheet:
    title: str
    hidden: bool
    rows: Iterator[Row]
    """Those that are not empty."""


def sheets(file: Source) -> list[Sheet]:
    with _refusing_damage(file), archive.opened(file) as members:
        widths = _survey(file, members)
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(file.path)))
    return [
        Sheet(
            one_line(s.name),
            s.visible != SheetVisibleEnum.Visible,
            _rows(file, book, s.name, widths.get(s.name, {})),
        )
        for s in book.sheets_metadata
    ]


@contextmanager
def _refusing_damage(file: Source) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(f"{file.name}: {error.strerror or error}") from error
    except (CalamineError, ParseError, OverflowError, ValueError) as error:
        raise DataError(f"{file.name}: damaged, or not .xlsx: {one_line(error)}") from error


def _survey(file: Source, members: ZipFile) -> dict[str, _Widths]:
    """Keeps to the limits, and finds what calamine does not tell: numbers shown as `007`."""
    contents = {}
    for member in members.infolist():
        member.file_size += 1  # Any byte past the stated size then spoils the checksum.
        with members.open(member) as stream:
            contents[member.filename] = stream.read(member.file_size)
    padded = _padded_styles(contents.get("xl/styles.xml", b""))
    widths: dict[str, _Widths] = defaultdict(lambda: defaultdict(dict))
    for name, content in contents.items():
        letters, last_row = {b"A"}, 0
        for cell in _FILLED_CELL.finditer(content):
            letters.add(cell[1])
            last_row = max(last_row, int(cell[2]))
            style = re.search(rb'\bs="(\d+)', cell[3]) if padded else None
            if style and style[1] in padded:
                widths[name.rpartition("/")[2]][int(cell[2])][_index(cell[1])] = padded[style[1]]
        if last_row * (1 + max(map(_index, letters))) > MAX_CELLS:
            raise DataError(
                f"{file.name}: a sheet spans over the limit of {MAX_CELLS:,} cells; delete any "
                "stray cell far from the table, or save it as CSV"
            )
    if not widths:
        return {}
    links = {
        e.get("Id"): e.get("Target", "") for e in fromstring(contents["xl/_rels/workbook.xml.rels"])
    }
    return {
        sheet.get("name", ""): widths[links[link].rpartition("/")[2]]
        for sheet in fromstring(contents["xl/workbook.xml"]).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _padded_styles(styles: bytes) -> dict[bytes, int]:
    if b'formatCode="00' not in styles:
        return {}
    root = fromstring(styles)
    codes = {e.get("numFmtId"): e.get("formatCode", "") for e in root.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in root.iterfind("{*}cellXfs/*"))
    return {b"%d" % n: len(code) for n, code in enumerate(used) if re.fullmatch("0{2,255}", code)}


def _index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _rows(file: Source, book: CalamineWorkbook, title: str, widths: _Widths) -> Iterator[Row]:
    with _refusing_damage(file):
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        if not sheet.start or not sheet.end:
            return
        file.expected_lines = sheet.end[0] + 1
        # Teams merge one label downwards over its examples.
        merges = defaultdict(list)
        for (first, column), (last, _) in sheet.merged_cell_ranges:
            merges[first + 1].append((column, last + 1))
        carried: dict[int, tuple[str, int]] = {}
        rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, 1):
            if row.count("") == len(row):
                continue
            cells = [""] * sheet.start[1] + [_text(cell) for cell in row]
            for column, width in widths.get(number, {}).items():
                if column < len(cells) and cells[column].isdecimal():
                    cells[column] = cells[column].zfill(width)
            for column, (text, last) in carried.items():
                if number <= last:
                    cells[column] = text
            for column, last in merges.get(number, ()):
                if column < len(cells):
                    carried[column] = cells[column], last
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells


def _text(value: Any) -> str:
    if isinstance(value, CellError):
        return ERROR_CELL
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.time) and not value.second:
        value = f"{value:%H:%M}"
    return str(value).strip()


@contextmanager
def writing(file: BinaryIO) -> Iterator[Callable[[Sequence[str | float | None]], None]]:
    """Gives the call that adds a row to a workbook of one sheet. A string is never a formula."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    row = 0

    def add(cells: Sequence[str | float | None]) -> None:
        nonlocal row
        if row == MAX_ROWS:
            raise OutputError(f"a sheet holds at most {MAX_ROWS:,} rows; write .csv or .jsonl")
        for column, cell in enumerate(cells):
            if not isinstance(cell, str):
                failed = sheet.write(row, column, cell)
            elif cell.startswith("<r>") and len(cell) < MAX_CELL_LENGTH:
                # XlsxWriter would take this for the markup of rich text.
                failed = sheet.write_rich_string(row, column, "<", "r", cell[2:], as_text)
            else:
                failed = cell and sheet.write_string(row, column, cell, as_text)
            if failed:
                limits = f"{MAX_CELL_LENGTH:,} characters a cell and 16,384 columns"
                raise OutputError(f"row {row + 1} is over Excel's {limits}; write .csv or .jsonl")
        row += 1

    with TemporaryDirectory(prefix="zici-", ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 0, 40)
        try:
            yield add
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.row_data_fh.close()
