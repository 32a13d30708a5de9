"""Tables 1 and 2 of the MLWA paper (Teng et al. 2021): the published figures beside ours."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import product
from typing import Any

import zici
from benchmarks import datasets, options, paper_runs, timing
from benchmarks.bootstrap import METRICS, lead
from benchmarks.datasets import Corpus
from benchmarks.paper_runs import BASELINES, MLWA_VARIANTS, PUBLISHED, STORE
from benchmarks.peers.diet import running_diet, train_diet
from benchmarks.store import Result
from benchmarks.tables import print_table, spread

MODELS = {
    "slot-gated": "Slot-Gated",
    "sf-id": "SF-ID",
    "cm-net": "CM-Net (approximation)",
    "stack-propagation": "Stack-Propagation",
    "mlwa": "MLWA",
    "no-multiple-levels": "No multiple levels",
    "no-sentence-level": "No sentence-level adapter",
    "no-character-level": "No character-level adapter",
    "characters-only": "Characters only",
}
SYSTEMS = [*BASELINES, *MLWA_VARIANTS]
SCHEDULES = {PUBLISHED: "published schedule", "": "default schedules"}
PAPER_SCORES = {
    "cais": {
        "slot-gated": "81.13 / 94.37 / 80.83",
        "sf-id": "84.85 / 94.27 / 82.41",
        "cm-net": "86.16 / 94.56 / -",
        "stack-propagation": "87.64 / 94.37 / 84.68",
        "mlwa": "88.61 / 95.16 / 86.17",
        "no-multiple-levels": "82.91 / 95.06 / 80.43",
        "no-sentence-level": "86.31 / 94.96 / 83.99",
        "no-character-level": "88.28 / 94.66 / 85.18",
    },
    # The paper's ECDT test set is private. These are by 1053399472/CAISandSMP, on its public split.
    "ecdt": {
        "slot-gated": "62.94 / 91.11 / 57.03",
        "sf-id": "71.59 / 94.07 / 63.33",
        "stack-propagation": "78.91 / 94.44 / 72.59",
        "mlwa": "73.60 / 93.70 / 70.00",
    },
}
METRIC_TITLES = ["Slot F1", "Intent", "Overall"]
WORD_WEIGHTS = {
    "sentence_word_weight": "Sentences, training",
    "character_word_weight": "Characters, training",
    "dev_outside_slots": "Outside slots, dev",
    "dev_in_slots": "Inside slots, dev",
}


def latencies(corpus: Corpus, arguments: Namespace) -> dict[str, float]:
    """Milliseconds for one `parse`, for each model that has results."""
    parsers: dict[str, Any] = {
        model: zici.load(paper_runs.timing_model(corpus, model).path)
        for model in stored(corpus.name, MODELS)
    }
    with ExitStack() as running:
        if python := arguments.rasa_python:
            diet = train_diet(python, corpus, epochs=1)
            parsers["diet"] = running.enter_context(running_diet(python, diet))
        return timing.single_milliseconds(parsers, datasets.texts(corpus.test))


def stored(name: str, models: Iterable[str], schedule: str = "") -> dict[str, list[Result]]:
    return {m: results for m in models if (results := STORE.find(f"{name}.{m}{schedule}.*"))}


def print_scores(name: str, schedule: str) -> None:
    print_table(
        f"{name.upper()}, {SCHEDULES[schedule]}",
        ["Model", "Published", "Runs", *METRIC_TITLES, "Macro-F1", "Training, CPU s"],
        (
            [
                MODELS[model],
                PAPER_SCORES[name].get(model, ""),
                len(results),
                *(spread((r["test"][m] for r in results), 100, 2) for m in (*METRICS, "macro_f1")),
                spread((r["cpu_seconds"] for r in results), digits=0),
            ]
            for model, results in stored(name, MODELS, schedule).items()
        ),
    )


def print_leads(name: str, schedule: str) -> None:
    """Over the baselines, which have one schedule each, and the ablations at MLWA's own."""
    runs = stored(name, BASELINES) | stored(name, MODELS, schedule)
    counts = {model: [r["sentences"] for r in results] for model, results in runs.items()}
    if full := counts.pop("mlwa", None):
        print_table(
            f"MLWA's lead in points, with a 95% interval, {name.upper()}, {SCHEDULES[schedule]}",
            ["MLWA's lead over", *METRIC_TITLES],
            ([MODELS[model], *lead(full, other)] for model, other in counts.items()),
        )


def print_word_weights(name: str, schedule: str) -> None:
    rows = []
    for model, results in stored(name, ["mlwa", *paper_runs.ABLATIONS], schedule).items():
        runs = [result["word_weights"] for result in results]
        if runs[0]:
            means = (
                spread((r[w] for r in runs), 1, 2) if w in runs[0] else "" for w in WORD_WEIGHTS
            )
            rows.append([MODELS[model], *means])
    title = f"The words' mean weight, {name.upper()}, {SCHEDULES[schedule]}"
    print_table(title, ["Model", *WORD_WEIGHTS.values()], rows)


def print_times(corpus: Corpus, arguments: Namespace) -> None:
    names = MODELS | {"diet": "Rasa's DIET"}
    rows = ([names[model], f"{ms:.2f}"] for model, ms in latencies(corpus, arguments).items())
    print_table(f"One sentence, {corpus.name.upper()}", ["Model", "Parse, ms"], rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, list(PAPER_SCORES))
    options.add_systems(parser, SYSTEMS, list(MODELS))
    parser.add_argument("--time", action="store_true", help="also time each model's parse")
    options.add_rasa(parser)
    arguments = parser.parse_args()
    corpora = [datasets.load(arguments.data, name) for name in arguments.sets]
    for corpus, system, seed in product(corpora, arguments.systems, arguments.seeds):
        if paper_runs.can_run(corpus, system):
            paper_runs.run(corpus, system, seed, arguments.redo)
    for corpus in corpora:
        for schedule in SCHEDULES:
            if stored(corpus.name, MODELS, schedule):
                print_scores(corpus.name, schedule)
                print_leads(corpus.name, schedule)
                print_word_weights(corpus.name, schedule)
        if arguments.time or arguments.rasa_python:
            timing.pin_to_one_core()
            print_times(corpus, arguments)


if __name__ == "__main__":
    main()
