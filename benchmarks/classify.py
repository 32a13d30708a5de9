"""Short-text classification, clean and noisy: `fast` and CAR beside fastText and two SVMs."""

import csv
import json
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

import msgspec
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import datasets, options, systems, timing
from benchmarks.datasets import Corpus, texts
from benchmarks.noise import noisy
from benchmarks.store import Result, Store
from benchmarks.tables import percent, print_table, spread
from zici import Dataset, Utterance

STORE = Store("classify")
PEERS = {"fasttext": "fastText", "tfidf-svm": "TF-IDF SVM", "tf-svm": "TF-SVM"}
CARS = {"car": "`car`", "car-pretrained": "`car`, pretrained vectors"}
ABLATIONS = [car + ablation for car in CARS for ablation in systems.CAR_ABLATIONS if ablation]
SYSTEMS = {"fast": "`fast`"} | CARS | PEERS
SYSTEMS |= {f"{p}+variants": f"{PEERS[p]}, with variants" for p in ("fasttext", "tfidf-svm")}
NOISE_RATE = 0.1
NEIGHBOUR_QUERIES = 2000
MACRO_F1_SETS = ("tweet-emotion",)

_TRAIN_AND_PRINT_CPU_SECONDS = """
import time, zici, zici.nn.pipeline
data = zici.read(sys.argv[1])
start = time.process_time()
zici.train(data, progress=False)
print(time.process_time() - start)
"""


def full_ag_news(folder: Path) -> Corpus:
    """From Zhang et al.'s train.csv and test.csv: class, title, description, with no header."""

    def read(name: str) -> Dataset:
        with (folder / name).open(encoding="utf-8", newline="") as file:
            rows = csv.reader(file)
            return Dataset([Utterance(f"{title} {body}", label) for label, title, body in rows])

    train, dev = datasets.hold_out(read("train.csv"), 0.05)
    return Corpus("ag-news-full", train, dev, read("test.csv"), chinese=False)


def with_noise(data: Dataset, seed: int = 0) -> Dataset:
    changed = noisy(texts(data), NOISE_RATE, seed)
    return Dataset([Utterance(text, u.intent) for text, u in zip(changed, data, strict=True)])


def run(system: str, corpus: Corpus, seed: int, redo: bool) -> Result:
    trained = systems.train(system, corpus, seed, redo)
    parser = systems.load(trained)
    result = systems.measure(parser, trained, corpus)
    result["noisy_test"] = systems.scores(parser, with_noise(corpus.test))
    if system == "tfidf-svm":
        result["neighbour"] = neighbour_scores(parser.classifier.vectors, corpus)
    elif system in ("fast", *CARS):
        result["neighbour"] = neighbour_scores(parser.embed, corpus)
    return result


def neighbour_scores(embed: Callable[[list[str]], Any], corpus: Corpus) -> Result:
    """How often the nearest training text, by cosine, has a test text's class."""
    queries = datasets.sample(corpus.test, NEIGHBOUR_QUERIES)
    nearest = KNeighborsClassifier(n_neighbors=1, metric="cosine")
    nearest.fit(embed(texts(corpus.train)), [u.intent for u in corpus.train])
    accuracy = nearest.score(embed(texts(queries)), [u.intent for u in queries])
    return {"intent_accuracy": round(float(accuracy), 4)}


def print_scores(title: str, part: str, names: list[str]) -> None:
    """A system a row. The mean is of accuracy, and needs a result for every set."""
    macro_f1_sets = [name for name in names if name in MACRO_F1_SETS and part != "neighbour"]

    def figures(system: str, name: str, metric: str = "intent_accuracy") -> list[float]:
        return [r[part][metric] for r in STORE.find(f"{name}.{system}.*") if part in r]

    rows = []
    for system, label in SYSTEMS.items():
        accuracies = [figures(system, name) for name in names]
        if any(accuracies):
            average = [mean(map(mean, accuracies))] if all(accuracies) else []
            macro_f1s = [figures(system, name, "macro_f1") for name in macro_f1_sets]
            rows.append([label, *map(percent, (*accuracies, average, *macro_f1s))])
    print_table(title, ["", *names, "Mean", *(f"{name} macro-F1" for name in macro_f1_sets)], rows)


def print_ablations(title: str, part: str, names: list[str]) -> None:
    """Points of accuracy that each run gains over the whole model's mean."""

    def gain(car: str, ablation: str, name: str) -> str:
        whole, ablated = (
            [r[part]["intent_accuracy"] for r in STORE.find(f"{name}.{system}.*")]
            for system in (car, car + ablation)
        )
        cell = percent(accuracy - mean(whole) for accuracy in ablated) if whole else ""
        return f"+{cell}" if cell[:1].isdigit() else cell

    rows = (
        [label, f"`{setting}={json.dumps(value)}`", *(gain(car, ablation, name) for name in names)]
        for car, label in CARS.items()
        for ablation, changed in systems.CAR_ABLATIONS.items()
        for setting, value in changed.items()
    )
    print_table(title, ["", "Ablation", *names], rows)


def print_car_costs(names: list[str]) -> None:
    def cell(results: list[Result]) -> str:
        seconds, size = ([r[cost] for r in results] for cost in ("cpu_seconds", "megabytes"))
        return f"{spread(seconds, digits=0)}; {mean(size):.0f}" if results else ""

    rows = (
        [label, *(cell(STORE.find(f"{name}.{car}.*")) for name in names)]
        for car, label in CARS.items()
    )
    print_table("CAR's costs", ["Training, CPU s; MB", *names], rows)


def time_systems(corpus: Corpus) -> Result:
    parsers = {s: systems.load(systems.train(s, corpus)) for s in ("fast", "tfidf-svm", "fasttext")}
    sample = texts(datasets.sample(corpus.test, 2000))
    return {
        "batch": timing.batch_rates(parsers, sample),
        "single": timing.single_milliseconds(parsers, sample[:600]),
    }


def print_speed(corpora: Iterable[Corpus]) -> None:
    timing.pin_to_one_core()
    store = Store("classify-speed")
    timed = {c.name: store.get(c.name, partial(time_systems, c), redo=True) for c in corpora}
    rows = []
    for system in ("fast", "tfidf-svm", "fasttext"):
        cells = (f"{t['batch'][system]:,.0f}; {t['single'][system]:.3f}" for t in timed.values())
        rows.append([f"{SYSTEMS[system]}: texts a second; ms for one", *cells, ""])
    for peer in ("tfidf-svm", "fasttext"):
        batch = [t["batch"]["fast"] / t["batch"][peer] for t in timed.values()]
        single = [t["single"][peer] / t["single"]["fast"] for t in timed.values()]
        for way, ratios in (("batch", batch), ("one text", single)):
            cells = (f"{ratio:.2f}x" for ratio in (*ratios, geometric_mean(ratios)))
            rows.append([f"`fast` against {SYSTEMS[peer]}, {way}", *cells])
    print_table("Speed on one core", ["", *timed, "Geometric mean"], rows)


def time_training(data: Dataset, times: int) -> Result:
    """Train in a fresh process on `times` as many rows, the added ones made distinct by noise."""
    rows = {u.text: u.intent for u in data}
    wanted = times * len(rows)
    for seed in count():
        if len(rows) >= wanted:
            break
        rows |= {u.text: u.intent for u in with_noise(data, seed)}
    lines = [{"text": text, "intent": intent} for text, intent in islice(rows.items(), wanted)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.jsonl")
        path.write_bytes(msgspec.json.Encoder().encode_lines(lines))
        process = timing.fresh_process(_TRAIN_AND_PRINT_CPU_SECONDS, path)
    seconds = float(process.first_line)
    return {"rows": wanted, "cpu_seconds": seconds, "peak_megabytes": process.peak_megabytes}


def print_scaling(arguments: Namespace) -> None:
    data = datasets.load(arguments.data, "thucnews").train
    store = Store("classify-scaling")
    results = [
        store.get(f"thucnews.x{times}", partial(time_training, data, times), arguments.redo)
        for times in (1, 10)
    ]
    print_table(
        "Training `fast` on more rows",
        ["Rows", "CPU s", "Against the first", "Peak memory, MB"],
        (
            [
                f"{r['rows']:,}",
                f"{r['cpu_seconds']:.0f}",
                f"{r['cpu_seconds'] / results[0]['cpu_seconds']:.1f}x",
                f"{r['peak_megabytes']:,.0f}",
            ]
            for r in results
        ),
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, datasets.CLASSIFICATION_SETS)
    options.add_systems(parser, [*SYSTEMS, *ABLATIONS], ["fast", *PEERS])
    parser.add_argument("--ag-news-csv", type=Path, help="add the full AG News from this folder")
    parser.add_argument("--speed", action="store_true", help="time `fast` beside the peers")
    parser.add_argument("--scaling", action="store_true", help="train on ten times thucnews")
    arguments = parser.parse_args()

    corpora = [datasets.load(arguments.data, name) for name in arguments.sets]
    if arguments.ag_news_csv:
        corpora.append(full_ag_news(arguments.ag_news_csv))
    for corpus in corpora:
        for system in arguments.systems:
            for seed in systems.seeds_for(system, arguments.seeds):
                key = f"{corpus.name}.{system}.{seed}"
                STORE.get(key, partial(run, system, corpus, seed, arguments.redo), arguments.redo)

    names = [corpus.name for corpus in corpora]
    print_scores("Accuracy on dev", "dev", names)
    print_scores("Accuracy on test", "test", names)
    print_scores(f"Accuracy on test, {NOISE_RATE:.0%} of characters mistyped", "noisy_test", names)
    print_scores("Nearest-neighbour accuracy of each system's vectors", "neighbour", names)
    print_ablations("CAR's ablations", "test", names)
    print_ablations("CAR's ablations, on mistyped text", "noisy_test", names)
    print_car_costs(names)
    if arguments.scaling:
        print_scaling(arguments)
    if arguments.speed:
        print_speed(corpora)


if __name__ == "__main__":
    main()
