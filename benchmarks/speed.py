"""What `fast` costs beside its peers, in one run on one core, from raw text to finished result."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import geometric_mean, mean, median

from benchmarks import accuracy, datasets, options, systems, timing
from benchmarks.accuracy import SYSTEMS
from benchmarks.cpu_time import compile_zici
from benchmarks.datasets import Corpus, texts
from benchmarks.peers.diet import running_diet, train_diet
from benchmarks.peers.training import train_peer
from benchmarks.store import Result, Store, find_model
from benchmarks.tables import print_table

STORE = Store("speed")
RATIO_SETS = ("cais", "ecdt", "massive-zh")
QUICK = ("fast", "fasttext", "tfidf-svm")
DIET_SET = "ecdt"
"""Where DIET is timed even without an accuracy."""

_ZICI_START = "import zici; print(zici.load(sys.argv[2]).parse(sys.argv[1]).confidence)"
_SVM_START = """
from benchmarks.peers.pipeline import Pipeline
print(Pipeline("tfidf-svm", *sys.argv[2:]).parse(sys.argv[1])["confidence"])
"""


def time_parsing(corpus: Corpus, arguments: Namespace) -> Result:
    """The quick systems; then, for the plot, one sentence through any other that was scored."""
    quick = {system: systems.load(systems.train(system, corpus)) for system in QUICK}
    sample = texts(datasets.sample(corpus.test, 2000))
    batch = timing.batch_rates(quick, sample)
    single = timing.single_milliseconds(quick, sample)

    scored = {system for system, _ in accuracy.stored_runs(accuracy.STORE, corpus.name)}
    others = {}  # A student is as quick as `fast`.
    for system in sorted(scored - {*QUICK, "diet", "teacher"}):
        if model := find_model(systems.model_name(system, corpus)):
            others[system] = systems.load(model)
        else:
            print(f"{corpus.name}: {system} has no cached model to time", file=sys.stderr)
    with ExitStack() as stack:
        if arguments.rasa_python and (corpus.name == DIET_SET or "diet" in scored):
            model = train_diet(arguments.rasa_python, corpus, epochs=1)
            others["diet"] = stack.enter_context(running_diet(arguments.rasa_python, model))
        single |= timing.single_milliseconds(others, sample[:150], rounds=2)
    return {"batch": batch, "single": single}


def measure_costs(corpus: Corpus, python: Path) -> Result:
    ours = systems.train_zici("fast", corpus)
    theirs = train_peer("tfidf-svm", corpus)
    text = texts(corpus.test)[0]
    parts = [part.path for part in theirs.parts]
    compile_zici()
    runs = {
        "fast": partial(timing.fresh_process, _ZICI_START, text, ours.path, python=python),
        "tfidf-svm": partial(timing.fresh_process, _SVM_START, text, *parts),
    }
    starts = timing.interleaved(runs, rounds=3)
    return {
        system: {
            "Start to first answer, s": median(p.seconds_to_first_line for p in starts[system]),
            "Peak memory to then, MB": max(p.peak_megabytes for p in starts[system]),
        }
        for system in runs
    }


def print_parsing(timed: dict[str, Result]) -> None:
    for way, title, digits in (
        ("batch", "Sentences a second", 0),
        ("single", "One sentence, ms", 3),
    ):
        rows = [
            [label, *(f"{t[way][s]:,.{digits}f}" if s in t[way] else "" for t in timed.values())]
            for s, label in SYSTEMS.items()
            if any(s in t[way] for t in timed.values())
        ]
        print_table(title, ["", *timed], rows)

    names = [name for name in RATIO_SETS if name in timed]
    rows = []
    for way, power in (("batch", 1), ("single", -1)):
        for peer in ("fasttext", "tfidf-svm", "diet"):
            figures = {name: timed[name][way] for name in names if peer in timed[name][way]}
            if ratios := {name: (f["fast"] / f[peer]) ** power for name, f in figures.items()}:
                cells = (f"{ratios[name]:.2f}x" if name in ratios else "" for name in names)
                rows.append([SYSTEMS[peer], way, *cells, f"{geometric_mean(ratios.values()):.2f}x"])
    print_table("zici's speed over each peer's", ["Peer", "", *names, "Geometric mean"], rows)


def print_costs(name: str, costs: Result) -> None:
    ours, theirs = costs["fast"], costs["tfidf-svm"]
    print_table(
        f"Start-up on {name}",
        ["", SYSTEMS["fast"], SYSTEMS["tfidf-svm"], "Ratio"],
        ([c, f"{ours[c]:.2f}", f"{theirs[c]:.2f}", f"{ours[c] / theirs[c]:.2f}"] for c in ours),
    )


def plot(timed: dict[str, Result], path: Path) -> None:
    from benchmarks.plot import accuracy_against_latency

    def overall(name: str, system: str) -> float | None:
        results = accuracy.STORE.find(f"{name}.{system}.*")
        return mean(r["test"]["overall_accuracy"] for r in results) if results else None

    panels = {
        name: {system: (ms, overall(name, system)) for system, ms in t["single"].items()}
        for name, t in timed.items()
    }
    accuracy_against_latency(panels, SYSTEMS, path)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, RATIO_SETS)
    options.add_rasa(parser)
    parser.add_argument(
        "--bare-python",
        type=Path,
        default=sys.executable,
        help="a Python with zici and no extras, for start-up time and memory",
    )
    parser.add_argument("--plot", type=Path, help="write accuracy against latency to this SVG")
    arguments = parser.parse_args()

    timing.pin_to_one_core()
    corpora = [datasets.load(arguments.data, name) for name in arguments.sets]
    first = corpora[0]
    costs = partial(measure_costs, first, arguments.bare_python)
    print_costs(first.name, STORE.get(f"{first.name}.costs", costs, redo=True))
    timed = {
        c.name: STORE.get(c.name, partial(time_parsing, c, arguments), redo=True) for c in corpora
    }
    print_parsing(timed)
    if arguments.plot:
        plot(timed, arguments.plot)


if __name__ == "__main__":
    main()
