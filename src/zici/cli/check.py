"""zici check"""

from pathlib import Path
from typing import Annotated

import typer

from zici.cli.reading import Encoding, Format, LabelColumn, LabelSeparator, TextColumn, read_data
from zici.errors import MissingExtraError, needs_extra


def check(
    data: Annotated[list[Path], typer.Argument(help="Labelled data: files or folders.")],
    test: Annotated[
        Path | None, typer.Option(help="Test data, to find texts that are also trained on.")
    ] = None,
    list_all: Annotated[
        bool, typer.Option("--all", help="List every finding, not the first ten of each kind.")
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip the search for likely wrong labels.")
    ] = False,
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    label_separator: LabelSeparator = None,
) -> None:
    """Count the labels in some data, and list its mistakes. Exits with 1 if any is an error."""
    from zici.evaluation import checks

    options = format, encoding, text_column, label_column
    dataset = read_data(data, *options, "train", label_separator)
    held_out = read_data([test], *options, "test", label_separator) if test else None
    findings = checks.check(dataset, held_out)
    if not quick:
        try:
            with needs_extra("train"):
                from zici.training.suspects import suspects
            findings += suspects(dataset)
        except MissingExtraError as error:
            typer.echo(f"note: not looking for wrong labels, as {error}", err=True)

    intents, slots = checks.label_counts(dataset)
    typer.echo(f"examples: {len(dataset):,}")
    for title, counts in (
        ("labels" if dataset.has_several_labels else "intents", intents),
        ("slots", slots),
    ):
        typer.echo(f"{title}: {len(counts):,}")
        for name, count in counts.most_common():
            typer.echo(f"{count:>9,}  {name}")
    for line in checks.summary(findings, None if list_all else 10):
        typer.echo(line)
    typer.echo(checks.tally(findings))
    if any(finding.severity == "error" for finding in findings):
        raise typer.Exit(1)
