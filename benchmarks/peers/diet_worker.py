"""Rasa's side of diet.py. It runs in Rasa's own environment, on Python 3.10, without zici.

`train CONFIG DATA MODEL` writes a model. `parse MODEL` answers each JSON string on standard input
with a line of JSON.
"""

import asyncio
import json
import logging
import sys
from pathlib import Path


def train(config: str, data: str, model: str) -> None:
    from rasa.model_training import train_nlu

    path = Path(model)
    train_nlu(config, data, str(path.parent), fixed_model_name=path.name)


async def parse(model: str) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # Rasa logs to standard output
    from rasa.core.agent import Agent
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.INFO)  # as `rasa run` does; the default logs every parse
    agent = Agent.load(model)
    for line in sys.stdin:
        answer = await agent.parse_message(json.loads(line))
        print(json.dumps(answer, default=float), file=answers, flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "train":
        train(*sys.argv[2:])
    else:
        asyncio.run(parse(sys.argv[2]))
