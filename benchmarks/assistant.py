"""What an assistant needs beyond accuracy: rejection, new values, misheard words, wrong labels.

python -m benchmarks.assistant DATA_FOLDER [--parts rejection values ...] [--redo]
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import zici
from benchmarks import datasets, systems
from benchmarks.store import Result, Store, cached_model
from benchmarks.tables import print_table, spread
from zici import Dataset, Model, Slot, Utterance
from zici.evaluation.judging import is_right, slot_set
from zici.evaluation.scores import predict

STORE = Store("assistant")
DISTRACTORS = 10


def fast(folder: Path, name: str, seed: int) -> tuple[datasets.Corpus, Model]:
    corpus = datasets.load(folder, name)
    return corpus, systems.load(systems.train("fast", corpus, seed))


def rejection(folder: Path, name: str, seed: int) -> Result:
    """Trained with no out-of-scope examples but the built-in ones."""
    corpus, model = fast(folder, name, seed)
    model.reject = True
    path = folder / name / "out_of_scope.jsonl"
    outside = zici.read(path) if path.exists() else ()
    scores = zici.evaluate(model, corpus.test.with_utterances([*corpus.test, *outside]))
    figures = {
        "AUROC": scores.auroc,
        "kept": scores.rejection.kept,
        "out of scope refused": scores.rejection.out_of_scope_refused,
        "calibration error": scores.calibration_error,
    }
    return {label: 100 * share for label, share in figures.items() if share is not None}


def checks(folder: Path, name: str, seed: int) -> Result:
    """What the refusals that follow the network cost, and save."""
    corpus, model = fast(folder, name, seed)
    pairs = list(zip(corpus.test, predict(model, corpus.test), strict=True))
    counts = {"sentences": len(pairs)}
    for reason in "unsupported", "several_commands":
        refused = [is_right(gold, p) for gold, p in pairs if p.reason == reason]
        counts |= {f"`{reason}`": len(refused), f"`{reason}`, though right": sum(refused)}
    return counts


def slot_values(utterance: Utterance) -> set[tuple[str, str]]:
    return {(slot.name, utterance.text[slot.start : slot.end]) for slot in utterance.slots}


def lexicon_lines(folder: Path) -> list[str]:
    paths = sorted((folder / "lexicons").glob("*.txt"))
    return sorted({line for path in paths for line in path.read_text("utf-8").split()})


def values(folder: Path, name: str, seed: int) -> Result:
    """A third of all values leave training, with their sentences, and are then listed."""
    corpus, rng = datasets.load(folder, name), random.Random(seed)
    every = sorted({v for u in (*corpus.train, *corpus.dev, *corpus.test) for v in slot_values(u)})
    hidden = set(rng.sample(every, len(every) // 3))
    train, dev = (
        data.with_utterances(u for u in data if not slot_values(u) & hidden)
        for data in (corpus.train, corpus.dev)
    )
    trained = cached_model(
        f"{name}.hidden-values.{seed}.zici", lambda p: zici.train(train, dev=dev, seed=seed).save(p)
    )
    model = zici.load(trained.path)
    hidden = {(slot, value) for slot, value in hidden if slot in model.slots}

    def measure() -> tuple[float, float]:
        missed, others = [], []
        for gold, prediction in zip(corpus.test, predict(model, corpus.test), strict=True):
            spans = [s for s in gold.slots if (s.name, gold.text[s.start : s.end]) in hidden]
            missed += [span not in slot_set(prediction.slots) for span in slot_set(spans)]
            others += [] if spans else [is_right(gold, prediction)]
        return 100 * sum(missed) / len(missed), 100 * sum(others) / len(others)

    missed, others = measure()
    pool, lists = lexicon_lines(folder), defaultdict(list)
    for slot, value in sorted(hidden):
        lists[slot] += [value, *rng.sample(pool, DISTRACTORS)]
    for slot, listed in lists.items():
        model.add_values(slot, listed)
    missed_after, others_after = measure()
    return {
        "hidden values missed": missed,
        "missed once listed": missed_after,
        "errors removed": 100 * (1 - missed_after / missed),
        "other sentences right": others,
        "points lost once listed": others - others_after,
    }


def recognised(folder: Path, name: str, seed: int) -> Result:
    """Trained on people's transcripts, run on a recogniser's output, with complete place lists."""

    def rows(split: str) -> list[dict]:
        lines = (folder / name / f"{split}.jsonl").read_text("utf-8").splitlines()
        return [row for row in map(json.loads, lines) if row["transcript"].strip()]

    def marked(row: dict) -> Utterance:
        text, slots = row["transcript"], []
        for _, slot, value in sorted(row["frame"], key=lambda entry: -len(entry[2])):
            start, end = text.find(value), text.find(value) + len(value)
            if value and start >= 0 and all(end <= s.start or s.end <= start for s in slots):
                slots.append(Slot(slot, start, end))
        return Utterance(text, row["frame"][0][0] if row["frame"] else None, tuple(slots))

    train = Dataset(list(map(marked, rows("train"))))
    trained = cached_model(
        f"{name}.fast.{seed}.zici", lambda p: zici.train(train, seed=seed).save(p)
    )
    model, lexicon = zici.load(trained.path), folder / name / "lexicon"
    for slot, listed in json.loads((lexicon / "ontology.json").read_bytes())["slots"].items():
        if slot in model.slots and "poi_name" in listed:
            places = (lexicon / "poi_name.txt").read_text("utf-8").split()
            model.add_values(slot, places, complete=True)
    names = "misheard", "repaired", "heard right", "spoiled", "wrongly changed", "null"
    counts = dict.fromkeys(names, 0)
    for row in rows("test"):
        gold = {value for _, slot, value in row["frame"] if slot in model.parts.lexicon.complete}
        counts["misheard"] += sum(value not in row["text"] for value in gold)
        counts["heard right"] += sum(value in row["text"] for value in gold)
        for slot in model.parse(row["text"]).slots:
            if slot.value is None and slot.text not in gold:
                counts["null"] += 1
            elif slot.value != slot.text:
                outcome = "spoiled" if slot.text in gold else "wrongly changed"
                counts["repaired" if slot.value in gold else outcome] += 1
    return counts


def wrong_labels(folder: Path, name: str, seed: int) -> Result:
    """5% of the training intents are changed at random."""
    from zici.training.suspects import suspects

    data, rng = datasets.load(folder, name).train, random.Random(seed)
    changed, intents = (
        {u.source for u in rng.sample(data.utterances, len(data) // 20)},
        data.intents,
    )
    spoiled = data.with_utterances(
        replace(u, intent=rng.choice([i for i in intents if i != u.intent]))
        if u.source in changed
        else u
        for u in data
    )
    found = suspects(spoiled)
    hits = sum(finding.source in changed for finding in found[:400])
    return {"suspects": len(found), "% of the top 400 that were changed": hits / 4}


PARTS = {
    "rejection": (rejection, ["ecdt", "clinc150", "massive-zh"], 3),
    "checks": (checks, ["cais-10shot", "ecdt-10shot", "ecdt", "massive-zh"], 3),
    "values": (values, ["cais", "massive-zh"], 3),
    "recognised": (recognised, ["asr-nav"], 1),
    "wrong-labels": (wrong_labels, ["cais"], 3),
}
"""Each part's measure, its data sets, and how many seeds it runs."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--redo", action="store_true", help="measure again; models stay cached")
    arguments = parser.parse_args()
    for part in arguments.parts:
        measure, names, n_seeds = PARTS[part]
        results = {
            name: [
                STORE.get(
                    f"{part}.{name}.{seed}",
                    partial(measure, arguments.folder, name, seed),
                    arguments.redo,
                )
                for seed in range(n_seeds)
            ]
            for name in names
        }
        columns = list(results[names[0]][0])
        rows = [
            [name, *(spread(run[column] for run in runs if column in run) for column in columns)]
            for name, runs in results.items()
        ]
        print_table(part, ["Data", *columns], rows)


if __name__ == "__main__":
    main()
