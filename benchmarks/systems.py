"""zici's models and the peers by name, trained once and judged by one scorer."""

import importlib
from pathlib import Path
from typing import Any

import zici
from benchmarks.datasets import Corpus, texts
from benchmarks.peers.pipeline import CLASSIFIERS
from benchmarks.peers.training import TrainedPeer, as_prediction, train_peer
from benchmarks.store import Result, Trained, cached_model, find_model
from zici import Dataset, Prediction
from zici.evaluation.scores import score

CAR_ABLATIONS: dict[str, dict[str, Any]] = {
    "": {},
    "-no-word-average": {"word_average": False},
    "-no-ngrams": {"ngrams": False},
    "-no-residual": {"residual_blocks": 0},
}
"""Each name follows `car` or `car-pretrained`."""
ENGLISH_WORD_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PEERS = (*CLASSIFIERS, "fasttext+variants", "tfidf-svm+variants")
_ONE_SEED = (*PEERS, "diet", "bert")


def seeds_for(system: str, seeds: list[int]) -> list[int]:
    """The linear peers barely vary, and SetFit, DIET and BERT are too slow to repeat."""
    return [0] if system in _ONE_SEED else seeds


def train(system: str, corpus: Corpus, seed: int = 0, redo: bool = False) -> Trained | TrainedPeer:
    """The cached model of a peer, an architecture, a CAR ablation or a student."""
    if system in PEERS:
        return train_peer(system, corpus, redo)
    return train_zici(system, corpus, seed, redo)


def train_zici(system: str, corpus: Corpus, seed: int = 0, redo: bool = False) -> Trained:
    name = model_name(system, corpus, seed)
    if not redo and (found := find_model(name)):  # without loading PyTorch or training a teacher
        return found
    options = _options(system, corpus)
    importlib.import_module("zici.nn.pipeline")  # loading PyTorch is not training time

    def train_and_save(path: Path) -> None:
        zici.train(corpus.train, dev=corpus.dev, seed=seed, progress=False, **options).save(path)

    return cached_model(name, train_and_save, redo)


def model_name(system: str, corpus: Corpus, seed: int = 0) -> str:
    return f"{corpus.name}.{system}.{seed}.zici"


def _options(system: str, corpus: Corpus) -> dict[str, Any]:
    if system.startswith("car-pretrained"):
        encoder = "backbone" if corpus.chinese else ENGLISH_WORD_ENCODER
        ablation = CAR_ABLATIONS[system.removeprefix("car-pretrained")]
        return {"arch": "car", "settings": {"word_encoder": encoder} | ablation}
    if system.startswith("car"):
        return {"arch": "car", "settings": CAR_ABLATIONS[system.removeprefix("car")]}
    if system == "bert":
        encoder = "bert-base-chinese" if corpus.chinese else "bert-base-uncased"
        return {"arch": "bert", "settings": {"encoder": f"google-bert/{encoder}"}}
    if system == "teacher":
        return {"teacher": train_zici("bert", corpus).path}
    if system == "unlabelled":
        return {"unlabelled": list(corpus.unlabelled)}
    if system == "teacher+unlabelled":
        return _options("teacher", corpus) | _options("unlabelled", corpus)
    return {"arch": system}


def load(trained: Trained | TrainedPeer) -> Any:
    """Something with `parse` and `parse_many`."""
    return trained.load() if isinstance(trained, TrainedPeer) else zici.load(trained.path)


def measure(parser: Any, trained: Trained | TrainedPeer, corpus: Corpus) -> Result:
    """What every benchmark records of a model."""
    return {
        "test": scores(parser, corpus.test),
        "dev": scores(parser, corpus.dev) if corpus.dev else None,
        "cpu_seconds": round(trained.cpu_seconds, 2),
        "megabytes": round(trained.megabytes, 2),
    }


def scores(parser: Any, data: Dataset) -> Result:
    """The papers' scores, and the share of texts that rejection kept. No peer rejects any."""
    predictions = [
        answer if isinstance(answer, Prediction) else as_prediction(answer)
        for answer in parser.parse_many(texts(data))
    ]
    scored = score(data.utterances, predictions)
    figures = scored.headlines() | {"kept": scored.rejection.kept}
    return {name: round(value, 6) for name, value in figures.items() if value is not None}
