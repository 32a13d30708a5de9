"""zici adjust"""

from pathlib import Path
from typing import Annotated

import typer

from zici.cli import loading
from zici.cli.guard import check_output
from zici.cli.reading import Encoding


def adjust(
    model: loading.ModelPath,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the result.")],
    values: loading.Values = None,
    replace_values: loading.ReplaceValues = False,
    complete: loading.Complete = None,
    reject: loading.Reject = None,
    threshold: loading.Threshold = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Save a model with other values or another threshold, with no retraining."""
    # The model itself may be replaced: that adjusts it in place.
    check_output(
        output, "model", [file for _, file in loading.split_pairs(values, "--values SLOT=FILE")]
    )
    changes = values, replace_values, complete, reject, threshold
    loading.load_model(model, *changes, encoding=encoding).save(output)
    typer.echo(f"Saved {output}", err=True)
