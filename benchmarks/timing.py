"""Timing on one core, on Linux. Systems take turns, so that a noisy moment hits them all."""

import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

# Unlike getrusage's figure, this one does not start from the parent's.
_PRINT_PEAK_KIB = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def pin_to_one_core() -> None:
    """Every thread of this process, and whatever it starts later."""
    core = max(os.sched_getaffinity(0))
    for thread in Path("/proc/self/task").iterdir():
        os.sched_setaffinity(int(thread.name), {core})


def interleaved(runs: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """What each run returned in each round, after one round to warm up."""
    results = defaultdict(list)
    for _ in range(rounds + 1):
        for name, run in runs.items():
            results[name].append(run())
    return {name: values[1:] for name, values in results.items()}


def seconds(function: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


def batch_rates(
    parsers: Mapping[str, Any], texts: Sequence[str], rounds: int = 5
) -> dict[str, float]:
    """Texts a second through `parse_many`, in the median round."""

    def rate(parser: Any) -> float:
        return len(texts) / seconds(lambda: list(parser.parse_many(texts)))

    rates = interleaved({name: partial(rate, parser) for name, parser in parsers.items()}, rounds)
    return {name: median(values) for name, values in rates.items()}


def single_milliseconds(
    parsers: Mapping[str, Any], texts: Sequence[str], rounds: int = 5
) -> dict[str, float]:
    """The median time of one `parse`. Each round takes its own share of the texts."""

    def next_share(parser: Any) -> Callable[[], list[float]]:
        shares = (texts[start :: rounds + 1] for start in range(rounds + 1))
        return lambda: [seconds(parser.parse, text) for text in next(shares)]

    times = interleaved({name: next_share(parser) for name, parser in parsers.items()}, rounds)
    return {name: 1000 * median(t for share in times[name] for t in share) for name in times}


@dataclass(frozen=True)
class Process:
    first_line: str
    seconds_to_first_line: float
    peak_megabytes: float


def fresh_process(
    code: str, *arguments: str | Path, python: str | Path = sys.executable
) -> Process:
    """Run Python code that prints one line; it finds `arguments` in `sys.argv`."""
    command = [python, "-u", "-c", f"import sys\n{code}\n{_PRINT_PEAK_KIB}", *arguments]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        first_line = process.stdout.readline()
        elapsed = perf_counter() - start
        peak_kib = process.stdout.read()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Process(first_line.strip(), elapsed, int(peak_kib) * 1024 / 1e6)
