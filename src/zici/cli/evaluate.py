"""zici evaluate"""

from pathlib import Path
from typing import Annotated

import typer

import zici
from zici.cli.loading import ModelPath, load_model
from zici.cli.output import print_json


def evaluate(model: ModelPath, data: Annotated[Path, typer.Argument()]) -> None:
    """Score a model on labelled sentences."""
    print_json(zici.evaluate(load_model(model), zici.read(data)))
