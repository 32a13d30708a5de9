"""What a run leaves behind, so that a stopped benchmark resumes where it was.

Figures go under results/ and are committed, so they must hold no text from the data.
Trained models go under models/, which git ignores.
"""

import json
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zici.io.files import replacing

RESULTS = Path(__file__).parent / "results"
MODELS = Path(__file__).parent / "models"

Result = dict[str, Any]


@dataclass(frozen=True)
class Store:
    """One benchmark's results: a JSON file for each key, such as `cais.fast.0`."""

    benchmark: str

    def get(self, key: str, run: Callable[[], Result], redo: bool = False) -> Result:
        """The stored result; failing that, run and store it."""
        if not redo and (stored := self.find(key)):
            return stored[0]
        print(f"{self.benchmark}: {key}", file=sys.stderr, flush=True)
        result = run()
        _write_json(RESULTS / self.benchmark / f"{key}.json", result)
        return result

    def find(self, pattern: str) -> list[Result]:
        """The stored results whose keys match a glob, such as `cais.fast.*`."""
        paths = sorted((RESULTS / self.benchmark).glob(f"{pattern}.json"))
        return [json.loads(path.read_bytes()) for path in paths]


@dataclass(frozen=True)
class Trained:
    """A model's file or folder, and what training and saving it cost."""

    path: Path
    cpu_seconds: float

    @property
    def megabytes(self) -> float:
        files = self.path.iterdir() if self.path.is_dir() else [self.path]
        return sum(file.stat().st_size for file in files) / 1e6


def find_model(name: str) -> Trained | None:
    # The cost is written last, so a model without one is unfinished.
    path, cost = MODELS / name, MODELS / f"{name}.json"
    if path.exists() and cost.exists():
        return Trained(path, **json.loads(cost.read_bytes()))
    return None


def cached_model(name: str, train: Callable[[Path], object], redo: bool = False) -> Trained:
    """The model at models/NAME; failing that, have `train` write it there."""
    if not redo and (found := find_model(name)):
        return found
    path, cost = MODELS / name, MODELS / f"{name}.json"
    cost.unlink(missing_ok=True)
    if path.is_dir():
        shutil.rmtree(path)
    MODELS.mkdir(exist_ok=True)
    before = _cpu_seconds()
    train(path)
    cpu_seconds = round(_cpu_seconds() - before, 2)
    _write_json(cost, {"cpu_seconds": cpu_seconds})
    return Trained(path, cpu_seconds)


def _cpu_seconds() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])


def _write_json(path: Path, content: Result) -> None:
    with replacing(path) as file:
        file.write(json.dumps(content, indent=1).encode() + b"\n")
