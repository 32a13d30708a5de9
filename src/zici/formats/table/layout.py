"""Finds a table's header, and which of its columns hold the texts and the labels."""

import re
from collections import Counter
from dataclasses import dataclass

from zici.errors import DataError
from zici.formats import headers
from zici.io.delimited import MAX_COLUMNS, BadCells, Row
from zici.io.files import one_line

SAMPLE_ROWS = 1000
_MAX_TITLE_ROWS = 20
_BOOKKEEPING = re.compile("annotation_id|annotator|created_at|updated_at|lead_time|agreement|id")
"""Label Studio's own columns."""
_NOT_GOLD = re.compile(r"predicted\d*_.*|commands|explanation")
_SPANS = re.compile(r"""\[\s*\{.*["']start(_offset)?["']""", re.DOTALL)


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    start: int
    """How many rows come before the first example."""
    width: int
    text: int
    label: int | None
    spans: tuple[int, ...] = ()
    """The columns that hold slots as JSON."""

    def name_of(self, column: int) -> str:
        return repr(self.header[column]) if self.header and self.header[column] else str(column + 1)


def find_layout(
    name: str,
    sample: list[Row],
    text_column: str | None,
    label_column: str | None,
    labelled: bool,
    has_header: bool | None = None,
) -> Layout:
    """The layout of a table that starts with `sample`. A doubt is an error, not a guess."""
    table = [cells for _, cells in sample]
    if line := next((line for line, cells in sample if len(cells) > MAX_COLUMNS), None):
        raise DataError(f"{name}:{line}: the row is over the limit of {MAX_COLUMNS:,} columns")
    at = 0 if has_header else None
    if has_header is None:
        at = header_row(table, text_column, label_column)
    place = f"{name}:{sample[at or 0][0]}"
    if isinstance(first := table[at or 0], BadCells):  # It may be the header.
        raise DataError(f"{place}: {first.problem}")
    if at and not text_column and not label_column and _may_be_an_example(table, at):
        raise DataError(
            f"{place}: the row may be a header or an example; name the text with --text-column: "
            "by its header if the rows above are titles, or else by its number"
        )
    start = 0 if at is None else at + 1
    header = None if at is None else table[at]
    width = len(header) if header else Counter(map(len, table)).most_common(1)[0][0]
    columns = [[row[i] for row in table[start:] if i < len(row) and row[i]] for i in range(width)]

    def unsure(what: str, cause: str) -> DataError:
        choices = ", ".join(filter(None, header)) if header else f"a number from 1 to {width}"
        advice = f"name the {what} with --{what}-column: {choices}"
        return DataError(one_line(f"{place}: {cause}; {advice}"))

    spans = _span_columns(header, columns) if header and labelled else ()
    names = ["" if i in spans else name for i, name in enumerate(header or [])]

    def known(what: str, named: str | None, tiers: headers.Tiers) -> int | None:
        found = headers.find(names, named, tiers)
        if what == "label" and not named:
            found = list({headers.named_rather_than_numbered(i, names, columns) for i in found})
        if named and not found:
            if (index := headers.numbered(named, width)) is None:
                raise unsure(what, f"there is no column {named!r}")
            return index
        if len(found) > 1:
            raise unsure(what, f"several columns could hold the {what}")
        return found[0] if found else None

    text = known("text", text_column, headers.TEXT)
    if not label_column and {"intent", "labels", "ranking"} <= set(names):
        label_column = "labels"  # In zici's own results, `intent` is only the first of them.
    label = known("label", label_column, headers.LABEL) if labelled else None
    if label is not None and label == text:
        raise unsure("label", "the text and the label are the same column")
    rest = [i for i in range(width) if columns[i] and i not in (text, label, *spans)]
    if "annotation_id" in names:
        rest = [i for i in rest if not _BOOKKEEPING.fullmatch(names[i])]
    if len(rest) + (text is not None) + (label is not None) + len(spans) > 2:
        rest = [i for i in rest if not _numbers_the_rows(columns[i])]
    if text is None and len(rest) == 2 and label is None and labelled:
        text = _text_of_two(rest, columns)
    elif text is None and len(rest) == 1 and not _numbers_the_rows(columns[rest[0]]):
        text = rest[0]
    if text is None:
        raise unsure("text", "cannot tell which column holds the text")
    rest = [i for i in rest if i != text]
    if labelled and label is None and rest:
        if len(rest) > 1 or (header and len(set(columns[rest[0]])) == len(columns[rest[0]])):
            raise unsure("label", "cannot tell which column holds the label")
        label = rest[0]
    guessed = has_header is None and not (header or text_column or label_column)
    if guessed and label is not None and _starts_oddly(columns[label]):
        raise DataError(
            f"{place}: the first row may be a header or an example; name the text with "
            "--text-column: by its header if it has one, or else by its number"
        )
    return Layout(header, start, width, text, label, spans)


def _span_columns(header: list[str], columns: list[list[str]]) -> tuple[int, ...]:
    return tuple(
        index
        for index, (name, cells) in enumerate(zip(header, columns, strict=True))
        if not _NOT_GOLD.fullmatch(name)
        and (any(map(_SPANS.match, cells)) or (name == "slots" and set(cells) <= {"[]"}))
    )


def header_row(
    table: list[list[str]], text_column: str | None, label_column: str | None
) -> int | None:
    """The header's index among the rows. Titles may stand above it."""
    top = table[:_MAX_TITLE_ROWS]
    found = [
        [
            headers.find(cells, None if named and named.isdecimal() else named, tiers)
            or headers.find(cells, None, tiers)
            for named, tiers in ((text_column, headers.TEXT), (label_column, headers.LABEL))
        ]
        for cells in top
    ]
    filled = [sum(map(bool, cells)) for cells in table]
    usual = Counter(filled).most_common(1)[0][0]
    first = next(index for index, count in enumerate(filled) if count >= usual)
    for index, (texts, labels) in enumerate(found):
        if index == first and _heads(texts + labels, table[index:]):
            return index
        # Further down, one known name is more likely an example's own text or label.
        if texts and labels:
            named = [name for name in (text_column, label_column) if name]
            if any(not name.isdecimal() for name in named):
                return index
            if not (_is_plainly_a_header(table[index]) or _heads(texts, table[index:])):
                continue
            if not (named and _may_be_an_example(table, index)):
                return index
    return None


def _is_plainly_a_header(cells: list[str]) -> bool:
    return all(headers.find(cells, None, tiers[:2]) for tiers in (headers.TEXT, headers.LABEL))


def _may_be_an_example(table: list[list[str]], at: int) -> bool:
    """Whether a row of known names has rows above it that are no mere titles."""
    full = [row for row in table[:at] if sum(map(bool, row)) >= max(2, sum(map(bool, table[at])))]
    recur = any(not _heads([0], [row, *table[at + 1 :]]) for row in full)
    return bool(full) and (recur or not _is_plainly_a_header(table[at]))


def _heads(known: list[int], table: list[list[str]]) -> bool:
    """Whether a first row with a known name is a header: then none of its cells recurs below."""
    cells = {(column, cell) for column, cell in enumerate(table[0]) if cell}
    below = (row for row in table[1:] if row != table[0])
    return bool(known) and all(cells.isdisjoint(enumerate(row)) for row in below)


def _numbers_the_rows(column: list[str]) -> bool:
    return all(map(str.isdecimal, column)) and len(set(column)) == len(column)


def _text_of_two(pair: list[int], columns: list[list[str]]) -> int | None:
    """Labels repeat more than texts do. Failing that, labels look like identifiers."""
    first, second = (
        (len(set(columns[i])), not all(c.isascii() and " " not in c for c in columns[i]))
        for i in pair
    )
    nothing_repeats = min(first[0], second[0]) == len(columns[pair[0]]) > 50
    return None if first == second or nothing_repeats else pair[first < second]


def _starts_oddly(labels: list[str]) -> bool:
    """Whether the first label never recurs, and stands out as an unknown header would."""
    counts = Counter(labels)
    if len(labels) < 2 or counts[labels[0]] > 1:
        return False
    lone = sum(n == 1 for n in counts.values())
    odd = [headers.LIKE_A_HEADER(headers.plain(label)) is not None for label in counts]
    return (
        (len(counts) > 2 and lone <= max(1, len(labels) / 5))
        or (odd[0] and not any(odd[1:]))
        or (not labels[0].isdecimal() and all(map(str.isdecimal, labels[1:])))
    )
