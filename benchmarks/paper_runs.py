"""The runs behind the MLWA paper's tables: what each row trains, and what is kept of it."""

import importlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import zici
from benchmarks.bootstrap import sentence_counts
from benchmarks.datasets import Corpus
from benchmarks.store import Result, Store, Trained, cached_model, find_model
from zici.evaluation.scores import predict, score

STORE = Store("paper")
BASELINES = ("slot-gated", "sf-id", "cm-net", "stack-propagation")
ABLATIONS: dict[str, dict[str, Any]] = {
    "no-multiple-levels": {"multiple_levels": False},
    "no-sentence-level": {"sentence_adapter": False},
    "no-character-level": {"character_adapter": False},
    "characters-only": {"sentence_adapter": False, "character_adapter": False},
}
MLWA_VARIANTS = ABLATIONS | {
    "mlwa": {},
    "mlwa-rjieba": {"segmenter": "rjieba"},
    "mlwa-scaled-gates": {"scaled_gates": True},
}
_CAIS_ONLY = ("mlwa-rjieba", "mlwa-scaled-gates")
_CAIS = {"batch_size": 32, "learning_rate": 3e-3}
_ECDT = {"batch_size": 32, "learning_rate": 5e-3}
SCHEDULE: dict[str, dict[str, dict[str, Any]]] = {
    "cais": {
        "slot-gated": _CAIS | {"epochs": 50, "patience": 15},
        "cm-net": _CAIS | {"epochs": 18, "bfloat16": True},
        "stack-propagation": _CAIS | {"epochs": 50},
        "mlwa": _CAIS | {"epochs": 30, "bfloat16": True, "segmenter": "given"},
    },
    "ecdt": {
        "slot-gated": _ECDT | {"epochs": 60, "patience": 15},
        "sf-id": {"learning_rate": 5e-3, "epochs": 40},
        "cm-net": _ECDT | {"epochs": 20, "bfloat16": True},
        "stack-propagation": _ECDT | {"learning_rate": 3e-3, "epochs": 120},
        "mlwa": _ECDT | {"learning_rate": 6e-3, "epochs": 32, "bfloat16": True, "tag_width": 64},
    },
}
"""For each set and architecture, the settings that differ from its defaults."""


def seeds(name: str, system: str, asked: list[int] | None) -> list[int]:
    """By default three, but one for the rows of CAIS other than the full model."""
    if name == "ecdt" and system in _CAIS_ONLY:
        return []
    return asked or ([0, 1, 2] if name == "ecdt" or system == "mlwa" else [0])


def run(corpus: Corpus, system: str, seed: int, redo: bool = False) -> Result:
    key = f"{corpus.name}.{system}.{seed}"
    return STORE.get(key, partial(_train_and_score, corpus, system, seed, redo), redo)


def timing_model(corpus: Corpus, system: str) -> Trained:
    """The first run's model if it is still cached. Otherwise one epoch is enough for timing."""
    if found := find_model(_model_name(corpus, system, 0)):
        return found
    arch, settings = _recipe(corpus, system)
    train = _trainer(corpus, arch, settings | {"epochs": 1}, seed=0)
    return cached_model(_model_name(corpus, system, "timing"), train)


def _recipe(corpus: Corpus, system: str) -> tuple[str, dict[str, Any]]:
    arch = "mlwa" if system in MLWA_VARIANTS else system
    return arch, SCHEDULE[corpus.name].get(arch, {}) | MLWA_VARIANTS.get(system, {})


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
    arch, settings = _recipe(corpus, system)
    train = _trainer(corpus, arch, settings, seed)
    trained = cached_model(_model_name(corpus, system, seed), train, redo)
    model = zici.load(trained.path)
    predictions = predict(model, corpus.test)
    history = model.manifest.history
    return {
        "settings": settings,
        "test": _rounded(score(corpus.test, predictions).headlines()),
        "dev": _rounded(model.manifest.scores),
        "cpu_seconds": trained.cpu_seconds,
        "epochs": len(history),
        "dev_overall_by_epoch": " ".join(f"{epoch['overall_accuracy']:.4f}" for epoch in history),
        "sentences": sentence_counts(corpus.test.utterances, predictions),
    }


def _rounded(scores: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 6) for name, value in scores.items()}
