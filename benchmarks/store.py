"""What a run leaves behind, so that a stopped benchmark resumes where it was.

Figures go under results/ and are committed, so they must hold no text from the data.
Trained models go under models/, which git ignores.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from zici.io.files import replacing

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "benchmarks" / "results"
MODELS = ROOT / "benchmarks" / "models"
_CODE = "src", "benchmarks", ":!benchmarks/results"

Result = dict[str, Any]

_commits_read: dict[tuple[str, str], str] = {}
"""Of the results that this process took from a file, by benchmark and key."""


class Entry(msgspec.Struct, kw_only=True):
    key: str
    commit: str
    """Ends in `-dirty` if the code had changes that were not committed."""
    date: str | None = None
    machine: str | None = None
    settings: dict[str, Any] | None
    """These three are None where they were not recorded."""
    result: Result


@dataclass(frozen=True)
class Store:
    """One benchmark's results: a file with a line for each key, such as `cais.fast.0`."""

    benchmark: str

    @property
    def path(self) -> Path:
        return RESULTS / f"{self.benchmark}.jsonl"

    def get(
        self, key: str, run: Callable[[], Result], redo: bool = False, **settings: Any
    ) -> Result:
        """The stored result; failing that, run and store it, with the command and `settings`."""
        if not redo and (stored := self.find(key)):
            return stored[0]
        print(f"{self.benchmark}: {key}", file=sys.stderr, flush=True)
        entry = Entry(
            key=key,
            commit=_running_commit(),
            date=datetime.now(UTC).date().isoformat(),
            machine=_machine(),
            settings={"arguments": _arguments(), **settings},
            result=run(),
        )
        self._add(entry)
        return entry.result

    def find(self, pattern: str) -> list[Result]:
        """The stored results whose keys match a glob, such as `cais.fast.*`."""
        entries = (Entry(**json.loads(line)) for line in self._lines())
        found = [entry for entry in entries if fnmatchcase(entry.key, pattern)]
        _commits_read.update({(self.benchmark, entry.key): entry.commit for entry in found})
        return [entry.result for entry in found]

    def _lines(self) -> list[bytes]:
        return self.path.read_bytes().splitlines() if self.path.exists() else []

    def _add(self, entry: Entry) -> None:
        with FileLock(MODELS / "results.lock"), replacing(self.path) as file:
            lines = {json.loads(line)["key"]: line for line in self._lines()}
            lines[entry.key] = json.dumps(msgspec.structs.asdict(entry)).encode()
            for key in sorted(lines):
                file.write(lines[key] + b"\n")


def stale_results() -> Counter[str]:
    """By commit, how many of the results read so far came from other code than today's."""
    return Counter(
        commit
        for commit in _commits_read.values()
        if commit != _running_commit() and _differs_from(commit)
    )


@cache
def _running_commit() -> str:
    commit = _git("rev-parse", "--short=10", "HEAD").stdout.strip()
    return f"{commit or 'unknown'}{'-dirty' if _differs_from('HEAD') else ''}"


@cache
def _differs_from(commit: str) -> bool:
    """Also true of a commit that git does not know."""
    return _git("diff", "--quiet", commit, "--", *_CODE).returncode != 0


def _machine() -> str:
    """Such as `AMD EPYC, 2 cores, Linux x86_64, Python 3.11.9`, and never the host's name."""
    cpuinfo = Path("/proc/cpuinfo")  # On Linux, `platform` does not know the processor's name.
    named = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, {system}"


def _git(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True)


def _arguments() -> str:
    """The command line, with each path cut to its last name."""
    parts = (argument.rpartition("=") for argument in sys.argv[1:])
    return " ".join(option + equals + Path(value).name for option, equals, value in parts)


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
    with replacing(cost) as file:
        file.write(json.dumps({"cpu_seconds": cpu_seconds}).encode())
    return Trained(path, cpu_seconds)


def _cpu_seconds() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])
