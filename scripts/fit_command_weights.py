"""Fits the weights that choose how a text is cut into commands.

python scripts/fit_command_weights.py DATA_FOLDER [-o FILE]

The weights ship, so they learn only from massive-zh/train.jsonl (FitzGerald et al. 2022, CC BY
4.0). Two projects of a real team's size are drawn from it, and `fast` is trained on each. Their
other sentences, alone and joined, then fit a log-linear model of which way of cutting is right.
"""

import random
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import json
from numpy.typing import NDArray
from scipy.optimize import minimize

import zici
from zici import Dataset, Model
from zici.data.request import Request
from zici.runtime.commands.finder import CommandFinder, Lattice
from zici.runtime.file.command_weights import SHIPPED, CommandWeights

PROJECTS = (12, 20), (60, 15)
"""The number of intents, and of examples for each."""
SINGLES, JOINS = 2500, 600  # Most texts are one command, and cutting one is the worse mistake.
SHORT_JOINS, SHORT = 200, 6
CLOSING = "。？！，.?!, "
JOINERS = ["", "", "", "", "，", "，", " ", "然后", "，再", "，顺便", "最后", "跟着", "，对了"]
PENALTY = 0.5
MAX_CUTS = 10
# As a reward, this would cut 开空调 off from 太热了，开空调, a kind that the corpus hardly has.
BOUNDS = {"unit_missing_in_frame": (None, 0.0)}

Paths = NDArray[np.float64]
"""(ways of cutting, features), with the right way first."""


class Project(NamedTuple):
    model: Model
    unseen: list[str]
    """Sentences that it understands."""
    short: list[str]
    """Its short training sentences, with other values."""


def project(data: Dataset, n_intents: int, size: int, rng: random.Random) -> Project:
    train, unseen = [], []
    for intent in rng.sample(data.intents, min(n_intents, len(data.intents))):
        examples = [utterance for utterance in data if utterance.intent == intent]
        rng.shuffle(examples)
        train += examples[:size]
        unseen += examples[size : size * 10]
    model = zici.train(data.with_utterances(train))
    model.manifest.corrections = False
    texts = [utterance.text.rstrip(CLOSING) for utterance in unseen]
    parses = zip(unseen, model.parse_many(texts), strict=True)
    understood = [p.text for utterance, p in parses if p.best_intent == utterance.intent]
    short = [
        (u.text[: slot.start] + value + u.text[slot.end :]).rstrip(CLOSING)
        for u in train
        for slot in u.slots * (len(u.slots) == 1)
        for value in model.parts.lexicon.commonest_marked.get(slot.name, ())
    ]
    return Project(model, understood, [text for text in short if len(text) <= SHORT])


def joined(sentences: list[str], rng: random.Random) -> tuple[str, list[int]]:
    """With the offsets at which all but the last end."""
    text, ends = sentences[0], []
    for sentence in sentences[1:]:
        ends.append(len(text))
        text += rng.choice(JOINERS) + sentence
    return text, ends


def examples(project: Project, rng: random.Random) -> Iterator[Paths]:
    model, sentences, short = project

    def parse(requests: list[Request]) -> list[zici.Prediction]:
        return list(model.parse_many(request.text for request in requests))

    parts = model.parts
    weights = parts.manifest.command_weights
    finder = CommandFinder(parts.boundaries, weights, parts.lexicon, parse, model.was_trained_on)
    sizes = [1] * SINGLES + rng.choices([2, 2, 3], k=JOINS)
    texts = [joined(rng.sample(sentences, size), rng) for size in sizes]
    texts += [joined(rng.choices(short, k=size), rng) for size in sizes[-SHORT_JOINS:] if short]
    lattices = finder.lattices([Request(text) for text, _ in texts])
    for lattice, (_, ends) in zip(lattices, texts, strict=True):
        if (
            2 < len(lattice.cuts) <= MAX_CUTS
            and (found := paths(finder, lattice, ends)) is not None
        ):
            yield found


def paths(finder: CommandFinder, lattice: Lattice, ends: list[int]) -> Paths | None:
    """None if the right way is not among those that the boundary model proposed."""
    features = dict(finder.features(lattice))
    reaching = {0: [(0,)]}
    for first, last in features:
        reaching.setdefault(last, []).extend((*path, last) for path in reaching[first])
    final = len(lattice.cuts) - 1

    def is_right(path: tuple[int, ...]) -> bool:
        return [lattice.cuts[index].start for index in path[1:-1]] == ends

    ways = sorted(reaching[final], key=is_right, reverse=True)
    if not is_right(ways[0]):
        return None
    return np.array([np.sum([features[part] for part in pairwise(way)], axis=0) for way in ways])


def loss(data: list[Paths], weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
    """The negative log likelihood of the right ways with an L2 penalty, and its gradient."""
    features = np.concatenate(data)
    sizes = [len(ways) for ways in data]
    right = np.cumsum([0, *sizes[:-1]])
    scores = features @ weights
    totals = np.logaddexp.reduceat(scores, right)
    probabilities = np.exp(scores - np.repeat(totals, sizes))
    value = (totals - scores[right]).sum() + PENALTY * weights @ weights
    return value, probabilities @ features - features[right].sum(0) + 2 * PENALTY * weights


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds massive-zh")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    corpus, rng = zici.read(arguments.data / "massive-zh" / "train.jsonl"), random.Random(0)
    data = [ways for size in PROJECTS for ways in examples(project(corpus, *size, rng), rng)]
    bounds = [BOUNDS.get(name, (None, None)) for name in CommandWeights.__struct_fields__]
    fitted = minimize(partial(loss, data), np.zeros(len(bounds)), jac=True, bounds=bounds).x
    weights = CommandWeights(*fitted.round(2).tolist())
    arguments.output.write_bytes(json.format(json.encode(weights)) + b"\n")
    right = np.mean([(ways @ fitted).argmax() == 0 for ways in data])
    print(f"{weights}\nRight on {right:.1%} of the {len(data):,} texts that they were fitted on")


if __name__ == "__main__":
    main()
