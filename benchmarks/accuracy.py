"""Intent and slot accuracy of zici beside its peers, with the cost of training each."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from benchmarks import datasets, options, systems
from benchmarks.datasets import Corpus
from benchmarks.peers.diet import USUAL_EPOCHS, running_diet, train_diet
from benchmarks.store import Result, Store
from benchmarks.tables import percent, print_table, spread

STORE = Store("accuracy")
SYSTEMS = {
    "fast": "zici",
    "teacher": "zici with a teacher",
    "teacher+unlabelled": "zici with a teacher and logs",
    "unlabelled": "zici with logs",
    "bert": "zici's BERT",
    "fasttext": "fastText + CRFsuite",
    "tfidf-svm": "TF-IDF SVM + CRFsuite",
    "diet": "Rasa DIET",
}
SCORES = {"slot_f1": "Slot F1", "intent_accuracy": "Intent", "overall_accuracy": "Overall"}


def run(system: str, corpus: Corpus, seed: int, arguments: Namespace) -> Result:
    if system == "diet":
        model = train_diet(arguments.rasa_python, corpus, USUAL_EPOCHS, arguments.redo)
        with running_diet(arguments.rasa_python, model) as diet:
            return systems.measure(diet, model, corpus)
    trained = systems.train(system, corpus, seed, arguments.redo)
    return systems.measure(systems.load(trained), trained, corpus)


def run_all(store: Store, corpus: Corpus, arguments: Namespace) -> None:
    for system in arguments.systems:
        if system.endswith("unlabelled") and not corpus.unlabelled:
            continue
        for seed in systems.seeds_for(system, arguments.seeds):
            key = f"{corpus.name}.{system}.{seed}"
            store.get(key, partial(run, system, corpus, seed, arguments), arguments.redo)


def stored_runs(store: Store, name: str) -> Iterator[tuple[str, list[Result]]]:
    """Each system that has results on a set, with one result a seed."""
    for system in SYSTEMS:
        if results := store.find(f"{name}.{system}.*"):
            yield system, results


def parse_arguments(parser: ArgumentParser, default_systems: list[str]) -> Namespace:
    options.add_systems(parser, list(SYSTEMS), default_systems)
    options.add_rasa(parser)
    arguments = parser.parse_args()
    if "diet" in arguments.systems and not arguments.rasa_python:
        parser.error("diet needs --rasa-python")
    return arguments


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, (*datasets.SLOT_SETS, datasets.FEW_SHOT_CLASSIFICATION))
    arguments = parse_arguments(parser, ["fast", "fasttext", "tfidf-svm"])
    for name in arguments.sets:
        run_all(STORE, datasets.load(arguments.data, name), arguments)
    print_table(
        "Intent and slots on test (a student's training time leaves out its teacher's)",
        ["Set", "System", "Runs", *SCORES.values(), "Overall on dev", "Training, CPU s", "MB"],
        (
            [
                name,
                SYSTEMS[system],
                len(results),
                *(
                    percent(r["test"][metric] for r in results if metric in r["test"])
                    for metric in SCORES
                ),
                percent(r["dev"]["overall_accuracy"] for r in results if r["dev"]),
                spread((r["cpu_seconds"] for r in results), digits=0),
                spread(r["megabytes"] for r in results),
            ]
            for name in arguments.sets
            for system, results in stored_runs(STORE, name)
        ),
    )


if __name__ == "__main__":
    main()
