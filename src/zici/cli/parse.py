"""zici parse"""

from typing import Annotated

import typer

from zici.cli.loading import ModelPath, load_model
from zici.cli.output import print_json


def parse(
    model: ModelPath,
    texts: Annotated[list[str], typer.Argument(metavar="[TEXT...]")],
) -> None:
    """Print a JSON line for each text."""
    for prediction in load_model(model).parse_many(texts):
        print_json(prediction)
