"""A first hour's training data and default settings, against all that people really say."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import zici
from benchmarks.kept_tables import keep_table
from benchmarks.store import ROOT, Store
from benchmarks.tables import percent, spread
from zici.evaluation.judging import OUTCOMES
from zici.evaluation.run import Run
from zici.evaluation.scores import Scores, predict, score
from zici.evaluation.tables import TITLES

SAID_AT = datetime.fromisoformat("2026-03-11T10:20+08:00")
DEV_PROJECTS = ROOT / "benchmarks" / "projects"


@dataclass(frozen=True)
class Project:
    folder: Path
    test: zici.Dataset

    def run(self, model: zici.Model) -> Run:
        predictions = predict(model, self.test, SAID_AT)
        return Run(self.folder.name, self.test.utterances, predictions, by="kind")

    def train(self, seed: int) -> zici.Model:
        data = zici.read(self.folder / "train.csv", self.folder / "lists.yml")
        return zici.train(data, seed=seed)

    def load(self, pattern: str) -> zici.Model:
        return zici.load(pattern.replace("{project}", self.folder.name))

    def store(self, benchmark: str) -> Store | None:
        """Dev runs only choose defaults, so they are not kept."""
        return None if self.folder.parent == DEV_PROJECTS else Store(benchmark)


def pooled(runs: list[Run]) -> Scores:
    utterances = (utterance for run in runs for utterance in run.utterances)
    return score(utterances, (p for run in runs for p in run.predictions), by="kind")


def size(scores: Scores) -> int:
    return scores.n_utterances + scores.n_out_of_scope


def targets(seeds: list[Scores]) -> Iterator[list[str]]:
    def count(kind: str, share: Callable[[Scores], float]) -> str:
        n = size(seeds[0].by[kind])
        return f"{spread(share(scores.by[kind]) * n for scores in seeds)} of {n}"

    for name in OUTCOMES:
        yield [f"{TITLES[name]}, %", percent(getattr(scores, name) for scores in seeds)]
    yield ["Negated commands carried out", count("negation", lambda s: s.wrong_action)]
    yield [
        "`negation_kept` intents right",
        count("negation_kept", lambda s: s.right + s.wrong_slot),
    ]
    yield ["`plain` right, %", percent(scores.by["plain"].right for scores in seeds)]


def print_split(title: str, groups: dict[str, list[Scores]], store: Store | None = None) -> None:
    keep_table(
        store,
        f"By {title.lower()}, %",
        [title, "Sentences", *(TITLES[name] for name in OUTCOMES)],
        (
            [
                group,
                size(seeds[0]),
                *(percent(getattr(s, name) for s in seeds) for name in OUTCOMES),
            ]
            for group, seeds in groups.items()
        ),
    )


def models_and_projects(description: str | None) -> Iterator[list[tuple[zici.Model, Project]]]:
    """For each seed, as the command line asks."""
    parser = ArgumentParser(description=description)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", nargs="?", type=Path, help="the folder that holds the data sets")
    source.add_argument("--dev", action="store_true", help="use benchmarks/projects instead")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument(
        "--models",
        nargs="+",
        metavar="PATTERN",
        help="ready models in place of training, a pattern a seed, such as 'm/{project}.0.zici'",
    )
    arguments = parser.parse_args()
    parent = DEV_PROJECTS if arguments.dev else arguments.data / "day-one"
    tests = sorted(parent.glob("*/dev.csv" if arguments.dev else "*/test.jsonl"))
    if not tests:
        parser.error(f"{parent} holds no projects")
    projects = [Project(test.parent, zici.read(test)) for test in tests]
    if arguments.models:
        return ([(p.load(pattern), p) for p in projects] for pattern in arguments.models)
    return ([(p.train(seed), p) for p in projects] for seed in arguments.seeds)


def main() -> None:
    rounds = []
    for pairs in models_and_projects(__doc__):
        rounds.append([project.run(model) for model, project in pairs])
    seeds, store = list(map(pooled, rounds)), pairs[0][1].store("day-one")
    keep_table(store, "All", ["", "Score"], [["Runs", len(seeds)], *targets(seeds)])
    print_split("Kind", {kind: [s.by[kind] for s in seeds] for kind in seeds[0].by}, store)
    by_project = zip(*rounds, strict=True)
    print_split("Project", {its[0].name: [run.scores for run in its] for its in by_project}, store)


if __name__ == "__main__":
    main()
