"""Tables 1 and 2 of the MLWA paper (Teng et al. 2021): the published figures beside ours."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from typing import Any

import zici
from benchmarks import datasets, options, paper_runs, timing
from benchmarks.bootstrap import METRICS, lead
from benchmarks.datasets import Corpus
from benchmarks.paper_runs import STORE
from benchmarks.peers.diet import running_diet, train_diet
from benchmarks.store import Result
from benchmarks.tables import print_table, spread
from zici import Model, Prediction

SYSTEMS = {
    "slot-gated": "Slot-Gated",
    "sf-id": "SF-ID",
    "cm-net": "CM-Net (approximation)",
    "stack-propagation": "Stack-Propagation",
    "mlwa": "MLWA",
    "mlwa-published": "MLWA, published schedule",
    "no-multiple-levels": "No multiple levels",
    "no-sentence-level": "No sentence-level adapter",
    "no-character-level": "No character-level adapter",
    "characters-only": "Characters only",
}
TABLES = {
    "Table 1": [*paper_runs.BASELINES, "mlwa", "mlwa-published"],
    "Table 2": [*paper_runs.ABLATIONS, "mlwa"],
}
PUBLISHED = {
    "cais": {
        "slot-gated": "81.13 / 94.37 / 80.83",
        "sf-id": "84.85 / 94.27 / 82.41",
        "cm-net": "86.16 / 94.56 / -",
        "stack-propagation": "87.64 / 94.37 / 84.68",
        "mlwa": "88.61 / 95.16 / 86.17",
        "mlwa-published": "88.61 / 95.16 / 86.17",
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


class _WithGivenWords:
    """Lets a model that has no segmenter be timed on texts alone."""

    def __init__(self, model: Model, corpus: Corpus) -> None:
        self._model, self._words = model, {u.text: u.words for u in corpus.test}

    def parse(self, text: str) -> Prediction:
        return self._model.parse(text, words=self._words[text])


def latencies(corpus: Corpus, arguments: Namespace) -> dict[str, float]:
    """Milliseconds for one `parse`, for each system that has results."""
    parsers: dict[str, Any] = {}
    for system, _ in stored(corpus.name, list(SYSTEMS)):
        model = zici.load(paper_runs.timing_model(corpus, system).path)
        given = model.manifest.segmenter == "given"
        parsers[system] = _WithGivenWords(model, corpus) if given else model
    with ExitStack() as running:
        if python := arguments.rasa_python:
            diet = train_diet(python, corpus, epochs=1)
            parsers["diet"] = running.enter_context(running_diet(python, diet))
        return timing.single_milliseconds(parsers, datasets.texts(corpus.test))


def stored(name: str, systems: Sequence[str]) -> Iterator[tuple[str, list[Result]]]:
    return ((s, results) for s in systems if (results := STORE.find(f"{name}.{s}.*")))


def print_scores(title: str, name: str) -> None:
    print_table(
        f"{title}, {name.upper()}",
        ["Model", "Published", "Runs", *METRIC_TITLES, "Macro-F1", "Training, CPU s"],
        (
            [
                SYSTEMS[system],
                PUBLISHED[name].get(system, ""),
                len(results),
                *(spread((r["test"][m] for r in results), 100, 2) for m in (*METRICS, "macro_f1")),
                spread((r["cpu_seconds"] for r in results), digits=0),
            ]
            for system, results in stored(name, TABLES[title])
        ),
    )


def print_leads(name: str) -> None:
    counts = {s: [r["sentences"] for r in results] for s, results in stored(name, list(SYSTEMS))}
    if full := counts.pop("mlwa", None):
        print_table(
            f"MLWA's lead in points, with a 95% interval, {name.upper()}",
            ["Over", *METRIC_TITLES],
            ([SYSTEMS[system], *lead(full, runs)] for system, runs in counts.items()),
        )


def print_word_weights(name: str) -> None:
    rows = []
    for system, results in stored(name, list(paper_runs.MLWA_VARIANTS)):
        runs = [result["word_weights"] for result in results]
        if runs[0]:
            means = (
                spread((r[w] for r in runs), 1, 2) if w in runs[0] else "" for w in WORD_WEIGHTS
            )
            rows.append([SYSTEMS[system], *means])
    print_table(f"The words' mean weight, {name.upper()}", ["Model", *WORD_WEIGHTS.values()], rows)


def print_times(corpus: Corpus, arguments: Namespace) -> None:
    names = SYSTEMS | {"diet": "Rasa's DIET"}
    rows = ([names[system], f"{ms:.2f}"] for system, ms in latencies(corpus, arguments).items())
    print_table(f"One sentence, {corpus.name.upper()}", ["Model", "Parse, ms"], rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, list(PUBLISHED))
    options.add_systems(parser, list(SYSTEMS), list(SYSTEMS))
    parser.add_argument("--time", action="store_true", help="also time each model's parse")
    options.add_rasa(parser)
    arguments = parser.parse_args()
    corpora = [datasets.load(arguments.data, name) for name in arguments.sets]
    for corpus, system, seed in product(corpora, arguments.systems, arguments.seeds):
        if paper_runs.can_run(corpus, system):
            paper_runs.run(corpus, system, seed, arguments.redo)
    for corpus in corpora:
        for title in TABLES:
            print_scores(title, corpus.name)
        print_leads(corpus.name)
        print_word_weights(corpus.name)
        if arguments.time or arguments.rasa_python:
            timing.pin_to_one_core()
            print_times(corpus, arguments)


if __name__ == "__main__":
    main()
