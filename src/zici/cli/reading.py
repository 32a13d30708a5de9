"""The options of every command that reads labelled data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from zici.data.utterance import Dataset
from zici.formats import read

_PANEL = "Reading data"

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="The data's format, if its name and structure do not tell.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str,
    typer.Option("--encoding", help="The files' encoding, such as gbk.", rich_help_panel=_PANEL),
]
TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column",
        help="A table's column of texts: its header, or its number from 1.",
        rich_help_panel=_PANEL,
    ),
]
LabelColumn = Annotated[
    str | None,
    typer.Option(
        "--label-column",
        help="A table's column of labels: its header, or its number from 1.",
        rich_help_panel=_PANEL,
    ),
]
LabelSeparator = Annotated[
    str | None,
    typer.Option(
        "--label-separator",
        help="What stands between a row's labels, where it may have several.",
        rich_help_panel=_PANEL,
    ),
]


def read_data(
    paths: Sequence[Path],
    format: str | None,
    encoding: str,
    text_column: str | None,
    label_column: str | None,
    partition: str = "train",
    label_separator: str | None = None,
) -> Dataset:
    """Read data, and tell the user what was not carried over."""
    data = read(
        *paths,
        format=format,
        encoding=encoding,
        text_column=text_column,
        label_column=label_column,
        label_separator=label_separator,
        partition=partition,
    )
    for note in data.notes:
        typer.echo(f"note: {note}", err=True)
    return data
