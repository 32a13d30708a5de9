"""Rasa's DIET, driven in its own environment: Python 3.10 with `rasa[jieba]==3.6.21`."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.datasets import Corpus
from benchmarks.peers.pipeline import Answer
from benchmarks.store import Trained, cached_model
from zici import Dataset, Utterance

USUAL_EPOCHS = 100
RASA_ENVIRONMENT = {
    "RASA_TELEMETRY_ENABLED": "false",
    "RASA_MAX_CACHE_SIZE": "0",
    "OMP_NUM_THREADS": "1",
    "TF_INTER_OP_PARALLELISM_THREADS": "1",
    "TF_INTRA_OP_PARALLELISM_THREADS": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "PYTHONWARNINGS": "ignore",
}

# Rasa would learn `faq/fare` as `faq`. With another slash, DIET has the same classes as zici.
_OTHER_SLASH = "\N{DIVISION SLASH}"


def train_diet(python: Path, corpus: Corpus, epochs: int, redo: bool = False) -> Trained:
    """A cached model that `rasa run` can serve. One epoch is enough for timing."""

    def train(path: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "config.yml").write_text(json.dumps(_config(corpus.chinese, epochs)))
            Path(folder, "nlu.json").write_text(json.dumps(_training_data(corpus.train)))
            subprocess.run(
                _worker(python, "train", "config.yml", "nlu.json", path),
                cwd=folder,
                env=os.environ | RASA_ENVIRONMENT,
                stdout=sys.stderr,
                check=True,
            )

    return cached_model(f"{corpus.name}.diet-{epochs}.tar.gz", train, redo)


class Diet:
    """A loaded model. A pipe carries each text, for about 1% of the time that DIET takes."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def parse(self, text: str) -> Answer:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(text), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise RuntimeError("Rasa stopped; its own message is above")
        answer = json.loads(line)
        return {
            "text": text,
            "intent": answer["intent"]["name"].replace(_OTHER_SLASH, "/"),
            "confidence": answer["intent"]["confidence"],
            "slots": [_slot(text, entity) for entity in answer["entities"]],
        }

    def parse_many(self, texts: Iterable[str]) -> list[Answer]:
        """Rasa has no batch interface."""
        return [self.parse(text) for text in texts]


@contextmanager
def running_diet(python: Path, model: Trained) -> Iterator[Diet]:
    with subprocess.Popen(
        _worker(python, "parse", model.path),
        env=os.environ | RASA_ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield Diet(process)


def _worker(python: Path, *arguments: str | Path) -> list[str | Path]:
    # -I keeps this folder, whose modules are named after libraries, off Rasa's import path.
    script = Path(__file__).with_name("diet_worker.py")
    return [python.absolute(), "-I", "-W", "ignore", script, *arguments]


def _config(chinese: bool, epochs: int) -> dict[str, Any]:
    return {
        "recipe": "default.v1",
        "assistant_id": "benchmark",
        "language": "zh" if chinese else "en",
        "pipeline": [
            {"name": "JiebaTokenizer" if chinese else "WhitespaceTokenizer"},
            {"name": "RegexFeaturizer", "use_word_boundaries": not chinese},
            {"name": "LexicalSyntacticFeaturizer"},
            {"name": "CountVectorsFeaturizer"},
            {
                "name": "CountVectorsFeaturizer",
                "analyzer": "char_wb",
                "min_ngram": 1,
                "max_ngram": 4,
            },
            {"name": "DIETClassifier", "epochs": epochs, "random_seed": 1},
        ],
    }


def _training_data(data: Dataset) -> dict[str, Any]:
    return {
        "rasa_nlu_data": {
            "common_examples": [_example(utterance) for utterance in data],
            "lookup_tables": [
                {"name": name, "elements": values} for name, values in data.values.items()
            ],
            "regex_features": [
                {"name": name, "pattern": pattern}
                for name, patterns in data.patterns.items()
                for pattern in patterns
            ],
        }
    }


def _example(utterance: Utterance) -> dict[str, Any]:
    entities = [
        {"entity": slot.pop("name"), "value": utterance.text[slot["start"] : slot["end"]], **slot}
        for slot in msgspec.to_builtins(utterance.slots)
    ]
    intent = {"intent": utterance.intent.replace("/", _OTHER_SLASH)} if utterance.intent else {}
    return {"text": utterance.text, "entities": entities, **intent}


def _slot(text: str, entity: dict[str, Any]) -> dict[str, Any]:
    start, end = entity["start"], entity["end"]
    place = {"start": start, "end": end, "text": text[start:end]}
    return {
        "name": entity["entity"],
        **place,
        "role": entity.get("role"),
        "group": entity.get("group"),
    }
