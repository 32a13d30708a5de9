"""Several commands in one sentence: joined sentences found again, and single ones left whole.

python -m benchmarks.commands DATA_FOLDER [--sets NAME...] [--redo]
"""

import random
from argparse import ArgumentParser
from dataclasses import dataclass, replace
from functools import partial

import zici
from benchmarks import datasets, options, systems
from benchmarks.datasets import Corpus, texts
from benchmarks.store import Result, Store
from benchmarks.tables import percent, print_table
from zici import Dataset, Model, Prediction, Utterance
from zici.evaluation.judging import is_right

SETS = ("ecdt", "massive-zh")
JOINERS = {
    "No joiner": [""],
    "Punctuation": ["，", "。", "；", ",", " "],
    "Listed word": ["然后", "，然后", "再", "，再", "并且", "，顺便", "接着", "，还有"],
    "Unlisted word": ["紧接着", "，对了", "跟着", "，此外", "外加", "，完事儿"],
}
"""Each kind makes an equal share of the joins. zici does not know the last kind's words."""
JOINS_OF_A_KIND = 500
STORE = Store("commands")


@dataclass(frozen=True)
class Join:
    text: str
    sentences: list[Utterance]
    """With their slots' offsets in the joined text."""

    def is_found(self, prediction: Prediction) -> bool:
        commands = prediction.commands or []
        return len(commands) == len(self.sentences) and all(map(is_right, self.sentences, commands))


def join(sentences: list[Utterance], joiners: list[str], rng: random.Random) -> Join:
    text, moved = "", []
    for sentence in sentences:
        text += rng.choice(joiners) if text else ""
        slots = tuple(slot.moved(len(text)) for slot in sentence.slots)
        text += sentence.text
        moved.append(Utterance(text, sentence.intent, slots))
    return Join(text, moved)


def right_alone(model: Model, data: Dataset) -> list[Utterance]:
    """Without their closing punctuation, which would give the boundary away."""
    bare = [_unpunctuated(utterance) for utterance in data]
    predictions = model.parse_many(utterance.text for utterance in bare)
    return [u for u, prediction in zip(bare, predictions, strict=True) if is_right(u, prediction)]


def _unpunctuated(utterance: Utterance) -> Utterance:
    end = max([len(utterance.text.rstrip("。？！，.?!, ")), *(s.end for s in utterance.slots)])
    return replace(utterance, text=utterance.text[:end], words=None)


def accuracy(model: Model, data: Dataset) -> Result:
    rng, sentences = random.Random(0), right_alone(model, data)

    def found(size: int, joiners: list[str]) -> float:
        joins = [join(rng.sample(sentences, size), joiners, rng) for _ in range(JOINS_OF_A_KIND)]
        predictions = model.parse_many((one.text for one in joins), commands=True)
        return sum(map(Join.is_found, joins, predictions)) / len(joins)

    singles = model.parse_many(texts(data), commands=True)
    return {
        "whole": round(sum(len(single.commands or ()) == 1 for single in singles) / len(data), 4),
        "pairs": {kind: found(2, joiners) for kind, joiners in JOINERS.items()},
        "triples": {kind: found(3, joiners) for kind, joiners in JOINERS.items()},
    }


def measure(corpus: Corpus) -> Result:
    assert corpus.dev
    model = zici.load(systems.train_zici("fast", corpus).path)
    return {
        "dev": accuracy(model, corpus.dev),
        "test": accuracy(model, corpus.test),
    }


def report(results: dict[str, Result]) -> None:
    def cells(scores: Result) -> list[str]:
        pairs, triples = scores["pairs"].values(), scores["triples"].values()
        shares = scores["whole"], sum(pairs) / len(pairs), *pairs, sum(triples) / len(triples)
        return [percent([share]) for share in shares]

    for split in "dev", "test":
        print_table(
            f"Several commands, {split} (%)",
            ["Set", "Singles left whole", "Pairs right", *JOINERS, "Triples right"],
            ([name, *cells(result[split])] for name, result in results.items()),
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, SETS)
    parser.add_argument("--redo", action="store_true", help="measure the cached models again")
    arguments = parser.parse_args()
    corpora = (datasets.load(arguments.data, name) for name in arguments.sets)
    report({c.name: STORE.get(c.name, partial(measure, c), arguments.redo) for c in corpora})


if __name__ == "__main__":
    main()
