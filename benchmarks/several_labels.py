"""Several labels a text: micro-F1 and speed, beside linear SVMs and fastText's one-against-all."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

import zici
from benchmarks import options, timing
from benchmarks.datasets import texts
from benchmarks.peers.fasttext import tokens, train_on_lines
from benchmarks.peers.svm import TfidfSvm
from benchmarks.store import Result, Store, Trained, cached_model
from benchmarks.tables import percent, print_table, spread
from zici.evaluation.scores import score
from zici.text.tags import Labels

SETS = {"duee": True, "nlupp-banking": False}
"""Whether each is Chinese."""
SYSTEMS = {"fast": "`fast`", "svm": "TF-IDF SVM", "fasttext": "fastText"}
STORE = Store("several-labels")


class Peer:
    """Gives each label that reaches its threshold. As with `fast`, a text keeps its best label
    if every training text has one."""

    thresholds: Sequence[float]

    def __init__(self, folder: Path) -> None:
        self.labels = Labels.of(train := zici.read(folder / "train.jsonl"))
        self.keeps_best, self.chinese = not train.rejects_by_default, SETS[folder.name]
        self.folder, self.train, self.threshold = folder, train, 0.0

    def scores(self, texts: Sequence[str]) -> Any:
        """(texts, labels)"""
        raise NotImplementedError

    def chosen(self, scores: Any, threshold: float) -> Any:
        return (scores >= threshold) | self.keeps_best & (scores == scores.max(1, keepdims=True))

    def choose_threshold(self) -> float:
        """On dev. Gives the micro-F1 there."""
        dev = zici.read(self.folder / "dev.jsonl")
        scores, gold = self.scores(texts(dev)), self.labels.applying(dev.utterances)
        f1s = [f1_score(gold, self.chosen(scores, t), average="micro") for t in self.thresholds]
        self.threshold = self.thresholds[np.argmax(f1s)]
        return float(max(f1s))

    def parse(self, text: str) -> list[str]:
        return self.parse_many([text])[0]

    def parse_many(self, texts: Sequence[str]) -> list[list[str]]:
        rows = self.chosen(self.scores(texts), self.threshold)
        return [[self.labels.intents[label] for label in row.nonzero()[0]] for row in rows]


class Svms(Peer):
    thresholds = np.linspace(-0.8, 0.2, 21).tolist()

    def __init__(self, folder: Path, cost: float) -> None:
        super().__init__(folder)
        self._peer = TfidfSvm(self.chinese)
        self._peer.svm.set_params(C=cost)
        for vectorizer in self._peer.vectorizers:
            vectorizer.fit(texts(self.train))
        x, y = self._peer.vectors(texts(self.train)), self.labels.applying(self.train.utterances)
        svms = OneVsRestClassifier(self._peer.svm).fit(x, y).estimators_
        self._weights = np.stack([svm.coef_[0] for svm in svms], 1)
        self._biases = np.concatenate([svm.intercept_ for svm in svms])

    def scores(self, texts: Sequence[str]) -> Any:
        return self._peer.vectors(texts) @ self._weights + self._biases


class OneAgainstAll(Peer):
    thresholds = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)

    def __init__(self, folder: Path, ngrams: int, rate: float) -> None:
        super().__init__(folder)
        ids = self.labels.class_ids
        lines = [
            "".join(f"__label__{ids[name]} " for name in u.label_names)
            + f"{tokens(u.text, self.chinese)}\n"
            for u in self.train
        ]
        settings = {"wordNgrams": ngrams, "lr": rate, "epoch": 100 if len(lines) < 3000 else 25}
        self._model = train_on_lines(lines, loss="ova", **settings)
        self._columns = {f"__label__{index}": index for index in ids.values()}

    def scores(self, texts: Sequence[str]) -> Any:
        lines = [tokens(text, self.chinese) for text in texts]
        scores = np.zeros((len(texts), len(self._columns)))
        for row, line in zip(scores, lines, strict=True):
            labels, chances = self._model.predict(line, k=10)
            row[[self._columns[label] for label in labels]] = chances
        return scores


def fitted_peer(system: str, folder: Path) -> Peer:
    """With the settings and threshold that do best on dev."""
    if system == "svm":
        return max((Svms(folder, cost) for cost in TfidfSvm.costs), key=Peer.choose_threshold)
    candidates = (OneAgainstAll(folder, *settings) for settings in product((1, 2), (0.3, 1.0)))
    return max(candidates, key=Peer.choose_threshold)


def trained(folder: Path, seed: int, redo: bool = False) -> Trained:
    def train(path: Path) -> None:
        data, dev = (zici.read(folder / f"{split}.jsonl") for split in ("train", "dev"))
        zici.train(data, dev=dev, seed=seed).save(path)

    return cached_model(f"{folder.name}.fast.{seed}.zici", train, redo)


def score_fast(folder: Path, data: zici.Dataset, seed: int, redo: bool) -> Result:
    model = trained(folder, seed, redo)
    scores = zici.evaluate(zici.load(model.path), data).headlines()
    return scores | {"cpu_seconds": model.cpu_seconds, "megabytes": model.megabytes}


def score_peer(peer: Peer, data: zici.Dataset) -> Result:
    answers = [
        zici.Prediction(text, None, 0, [], [], labels=labels)
        for text, labels in zip(texts(data), peer.parse_many(texts(data)), strict=True)
    ]
    return score(data, answers).headlines()


def run(folder: Path, arguments: Namespace) -> None:
    data, redo = zici.read(folder / f"{arguments.split}.jsonl"), arguments.redo
    peer = cache(partial(fitted_peer, folder=folder))
    key = f"{folder.name}.{arguments.split}"
    for system in arguments.systems:
        if system == "fast":
            for seed in arguments.seeds:
                STORE.get(f"{key}.fast.{seed}", partial(score_fast, folder, data, seed, redo), redo)
        else:
            STORE.get(f"{key}.{system}.0", lambda s=system: score_peer(peer(s), data), redo)

    def speeds() -> Result:
        parsers = {
            s: zici.load(trained(folder, arguments.seeds[0]).path) if s == "fast" else peer(s)
            for s in SYSTEMS
        }
        return {
            "milliseconds": timing.single_milliseconds(parsers, texts(data)),
            "rates": timing.batch_rates(parsers, texts(data)),
        }

    if set(arguments.systems) == set(SYSTEMS):
        STORE.get(f"{key}.speed", speeds, redo)


def row(name: str, split: str, system: str) -> list[str]:
    results = STORE.find(f"{name}.{split}.{system}.*")
    speeds = STORE.find(f"{name}.{split}.speed")
    shares = "micro_f1", "macro_f1", "overall_accuracy", "parent_f1"
    return [
        name,
        SYSTEMS[system],
        *(percent(result[share] for result in results if share in result) for share in shares),
        spread((speed["milliseconds"][system] for speed in speeds), digits=2),
        spread((speed["rates"][system] for speed in speeds), digits=0),
        spread((result["cpu_seconds"] for result in results if system == "fast"), digits=0),
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_data(parser, list(SETS))
    options.add_systems(parser, list(SYSTEMS), list(SYSTEMS))
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    timing.pin_to_one_core()
    for name in arguments.sets:
        run(arguments.data / name, arguments)
    header = ["Set", "System", "Micro-F1", "Macro-F1", "Exact match", "Parents' micro-F1"]
    header += ["One text (ms)", "Texts a second", "Training (CPU s)"]
    rows = [row(name, arguments.split, system) for name in arguments.sets for system in SYSTEMS]
    print_table(f"On {arguments.split}", header, rows)


if __name__ == "__main__":
    main()
