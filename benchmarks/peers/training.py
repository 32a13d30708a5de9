"""Choosing the peers' settings on dev data, training them, and reading their answers."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.datasets import Corpus, hold_out, texts
from benchmarks.peers import crf
from benchmarks.peers.pipeline import Answer, Pipeline, classifier_class
from benchmarks.store import Result, Store, Trained, cached_model
from zici import Dataset, Prediction, Slot
from zici.data.prediction import PredictedSlot, RankedIntent


@dataclass(frozen=True)
class TrainedPeer:
    name: str
    parts: list[Trained]
    """The classifier, then CRFsuite if the data has slots."""

    @property
    def cpu_seconds(self) -> float:
        """For the chosen settings; the search for them is not counted."""
        return sum(part.cpu_seconds for part in self.parts)

    @property
    def megabytes(self) -> float:
        return sum(part.megabytes for part in self.parts)

    def load(self) -> Pipeline:
        return Pipeline(self.name, *(part.path for part in self.parts))


def train_peer(name: str, corpus: Corpus, redo: bool = False) -> TrainedPeer:
    """A cached peer. `redo` trains it again; to tune again, delete its peer-settings line."""
    key = f"{corpus.name}.{name}"
    settings = Store("peer-settings").get(key, lambda: _tune(name, corpus))["chosen"]

    def train_classifier(path: Path) -> None:
        _fit(name, corpus.train, corpus.chinese, settings).save(path)

    def train_crf(path: Path) -> None:
        examples = (
            (u.text, [(_crf_label(s), s.start, s.end) for s in u.slots]) for u in corpus.train
        )
        crf.train(examples, corpus.chinese, path)

    classifier_class(name)  # importing the library is no part of training time
    parts = [cached_model(key, train_classifier, redo)]
    if corpus.train.slot_labels:
        parts.append(cached_model(f"{corpus.name}.crfsuite", train_crf, redo))
    return TrainedPeer(name, parts)


def _tune(name: str, corpus: Corpus) -> Result:
    train, dev = (corpus.train, corpus.dev) if corpus.dev else hold_out(corpus.train, 0.2)
    tried = []
    for settings in classifier_class(name).candidates(len(train)):
        answers = _fit(name, train, corpus.chinese, settings).classify_many(texts(dev))
        right = mean(u.intent == intent for u, (intent, _) in zip(dev, answers, strict=True))
        tried.append((settings, round(right, 4)))
    chosen, accuracy = max(tried, key=lambda trial: trial[1])
    labelled = {" ".join(f"{k}={v}" for k, v in settings.items()): a for settings, a in tried}
    return {"chosen": chosen, "dev_accuracy": accuracy, "tried": labelled}


def _fit(name: str, data: Dataset, chinese: bool, settings: dict[str, Any]) -> Any:
    return classifier_class(name).fit(texts(data), [u.intent for u in data], chinese, **settings)


def as_prediction(answer: Answer) -> Prediction:
    """A peer's answer in zici's shape, so that one scorer judges both."""
    intent, confidence = answer["intent"], answer["confidence"]
    slots = [_predicted_slot(slot) for slot in answer["slots"]]
    return Prediction(answer["text"], intent, confidence, slots, [RankedIntent(intent, confidence)])


def _crf_label(slot: Slot) -> str:
    """CRFsuite knows only names, so a role and a group become part of the name."""
    return "\t".join(part or "" for part in slot.label).rstrip("\t")


def _predicted_slot(slot: dict[str, Any]) -> PredictedSlot:
    parts = zip(("name", "role", "group"), slot["name"].split("\t"), strict=False)
    label = {field: part for field, part in parts if part}
    return PredictedSlot(**slot | label, value=slot["text"], confidence=1.0)
