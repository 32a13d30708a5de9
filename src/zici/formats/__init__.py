"""One file a format, each to and from Dataset."""

from pathlib import Path

from zici.errors import DataError
from zici.files import StrPath, read_text
from zici.formats import jsonl
from zici.utterance import Dataset


def read(
    *paths: StrPath,
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str | None = None,
    label_column: str | None = None,
    partition: str = "train",
) -> Dataset:
    """The labelled data in some files, as one Dataset."""
    data = Dataset([u for path in paths for u in jsonl.read(Path(path), encoding)])
    if not data:
        raise DataError(f"{', '.join(map(str, paths))}: no examples")
    return data


def read_values(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The values in a file that has one a line, without blanks or repeats."""
    lines = map(str.strip, read_text(path, encoding).splitlines())
    return list(dict.fromkeys(filter(None, lines)))
