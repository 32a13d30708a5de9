"""The cells of a CSV or TSV file, a row at a time, whichever separator it was saved with."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from zici.errors import DataError
from zici.io.lines import MAX_LINE_LENGTH, line_blocks, line_problem
from zici.io.source import Source

MAX_COLUMNS = 16_384  # Excel's own
Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""
ERROR_CELL = "#ERROR!"
"""Stands for any formula's error in a workbook, such as #N/A."""

# A spreadsheet runs a cell that starts with one of these as a formula, unless a ' comes first.
FORMULA = r"['\s]*[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(FORMULA).match
_IS_GUARDED = re.compile(f"'{FORMULA}").match


def guarded(cell: str) -> str:
    """A cell that stays text in a spreadsheet. Reading takes the guard off again."""
    return f"'{cell}" if _NEEDS_GUARD(cell) else cell


class BadCells(list[str]):
    """The cells, as far as they can be told, of a line that is not a well-formed row."""

    def __init__(self, cells: list[str], problem: str) -> None:
        super().__init__(cells)
        self.problem = problem


class WrappedCells(list[str]):
    """A row of several lines with just two quotes, which may both be stray ones."""

    separator: str


def rows(
    file: Source, separator: str | None, is_header: Callable[[list[str]], bool]
) -> Iterator[Row]:
    """The rows that are not empty, with their cells stripped. Some may be `BadCells`."""
    lines = _lines(file)
    sample = list(islice(lines, 200))
    if sample and (declared := re.fullmatch(r'"?sep=([^"\r\n ])"?[\r\n]*', sample[0])):
        separator, sample[0] = declared[1], "\n"
    separator = separator or _separator(sample, "\t" if file.suffix == ".tsv" else ",", is_header)
    quoted = separator != "\t" or _quotes_cells(file)
    for line, cells in _records(chain(sample, lines), separator, quoted):
        cells[:] = map(str.strip, cells)
        if "'" in "".join(cells):
            cells[:] = [cell[1:] if _IS_GUARDED(cell) else cell for cell in cells]
        if any(cells) or isinstance(cells, BadCells):
            yield line, cells


def _records(lines: Iterator[str], separator: str, quoted: bool = True) -> Iterator[Row]:
    """A bad quote spoils its own line. The lines that it ran over are read again, as rows."""
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = partial(csv.reader, delimiter=separator, quoting=quoting, skipinitialspace=True)
    taken: list[str] = []

    def noting(source: Iterable[str]) -> Iterator[str]:
        length = 0
        for line in source:
            length = len(line) + (length if taken else 0)
            taken.append(line)
            if length > MAX_LINE_LENGTH:
                raise csv.Error("the row has no end")
            yield line

    def spoilt(line: str, error: csv.Error) -> BadCells:
        try:
            cells = next(reader([line]))
        except csv.Error:
            problem = f"a cell is over the limit of {csv.field_size_limit():,} characters"
            return BadCells(line.split(separator), problem)
        fault = "misplaced" if "expected after" in str(error) and len(taken) == 1 else "unclosed"
        return BadCells(cells, f'a quote is {fault}; write a quote inside a quoted cell as ""')

    number, again = 1, list[str]()
    while True:
        try:
            for cells in reader(noting(chain(again, lines)), strict=True):
                if len(taken) > 1 and sum(line.count('"') for line in taken) == 2:
                    cells = WrappedCells(cells)
                    cells.separator = separator
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            yield number, spoilt(taken[0], error)
            # Only the last can begin a cell of several lines: its quote would have ended this one.
            for offset, line in enumerate(taken[1:-1], 1):
                yield number + offset, next(_records(iter([line]), separator, quoted))[1]
            again = taken[1:][-1:]
            number += len(taken) - len(again)
            taken.clear()


def _lines(file: Source) -> Iterator[str]:
    first = 1
    for block in line_blocks(file):
        if line_problem("".join(block), file.encoding):
            for number, line in enumerate(block, first):
                if problem := line_problem(line, file.encoding):
                    raise DataError(f"{file.name}:{number}: {problem}")
        yield from block
        first += len(block)


def _separator(sample: list[str], usual: str, is_header: Callable[[list[str]], bool]) -> str:
    """The one that gives a known header, or else the same two or more columns most often."""

    def fit(separator: str) -> tuple[bool, float]:
        table = [cells for _, cells in _records(iter(sample), separator) if any(cells)]
        widths = Counter(len(cells) for cells in table if len(cells) > 1)
        share = max(widths.values(), default=0) / max(len(table), 1)
        return any(
            1 < len(cells) <= MAX_COLUMNS and is_header(cells) for cells in table[:20]
        ), share if share > 0.5 else 0

    best = max("\t,;|", key=fit)
    return best if any(fit(best)) else usual


def _quotes_cells(file: Source) -> bool:
    """Spreadsheets quote a TSV's cells. Scripts do not, and then a text may start with a quote."""
    return not any(
        cells.problem.startswith("a quote")
        if isinstance(cells, BadCells)
        else any("\n" in cell and "\t" in cell for cell in cells)
        for _, cells in _records(_lines(replace(file)), "\t")
    )
