"""Labelled data in the formats that users have, to and from Dataset. One file a format."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from zici.data.utterance import Dataset
from zici.errors import DataError, SettingError, expect
from zici.formats.choosing import READERS, read_path
from zici.formats.reading import PARTITIONS, Reading
from zici.io.files import StrPath, one_line
from zici.io.source import Source

if TYPE_CHECKING:
    from pandas import DataFrame


def read(
    *paths: "StrPath | DataFrame",
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str | None = None,
    label_column: str | None = None,
    label_separator: str | None = None,
    partition: str = "train",
) -> Dataset:
    """The labelled data in some files, folders, zips or DataFrames, as one Dataset.

    A column is named by its header, or by its number from 1. `partition` picks a part of data
    that is split into train, dev and test, and means nothing to other data. What could not be
    carried over is in the result's `notes`. `label_separator` stands between a row's labels.
    """
    # Whoever has a DataFrame has imported pandas.
    frames = (sys.modules["pandas"].DataFrame,) if sys.modules.get("pandas") else ()
    for path in paths:
        expect(path, (str, os.PathLike, *frames), "read takes paths or DataFrames, as read(*files)")
    for option in format, text_column, label_column:
        expect(option, str | None, "format, text_column and label_column must be strings")
    expect(label_separator, str | None, "label_separator must be a string, such as ','")
    expect(encoding, str, "encoding must be a string, such as 'gbk'")
    if not paths:
        raise SettingError("name at least one file or folder to read")
    if format is not None and format.lower() not in READERS:
        raise SettingError(f"unknown format {format!r}; the formats are {', '.join(READERS)}")
    if partition not in PARTITIONS.values():
        raise SettingError(f"unknown partition {partition!r}; it is train, dev or test")
    reading = Reading(
        format and format.lower(), text_column, label_column, partition, label_separator
    )
    try:
        with _collector_paused():
            for path in paths:
                if isinstance(path, str | os.PathLike):
                    read_path(Source(Path(path), str(path), encoding), reading)
                else:
                    from zici.formats.table import frame

                    frame.read(path, reading)
        data = reading.finish()
    except DataError as error:
        raise DataError(one_line(error)) from error.__cause__
    if not data and not reading.list_sources:
        cause = f" ({data.notes[-1]})" if data.notes else ""
        names = ("DataFrame" if isinstance(path, frames) else str(path) for path in paths)
        raise DataError(f"{', '.join(names)}: no examples{cause}")
    return data


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Rows hold no cycles, and rescanning them costs more the more there are."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
