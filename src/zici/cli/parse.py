"""zici parse"""

from pathlib import Path
from typing import Annotated

import typer

from zici.cli import loading, streaming
from zici.cli.reading import Encoding, Format, TextColumn
from zici.runtime.context.arguments import context_of


def parse(
    model: loading.ModelPath,
    texts: streaming.Texts = None,
    input: streaming.Input = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .csv, .tsv, .xlsx or .parquet to write."),
    ] = None,
    commands: Annotated[
        bool, typer.Option("--commands", help="Also split each text into its commands.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the words that weighed most.")
    ] = False,
    asked: Annotated[
        str | None,
        typer.Option(
            "--asked",
            metavar="SLOT",
            help="The slot that was just asked for. A row's own `asked` comes first.",
        ),
    ] = None,
    intents: Annotated[
        list[str] | None,
        typer.Option(
            "--intents",
            metavar="A,B",
            help="The only intents that can be meant. A row's own `intents` come first.",
        ),
    ] = None,
    reference_time: loading.ReferenceTime = None,
    workers: streaming.Workers = None,
    ray: streaming.Ray = None,
    values: loading.Values = None,
    replace_values: loading.ReplaceValues = False,
    complete: loading.Complete = None,
    reject: loading.Reject = None,
    threshold: loading.Threshold = None,
    device: loading.Device = "cpu",
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
) -> None:
    """Give the intent and slots of each text, as a JSON line or a row, in order."""
    from zici.bulk.contexts import intent_names
    from zici.bulk.tasks import Parse

    time = loading.parse_time(reference_time)
    adjusting = values, replace_values, complete, reject, threshold, device, encoding
    loaded = loading.load_model(model, *adjusting)
    names = intents and [name for listed in intents for name in intent_names(listed, loaded)]
    context_of(loaded.parts, asked, names)  # A wrong name fails before anything is read.
    streaming.stream(
        loaded,
        Parse(commands, explain, time, asked, names),
        texts=texts,
        input=input,
        output=output,
        also_read=[model, *(Path(pair.partition("=")[2]) for pair in values or ())],
        format=format,
        encoding=encoding,
        text_column=text_column,
        device=device,
        workers=workers,
        ray=ray,
    )
