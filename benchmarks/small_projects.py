"""zici beside DIET on real Rasa projects, each with a fifth of its sentences held out."""

import hashlib
from argparse import ArgumentParser
from pathlib import Path

import msgspec

import zici
from benchmarks.accuracy import SCORES, SYSTEMS, parse_arguments, run_all, stored_runs
from benchmarks.datasets import Corpus, hold_out
from benchmarks.store import Store
from benchmarks.tables import percent, print_table, spread

STORE = Store("small-projects")


def split(project: Path) -> Corpus:
    train, test = hold_out(zici.read(project), 0.2)
    # The name holds a digest, so results from different splits never meet in one table.
    rows = [[(u.text, u.intent, u.slots) for u in part] for part in (train, test)]
    digest = hashlib.sha256(msgspec.json.encode(rows)).hexdigest()[:8]
    return Corpus(f"{project.resolve().name}-{digest}", train, None, test, chinese=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path, help="folders of Chinese Rasa projects")
    arguments = parse_arguments(parser, ["fast"])
    corpora = [split(project) for project in arguments.projects]
    for corpus in corpora:
        run_all(STORE, corpus, arguments)
    print_table(
        "Held-out sentences of small projects (only zici rejects any)",
        ["Project", "Train / test", "System", "Runs", *SCORES.values(), "Kept", "Training, CPU s"],
        (
            [
                corpus.name.rpartition("-")[0],
                f"{len(corpus.train)} / {len(corpus.test)}",
                SYSTEMS[system],
                len(results),
                *(percent(r["test"][metric] for r in results) for metric in (*SCORES, "kept")),
                spread((r["cpu_seconds"] for r in results), digits=0),
            ]
            for corpus in corpora
            for system, results in stored_runs(STORE, corpus.name)
        ),
    )


if __name__ == "__main__":
    main()
