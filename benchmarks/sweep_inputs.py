"""The sweep's real sentences, and models that know their language."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import zici
from benchmarks import datasets
from benchmarks.store import cached_model
from tests.tiny_bert import make_tiny_bert
from zici import Dataset, Model, Utterance
from zici.nn.architectures import ARCHITECTURES
from zici.sklearn import TextClassifier

PLACE = "place_name"
TYPES: dict[str, Any] = {"date": "date", "time": "time"}
ONE_PASS = {"epochs": 1, "min_steps": 0}
SHORT_TRAINING = {"epochs": 1, "min_steps": 180}
_LISTED_VALUES = 10_000


@dataclass
class Inputs:
    data: Path
    scratch: Path
    retrain: bool

    @cached_property
    def massive(self) -> datasets.Corpus:
        return datasets.load(self.data, "massive-zh-10shot")

    @cached_property
    def duee(self) -> datasets.Corpus:
        return datasets.load(self.data, "duee")

    def sentences(self, *slots: str) -> list[str]:
        """In a seeded order, and with one of these slots if any is named."""
        found = datasets.sample(self.massive.test, len(self.massive.test))
        return [u.text for u in found if not slots or any(s.name in slots for s in u.slots)]

    def values(self, slot: str) -> list[str]:
        return [
            u.text[s.start : s.end] for u in self.massive.test for s in u.slots if s.name == slot
        ]

    def logs(self, count: int) -> list[str]:
        files = sorted((self.data / "corpus").glob("*.txt"))
        lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
        return random.Random(0).sample(lines, count)

    @cached_property
    def plain(self) -> Path:
        return self._model("plain", lambda: self._on_massive(self.massive.train))

    @cached_property
    def typed(self) -> Path:
        patterns = {"time": ["[一二两三四五六七八九十0-9]+点半?"]}
        data = replace(self.massive.train, slot_types=TYPES, patterns=patterns)
        return self._model("typed", lambda: self._on_massive(data, settings=SHORT_TRAINING))

    @cached_property
    def listed(self) -> Path:
        def with_places() -> Model:
            places = (self.data / "lexicons" / "thuocl_places.txt").read_text("utf-8").split()
            model = zici.load(self.plain)
            model.add_values(PLACE, [*self.values(PLACE), *places][:_LISTED_VALUES], complete=True)
            return model

        return self._model("listed", with_places)

    @cached_property
    def several_labels(self) -> Path:
        def train() -> Model:
            data, dev = datasets.sample(self.duee.train, 1_000), datasets.sample(self.duee.dev, 100)
            return zici.train(data, dev=dev, settings=ONE_PASS | {"epochs": 3})

        return self._model("several-labels", train)

    @cached_property
    def classifier(self) -> TextClassifier:
        data = datasets.sample(self.massive.train, 200)
        return TextClassifier(settings=ONE_PASS).fit(datasets.texts(data), [u.intent for u in data])

    @cached_property
    def architectures(self) -> dict[str, Path]:
        def train(name: str) -> Model:
            data, settings = datasets.sample(self.massive.train, 40), dict[str, Any](ONE_PASS)
            if not ARCHITECTURES[name].tags_slots:
                data = data.with_utterances(Utterance(u.text, u.intent) for u in data)
            if name == "bert":
                settings["encoder"] = str(make_tiny_bert(self.scratch / name, max_positions=512))
            return zici.train(data, arch=name, settings=settings)

        others = (name for name in ARCHITECTURES if name != "fast")
        return {"fast": self.plain} | {n: self._model(n, lambda n=n: train(n)) for n in others}

    def _on_massive(self, data: Dataset, **options: Any) -> Model:
        return zici.train(data, dev=datasets.sample(self.massive.peers_dev, 100), **options)

    def _model(self, name: str, make: Callable[[], Model]) -> Path:
        return cached_model(f"sweep.{name}.zici", lambda path: make().save(path), self.retrain).path
