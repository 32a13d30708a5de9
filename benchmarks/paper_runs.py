"""The runs behind the MLWA paper's tables: what each row trains, and what is kept of it."""

import importlib
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import zici
from benchmarks.bootstrap import sentence_counts
from benchmarks.datasets import Corpus
from benchmarks.store import Result, Store, Trained, cached_model, find_model
from zici import Model
from zici.evaluation.scores import predict, score

STORE = Store("paper")
BASELINES = ("slot-gated", "sf-id", "cm-net", "stack-propagation")
ABLATIONS: dict[str, dict[str, Any]] = {
    "no-multiple-levels": {"multiple_levels": False},
    "no-sentence-level": {"sentence_adapter": False},
    "no-character-level": {"character_adapter": False},
    "characters-only": {"sentence_adapter": False, "character_adapter": False},
}
PUBLISHED = "-published"
"""Ends the name of a run at the authors' schedule, with their words."""
_SCHEDULES: dict[str, dict[str, Any]] = {
    "": {},
    PUBLISHED: {"epochs": 100, "batch_size": 16, "learning_rate": 1e-3, "segmenter": "given"},
}
MLWA_VARIANTS = {
    name + ending: switches | schedule
    for ending, schedule in _SCHEDULES.items()
    for name, switches in ({"mlwa": {}} | ABLATIONS).items()
}
"""How each differs from the defaults. The baselines differ in nothing."""


def can_run(corpus: Corpus, system: str) -> bool:
    """The published schedule reads the words that come with the data."""
    return not system.endswith(PUBLISHED) or all(u.words for u in corpus.train)


def run(corpus: Corpus, system: str, seed: int, redo: bool = False) -> Result:
    key = f"{corpus.name}.{system}.{seed}"
    return STORE.get(key, partial(_train_and_score, corpus, system, seed, redo), redo)


def timing_model(corpus: Corpus, system: str) -> Trained:
    """The first run's model if it is still cached. Otherwise one epoch is enough for timing."""
    if found := find_model(_model_name(corpus, system, 0)):
        return found
    arch, settings = _recipe(system)
    train = _trainer(corpus, arch, settings | {"epochs": 1}, seed=0)
    return cached_model(_model_name(corpus, system, "timing"), train)


def _recipe(system: str) -> tuple[str, dict[str, Any]]:
    return ("mlwa", MLWA_VARIANTS[system]) if system in MLWA_VARIANTS else (system, {})


def _model_name(corpus: Corpus, system: str, label: int | str) -> str:
    return f"{corpus.name}.paper-{system}.{label}.zici"


def _trainer(
    corpus: Corpus, arch: str, settings: dict[str, Any], seed: int
) -> Callable[[Path], None]:
    importlib.import_module("zici.nn.pipeline")  # loading PyTorch is not training time
    return lambda path: zici.train(
        corpus.train, dev=corpus.dev, arch=arch, settings=settings, seed=seed
    ).save(path)


def _train_and_score(corpus: Corpus, system: str, seed: int, redo: bool) -> Result:
    arch, settings = _recipe(system)
    train = _trainer(corpus, arch, settings, seed)
    trained = cached_model(_model_name(corpus, system, seed), train, redo)
    model = zici.load(trained.path)
    predictions = predict(model, corpus.test)
    history = model.manifest.history
    return {
        "settings": model.manifest.settings,
        "test": _rounded(score(corpus.test, predictions).headlines()),
        "dev": _rounded(model.manifest.scores),
        "cpu_seconds": trained.cpu_seconds,
        "epochs": len(history),
        "dev_overall_by_epoch": " ".join(f"{epoch['overall_accuracy']:.4f}" for epoch in history),
        "word_weights": _rounded(_word_weights(model, corpus)),
        "sentences": sentence_counts(corpus.test.utterances, predictions),
    }


def _word_weights(model: Model, corpus: Corpus) -> dict[str, float]:
    """The gates' means over the kept epoch's batches, and the characters' gate on dev as well."""
    kept = max(model.manifest.history, key=lambda epoch: epoch["overall_accuracy"])
    means = {name: mean for name, mean in kept.items() if name.endswith("word_weight")}
    if "character_word_weight" in means:
        given = model.manifest.segmenter == "given"
        weights = defaultdict(list)
        for u in corpus.dev or ():
            for found in model.word_weights(u.text, words=u.words if given else None):
                in_slot = any(slot.start <= found.start < slot.end for slot in u.slots)
                weights["dev_in_slots" if in_slot else "dev_outside_slots"].append(found.weight)
        means |= {name: fmean(each) for name, each in weights.items()}
    return means


def _rounded(scores: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 6) for name, value in scores.items()}
