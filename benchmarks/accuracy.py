"""Intent and slot accuracy of zici beside its peers, with the cost of training each."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from statistics import mean
from time import process_time
from typing import Any

from benchmarks import datasets, options, systems
from benchmarks.datasets import Corpus, texts
from benchmarks.noise import misheard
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
    "minilm": "Frozen MiniLM + CRFsuite",
    "setfit": "SetFit + CRFsuite",
    "diet": "Rasa DIET",
}
WITH_VARIANTS = {
    f"{peer}+variants": f"{SYSTEMS[peer]}, with variants" for peer in ("fasttext", "tfidf-svm")
}
SCORES = {"slot_f1": "Slot F1", "intent_accuracy": "Intent", "overall_accuracy": "Overall"}
HOMOPHONE_SETS = ("cais", "ecdt", "massive-zh")
HOMOPHONE_RATE, HOMOPHONE_DRAWS = 0.1, 3
TIMED_TEXTS = 100


def run(system: str, corpus: Corpus, seed: int, arguments: Namespace) -> Result:
    if system == "diet":
        model = train_diet(arguments.rasa_python, corpus, USUAL_EPOCHS, arguments.redo)
        with running_diet(arguments.rasa_python, model) as diet:
            return systems.measure(diet, model, corpus)
    trained = systems.train(system, corpus, seed, arguments.redo)
    parser = systems.load(trained)
    result = systems.measure(parser, trained, corpus)
    if corpus.name in HOMOPHONE_SETS and system != "bert":
        heard = misheard(corpus.test, HOMOPHONE_RATE, HOMOPHONE_DRAWS)
        result["misheard_test"] = systems.scores(parser, heard)
    if corpus.name in datasets.FEW_EXAMPLE_SETS:
        result["cpu_milliseconds"] = cpu_milliseconds(parser, corpus)
    return result


def cpu_milliseconds(parser: Any, corpus: Corpus) -> float:
    """For one sentence at a time. Unlike wall time, it can be compared between runs."""
    sample = texts(datasets.sample(corpus.test, TIMED_TEXTS))
    start = process_time()
    for text in sample:
        parser.parse(text)
    return round(1000 * (process_time() - start) / len(sample), 4)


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
    options.add_systems(parser, [*SYSTEMS, *WITH_VARIANTS], default_systems)
    options.add_rasa(parser)
    arguments = parser.parse_args()
    if "diet" in arguments.systems and not arguments.rasa_python:
        parser.error("diet needs --rasa-python")
    return arguments


def score_cells(results: list[Result]) -> list[str]:
    return [percent(r["test"][metric] for r in results) for metric in SCORES]


def kept(results: list[Result]) -> str:
    return f"{100 * mean(r['test']['kept'] for r in results):.0f}"


def cost_cells(results: list[Result]) -> list[str]:
    return [
        spread((r["cpu_seconds"] for r in results), digits=0),
        spread([mean(r["megabytes"] for r in results)]),
    ]


def print_full_sets() -> None:
    print_table(
        "Intents and slots",
        [
            "Set",
            "System",
            "Runs",
            *SCORES.values(),
            "Kept",
            "Overall on dev",
            "Training, CPU s",
            "MB",
        ],
        (
            [
                name,
                SYSTEMS[system],
                len(results),
                *score_cells(results),
                kept(results),
                percent(r["dev"]["overall_accuracy"] for r in results),
                *cost_cells(results),
            ]
            for name in datasets.SLOT_SETS
            for system, results in stored_runs(STORE, name)
        ),
    )


def print_few_examples() -> None:
    rows = []
    for name in datasets.FEW_EXAMPLE_SETS:
        for system, results in stored_runs(STORE, name):
            label, (slot_f1, intent, overall) = SYSTEMS[system], score_cells(results)
            if name.rpartition("-")[0] in datasets.CLASSIFICATION_SETS:
                label, slot_f1, overall = label.removesuffix(" + CRFsuite"), "", ""
            times = [r["cpu_milliseconds"] for r in results if "cpu_milliseconds" in r]
            time = f"{mean(times):.2f}" if times else ""
            rows.append(
                [name, label, slot_f1, intent, overall, kept(results), time, *cost_cells(results)]
            )
    costs = "One sentence, CPU ms", "Training, CPU s", "MB"
    print_table("Few examples", ["Set", "System", *SCORES.values(), "Kept", *costs], rows)


def print_homophones() -> None:
    def cell(name: str, system: str) -> str:
        results = [r for r in STORE.find(f"{name}.{system}.*") if "misheard_test" in r]
        clean, heard = (
            [r[part]["overall_accuracy"] for r in results] for part in ("test", "misheard_test")
        )
        return f"{percent(heard)} ({100 * (mean(heard) - mean(clean)):+.1f})" if results else ""

    rows = (
        [label, *(cell(name, system) for name in HOMOPHONE_SETS)]
        for system, label in (SYSTEMS | WITH_VARIANTS).items()
    )
    print_table("Homophones", ["", *HOMOPHONE_SETS], [row for row in rows if any(row[1:])])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, (*datasets.SLOT_SETS, *datasets.FEW_EXAMPLE_SETS))
    arguments = parse_arguments(parser, ["fast", "fasttext", "tfidf-svm"])
    for name in arguments.sets if arguments.systems else ():
        run_all(STORE, datasets.load(arguments.data, name), arguments)
    print_few_examples()
    print_full_sets()
    print_homophones()


if __name__ == "__main__":
    main()
