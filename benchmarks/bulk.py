"""`zici parse` on large files: growth in time and memory, two cores, and against `parse_many`.

python -m benchmarks.bulk MODEL DATA [--lines 1000000] [--rounds 3]

The lines are DATA's texts, repeated. Times are wall seconds, the median of the rounds, and the
command's include its start-up and its writing. Memory is the sum of its processes' peaks. Linux.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

import zici
from benchmarks.tables import print_table

CORES = sorted(os.sched_getaffinity(0))
Cost = tuple[float, float]
"""Seconds, and megabytes."""


def write_input(path: Path, texts: Iterable[str]) -> Path:
    if path.suffix == ".parquet":
        pq.write_table(pa.table({"text": list(texts)}), path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
        elif path.suffix == ".jsonl":
            file.writelines(msgspec.json.encode({"text": text}).decode() + "\n" for text in texts)
        else:
            file.writelines(text + "\n" for text in texts)
    return path


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    with suppress(OSError, IndexError):  # It has just ended.
        peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                note_peaks(int(child), peaks)


def command(model: Path, source: Path, ending: str, cores: int) -> Cost:
    output = source.with_name(f"output{ending}")
    arguments = [sys.executable, "-m", "zici", "parse", model, "-i", source, "-o", output]
    os.sched_setaffinity(0, CORES[:cores])
    peaks: dict[int, int] = {}
    start = time.perf_counter()
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            note_peaks(process.pid, peaks)
            time.sleep(0.05)
        seconds = time.perf_counter() - start
        if process.returncode:
            sys.exit(process.communicate()[1])
    output.unlink()
    return seconds, sum(peaks.values()) * 1024 / 1e6


def library(model: zici.Model, texts: Iterable[str]) -> Cost:
    os.sched_setaffinity(0, CORES[:1])
    start = time.perf_counter()
    for _ in model.parse_many(texts):
        pass
    return time.perf_counter() - start, 0


def measure(runs: dict[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """The runs take turns, so that a noisy moment hits them all."""
    costs = [{name: run() for name, run in runs.items()} for _ in range(rounds)]
    return {
        name: (median(cost[name][0] for cost in costs), median(cost[name][1] for cost in costs))
        for name in runs
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path, help="labelled data, for its texts")
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if len(CORES) < 2:
        parser.error("this needs two cores")
    sentences = [" ".join(u.text.splitlines()) for u in zici.read(arguments.data, partition="test")]
    texts = list(islice(cycle(sentences), arguments.lines))
    tenth = texts[: len(texts) // 10]

    with TemporaryDirectory() as scratch:
        parse = partial(command, arguments.model)
        small = write_input(Path(scratch, "small.txt"), tenth)
        large = write_input(Path(scratch, "large.txt"), texts)
        runs: dict[str, Callable[[], Cost]] = {
            "`parse_many`": partial(library, zici.load(arguments.model), texts),
            "txt to jsonl": partial(parse, large, ".jsonl", 1),
        }
        for ending in "jsonl", "csv", "parquet":
            source = write_input(Path(scratch, f"large.{ending}"), texts)
            runs[f"{ending} to {ending}"] = partial(parse, source, f".{ending}", 1)
        on_one_core = list(runs)
        runs["small on 1"] = partial(parse, small, ".jsonl", 1)
        runs["small on 2"] = partial(parse, small, ".jsonl", 2)
        runs["large on 2"] = partial(parse, large, ".jsonl", 2)
        costs = measure(runs, arguments.rounds)

    costs["large on 1"] = costs["txt to jsonl"]
    growth = []
    for cores in 1, 2:
        (t0, m0), (t1, m1) = costs[f"small on {cores}"], costs[f"large on {cores}"]
        sizes = f"{t0:.1f} s, {m0:.0f} MB", f"{t1:.1f} s, {m1:.0f} MB"
        speed = costs["large on 1"][0] / t1
        growth.append([cores, *sizes, f"{t1 / t0:.1f}x", f"{m1 / m0:.2f}x", f"{speed:.2f}x"])
    header = ["Cores", f"{len(tenth):,} lines", f"{len(texts):,} lines", "Time", "Memory"]
    print_table("Growth, txt to jsonl", [*header, "Against one core"], growth)

    rates = {name: len(texts) / costs[name][0] for name in on_one_core}
    print_table(
        f"One core, {len(texts):,} lines",
        ["Run", "Lines a second", "Of `parse_many`", "Core-hours for a billion"],
        [
            [
                name,
                f"{rate:,.0f}",
                f"{rate / rates['`parse_many`']:.0%}",
                f"{1e9 / rate / 3600:.1f}",
            ]
            for name, rate in rates.items()
        ],
    )


if __name__ == "__main__":
    main()
