"""The cells of a CSV or TSV file, a row at a time, whichever separator it was saved with."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from zici.errors import DataError, SettingError
from zici.files import decode
from zici.formats import headers
from zici.formats.source import Source

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""
ERROR_CELL = "#ERROR!"
"""Stands for any formula's error in a workbook, such as #N/A."""

# A spreadsheet runs a cell that starts with one of these as a formula, unless a ' comes first.
_FORMULA = r"['\s]*[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(_FORMULA).match
_IS_GUARDED = re.compile(f"'{_FORMULA}").match


def guarded(cell: str) -> str:
    """A cell that stays text in a spreadsheet. Reading takes the guard off again."""
    return f"'{cell}" if _NEEDS_GUARD(cell) else cell


def rows(file: Source, separator: str | None = None) -> Iterator[Row]:
    """The rows that are not empty, with their cells stripped."""
    lines = _lines(file)
    sample = list(islice(lines, 200))
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?[\r\n]*', sample[0])):
        separator, sample[0] = declared[1], "\n"
    separator = separator or _separator(sample, "\t" if file.suffix == ".tsv" else ",")
    quoted = separator != "\t" or _quotes_cells(file)
    reader = csv.reader(
        chain(sample, lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for raw in reader:
            if any(cells := [cell.strip() for cell in raw]):
                yield line, [cell[1:] if _IS_GUARDED(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{file.name}:{line}: a quote is unclosed or misplaced, or a cell is too long ({error})"
        ) from error


def _lines(file: Source) -> Iterator[str]:
    try:
        with file.path.open(encoding=file.encoding, newline="") as stream:
            for number, line in enumerate(stream):
                yield line.removeprefix("\ufeff") if number == 0 else line
    except OSError as error:
        raise DataError(f"{file.name}: {error.strerror}") from error
    except LookupError as error:
        raise SettingError(f"unknown encoding {file.encoding!r}") from error
    except UnicodeError as error:
        with file.path.open("rb") as raw:  # the stream does not know the line
            for number, content in enumerate(raw, 1):
                decode(content, file.name, file.encoding, number)
        raise DataError(f"{file.name}: not valid {file.encoding}; see --encoding") from error


def _separator(sample: list[str], usual: str) -> str:
    """The one that gives a known header, or else the same two or more columns most often."""

    def fit(separator: str) -> tuple[bool, float]:
        table: list[list[str]] = []
        with suppress(csv.Error):
            table.extend(cells for cells in csv.reader(sample, delimiter=separator) if any(cells))
        widths = Counter(len(cells) for cells in table if len(cells) > 1)
        share = max(widths.values(), default=0) / max(len(table), 1)
        return _has_header(table[:20]), share if share > 0.5 else 0

    best = max("\t,;|", key=fit)
    return best if any(fit(best)) else usual


def _has_header(table: Iterable[list[str]]) -> bool:
    return any(len(cells) > 1 and headers.find(cells, None, headers.TEXT) for cells in table)


def _quotes_cells(file: Source) -> bool:
    """Spreadsheets quote a TSV's cells. Scripts do not, and then a text may start with a quote."""
    table = csv.reader(_lines(file), delimiter="\t", skipinitialspace=True, strict=True)
    try:
        return not any("\n" in cell and "\t" in cell for cells in table for cell in cells)
    except csv.Error:
        return False
