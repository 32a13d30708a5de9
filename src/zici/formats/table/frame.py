"""A pandas DataFrame, read as the same table in a file would be."""

import json
from itertools import islice
from typing import Any

import numpy as np

from zici.errors import DataError
from zici.formats.reading import Reading
from zici.formats.table.examples import read_table
from zici.formats.table.layout import SAMPLE_ROWS, find_layout
from zici.formats.table.rows import Table

_NAME = "DataFrame"


def read(frame: Any, reading: Reading) -> None:
    """A message names a row by its position, as `iloc` counts."""
    if frame.empty:
        raise DataError(f"{_NAME}: it has no rows")
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    rows = ((position, list(map(_cell, row))) for position, row in enumerate(cells))
    has_header = not all(isinstance(name, int) for name in frame.columns.tolist())
    sample = [(0, [str(name).strip() for name in frame.columns])] if has_header else []
    sample += islice(rows, SAMPLE_ROWS)
    columns = reading.text_column, reading.label_column
    layout = find_layout(_NAME, sample, *columns, labelled=True, has_header=has_header)
    read_table(Table(_NAME, layout, sample, rows), reading)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        items = [item if isinstance(item, dict) else _cell(item) for item in value]
        return json.dumps(items, ensure_ascii=False, default=lambda number: number.tolist())
    # One gap turns a column of whole numbers into floats.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
