"""zici embed"""

from pathlib import Path
from typing import Annotated

import typer

from zici.cli import loading, streaming
from zici.cli.reading import Encoding, Format, TextColumn


def embed(
    model: loading.ModelPath,
    texts: streaming.Texts = None,
    input: streaming.Input = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .npy, .parquet, .jsonl, .csv or .tsv to write."),
    ] = None,
    workers: streaming.Workers = None,
    ray: streaming.Ray = None,
    device: loading.Device = "cpu",
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
) -> None:
    """Give a unit-length vector for each text, in order."""
    from zici.bulk.tasks import Embed

    streaming.stream(
        loading.load_model(model, device=device),
        Embed(),
        texts=texts,
        input=input,
        output=output,
        also_read=[model],
        format=format,
        encoding=encoding,
        text_column=text_column,
        device=device,
        workers=workers,
        ray=ray,
    )
