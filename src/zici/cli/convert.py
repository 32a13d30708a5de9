"""zici convert"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from zici.cli.guard import check_output
from zici.cli.reading import Encoding, Format, LabelColumn, LabelSeparator, TextColumn, read_data


def convert(
    data: Annotated[list[Path], typer.Argument(help="Labelled data: files or folders.")],
    to: Annotated[str, typer.Option(help="jsonl, rasa, csv, xlsx, columns, seq-in or lists.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A file to write, or for seq-in a folder."),
    ] = None,
    partition: Annotated[
        str, typer.Option(help="The part to take of split data: train, dev or test.")
    ] = "train",
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    label_separator: LabelSeparator = None,
) -> None:
    """Write labelled data in another format, and say what that format cannot hold."""
    from zici.formats import writing

    dataset = read_data(
        data, format, encoding, text_column, label_column, partition, label_separator
    )
    if output:
        notes = writing.write(dataset, to.lower(), output, partial(check_output, inputs=data))
    else:
        check_output(None, to, data)
        content, notes = writing.render(dataset, to.lower())
        typer.echo(content.encode(), nl=False)  # as bytes, so that it is UTF-8 on any console
    for note in notes:
        typer.echo(f"note: {note}", err=True)
