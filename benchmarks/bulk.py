"""`zici parse` on large files: growth in time and memory, two cores, and against `parse_many`.

python -m benchmarks.bulk MODEL DATA [--lines 1000000] [--rounds 3]

The lines are DATA's texts, repeated. Times are wall seconds, the median of the rounds, and the
command's include its start-up and its writing. The whole file is run once on one core and once on
two; the other runs take a tenth of it. Memory is the sum of the processes' peaks. Linux.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

import zici
from benchmarks.tables import print_table

CORES = sorted(os.sched_getaffinity(0))
FORMATS = {"txt": "jsonl", "jsonl": "jsonl", "csv": "csv", "parquet": "parquet"}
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


def command(model: Path, source: Path, ending: str, cores: Sequence[int]) -> Cost:
    """With a worker a core. By default a short run gets none, and its memory would not compare."""
    output = source.with_name(f"output{cores[0]}{ending}")
    options = ["-i", source, "-o", output, f"--workers={len(cores)}"]
    os.sched_setaffinity(0, cores)  # Of this thread, and so of its child.
    peaks: dict[int, int] = {}
    said, start = None, time.perf_counter()
    arguments = [sys.executable, "-m", "zici", "parse", model, *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        while said is None:
            note_peaks(process.pid, peaks)
            with suppress(subprocess.TimeoutExpired):
                _, said = process.communicate(timeout=0.2)
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(said)
    output.unlink()
    return seconds, sum(peaks.values()) * 1024 / 1e6


def side_by_side(model: Path, source: Path) -> Cost:
    """A separate run on each core: the most that the machine's second core can give."""
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(partial(command, model, source, ".jsonl"), [CORES[:1], CORES[1:2]]))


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
        parse, one, two = partial(command, arguments.model), CORES[:1], CORES[:2]
        runs: dict[str, Callable[[], Cost]] = {
            "`parse_many`": partial(library, zici.load(arguments.model), tenth)
        }
        for (read, written), size in product(FORMATS.items(), ("single", "small")):
            lines = tenth if size == "small" else texts[:1]
            source = write_input(Path(scratch, f"{size}.{read}"), lines)
            runs[f"{size} {read}"] = partial(parse, source, f".{written}", one)
        small = Path(scratch, "small.txt")
        runs["two cores"] = partial(parse, small, ".jsonl", two)
        runs["side by side"] = partial(side_by_side, arguments.model, small)
        costs = measure(runs, arguments.rounds)
        source = write_input(Path(scratch, "large.txt"), texts)
        large = [parse(source, ".jsonl", cores) for cores in (one, two)]

    smaller, growth = [costs["small txt"], costs["two cores"]], []
    for cores, (t0, m0), (t1, m1) in zip((1, 2), smaller, large, strict=True):
        sizes = f"{t0:.1f} s, {m0:.0f} MB", f"{t1:.1f} s, {m1:.0f} MB"
        ratios = f"{t1 / t0:.1f}x", f"{m1 / m0:.2f}x", f"{large[0][0] / t1:.2f}x"
        growth.append([cores, *sizes, *ratios])
    header = ["Cores", f"{len(tenth):,} lines", f"{len(texts):,} lines", "Time", "Memory"]
    print_table("Growth, txt to jsonl", [*header, "Against one core"], growth)
    most = 2 * smaller[0][0] / costs["side by side"][0]
    print(f"\nTwo separate runs, one on each core, do {most:.2f}x the work of one.")

    def row(name: str, lines: int, seconds: float, start_up: float) -> list[str]:
        whole, steady = lines / seconds, lines / (seconds - start_up)
        shares = (f"{rate * costs['`parse_many`'][0] / len(tenth):.0%}" for rate in (whole, steady))
        return [name, f"{lines:,}", f"{whole:,.0f}", *shares, f"{1e9 / steady / 3600:.1f}"]

    rows = [
        row("`parse_many`", len(tenth), costs["`parse_many`"][0], 0),
        row("txt to jsonl", len(texts), large[0][0], costs["single txt"][0]),
    ]
    for read, written in FORMATS.items():
        times = costs[f"small {read}"][0], costs[f"single {read}"][0]
        rows.append(row(f"{read} to {written}", len(tenth), *times))
    header = ["Run", "Lines", "Lines a second", "Of `parse_many`", "Less start-up"]
    print_table("One core", [*header, "Core-hours for a billion"], rows)


if __name__ == "__main__":
    main()
