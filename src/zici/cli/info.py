"""zici info"""

from typing import Annotated

import typer

from zici.cli.loading import ModelPath
from zici.cli.output import print_json
from zici.runtime.model import load


def info(
    model: ModelPath,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with each epoch.")] = False,
) -> None:
    """Describe a model, and say what it holds of its training text."""
    facts = load(model).info()
    if as_json:
        print_json(facts, indent=2)
        return
    facts["epochs trained"] = len(facts.pop("history"))
    facts["commands"] = list(facts.pop("qualifiers"))
    facts["scores"] = {name: round(score, 4) for name, score in facts["scores"].items()}
    for name, fact in facts.items():
        if isinstance(fact, dict):
            fact = [f"{key}={value}" for key, value in fact.items()]
        if fact is not None and fact != []:
            print(f"{name}: {', '.join(fact) if isinstance(fact, list) else fact}")
