"""Choosing the peers' settings on dev data, training them, and reading their answers."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.datasets import Corpus, hold_out, sample, texts
from benchmarks.noise import with_variants
from benchmarks.peers import crf
from benchmarks.peers.pipeline import Answer, Pipeline, classifier_class
from benchmarks.store import Result, Store, Trained, cached_model
from zici import Dataset, Prediction, Slot, Utterance
from zici.data.prediction import PredictedSlot, RankedIntent

SETTINGS = Store("peer-settings")
_CRF_SEARCH_ROWS = {"massive-zh": 2000, "snips": 2000, "atis": 1200}
"""With so many tags a fit takes about a minute, so the search trains on a sample."""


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


def train_peer(system: str, corpus: Corpus, redo: bool = False) -> TrainedPeer:
    """A cached peer. `redo` trains it again; to tune again, delete its peer-settings line.

    `NAME+variants` has NAME's settings, and also learns from a misheard copy of each sentence.
    """
    name, plus, variants = system.partition("+")
    data = with_variants(corpus.train) if variants else corpus.train
    settings = SETTINGS.get(f"{corpus.name}.{name}", lambda: _tune(name, corpus))["chosen"]

    def train_classifier(path: Path) -> None:
        _fit(name, data, corpus.chinese, settings).save(path)

    classifier_class(name)  # importing the library is no part of training time
    parts = [cached_model(f"{corpus.name}.{system}", train_classifier, redo)]
    if data.slot_labels:
        chosen = SETTINGS.get(f"{corpus.name}.crfsuite", lambda: _tune_crf(corpus))["chosen"]
        parts.append(
            cached_model(
                f"{corpus.name}.crfsuite{plus}{variants} {_label(chosen)}",
                lambda path: _fit_crf(data, corpus.chinese, path, chosen),
                redo,
            )
        )
    return TrainedPeer(name, parts)


def _tuning_split(corpus: Corpus) -> tuple[Dataset, Dataset]:
    dev = corpus.dev or corpus.peers_dev
    return (corpus.train, dev) if dev else hold_out(corpus.train, 0.2)


def _tune(name: str, corpus: Corpus) -> Result:
    train, dev = _tuning_split(corpus)
    candidates = classifier_class(name).candidates(len(train))
    if len(candidates) == 1:
        return {"chosen": candidates[0]}

    def accuracy(settings: dict[str, Any]) -> float:
        answers = _fit(name, train, corpus.chinese, settings).classify_many(texts(dev))
        return mean(u.intent == intent for u, (intent, _) in zip(dev, answers, strict=True))

    refinements = () if corpus.chinese else getattr(classifier_class(name), "refinements", ())
    return _search(accuracy, {}, [candidates, *([{}, change] for change in refinements)])


def _tune_crf(corpus: Corpus) -> Result:
    """By the share of dev sentences with every slot right, as overall accuracy needs."""
    train, dev = _tuning_split(corpus)
    if corpus.name in _CRF_SEARCH_ROWS:
        train = sample(train, _CRF_SEARCH_ROWS[corpus.name])
    first = {setting: values[0] for setting, values in crf.GRID.items()}
    rounds = [[{setting: value} for value in values] for setting, values in crf.GRID.items()]
    accuracy = partial(_crf_accuracy, train, dev, corpus.chinese)
    return _search(accuracy, first, rounds) | {"rows": len(train)}


def _search(
    accuracy: Callable[[dict[str, Any]], float],
    chosen: dict[str, Any],
    rounds: list[list[dict[str, Any]]],
) -> Result:
    """Each round keeps the best of its changes to the settings so far."""
    tried: dict[str, float] = {}

    def once(settings: dict[str, Any]) -> float:
        if (label := _label(settings)) not in tried:
            tried[label] = round(accuracy(settings), 4)
        return tried[label]

    for changes in rounds:
        chosen = max([chosen | change for change in changes], key=once)
    return {"chosen": chosen, "dev_accuracy": once(chosen), "tried": tried}


def _crf_accuracy(train: Dataset, dev: Dataset, chinese: bool, settings: dict[str, Any]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crf")
        _fit_crf(train, chinese, path, settings)
        tagger = crf.Crf(path, chinese)
        return mean(
            {(s["name"], s["start"], s["end"]) for s in tagger.slots(u.text)} == set(_spans(u))
            for u in dev
        )


def _label(settings: dict[str, Any]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())


def _fit_crf(data: Dataset, chinese: bool, path: Path, settings: dict[str, Any]) -> None:
    crf.train(((u.text, _spans(u)) for u in data), chinese, path, **settings)


def _spans(utterance: Utterance) -> list[crf.Span]:
    return [(_crf_label(slot), slot.start, slot.end) for slot in utterance.slots]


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
