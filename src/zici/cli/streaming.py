"""The options of the commands that take rows in and give rows out."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zici.cli.guard import check_output
from zici.errors import DataError, SettingError

if TYPE_CHECKING:
    from zici.bulk.tasks import Task
    from zici.runtime.model import Model

_PANEL = "Large inputs"

Texts = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT...]", help="With none, and no --input, standard input's lines."),
]
Input = Annotated[
    Path | None,
    typer.Option("--input", "-i", help="A .txt, .jsonl, .csv, .tsv, .xlsx or .parquet file."),
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers",
        min=1,
        help="Processes. By default, one a core if the input is large.",
        rich_help_panel=_PANEL,
    ),
]
Ray = Annotated[
    str | None,
    typer.Option(
        "--ray",
        metavar="ADDRESS",
        help="Work on a Ray cluster: its HOST:PORT, or auto.",
        rich_help_panel=_PANEL,
    ),
]


def stream(
    model: "Model",
    task: "Task",
    *,
    texts: list[str] | None,
    input: Path | None,
    output: Path | None,
    also_read: list[Path],
    format: str | None,
    encoding: str,
    text_column: str | None,
    device: str,
    workers: int | None,
    ray: str | None,
) -> None:
    from zici.bulk.formats import choose_input, output_format
    from zici.bulk.lines import Arguments
    from zici.bulk.progress import Progress
    from zici.bulk.run import run

    if texts and input:
        raise SettingError("give texts or --input, not both")
    input, output = (None if str(path) == "-" else path for path in (input, output))
    inputs = also_read if texts else [*also_read, input or 0]
    check_output(output, output_format(output), inputs, results=True)
    notes: list[str] = []
    source = (
        Arguments(texts)
        if texts
        else choose_input(input, format, encoding, text_column, output, notes)
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it too cleans up.
    progress = Progress(wants_bar=bool(output or (input and not sys.stdout.isatty())))
    run(model, task, source, output, progress, device=device, workers=workers, ray_address=ray)
    for note in notes:
        typer.echo(f"note: {note}", err=True)
    if output:
        typer.echo(f"Wrote {progress.n_rows:,} rows to {output}", err=True)
    if progress.n_bad:
        raise DataError(
            f"{progress.n_bad:,} of {progress.n_rows:,} rows are bad; "
            "each keeps its place in the output, with no result"
        )
