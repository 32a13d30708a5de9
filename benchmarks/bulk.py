"""`zici parse` on large files: each format against `parse_many`, and growth on one core and two.

python -m benchmarks.bulk MODEL DATA [--parts formats cores] [--redo]

The lines are DATA's texts, repeated. `formats` is in CPU time. `cores` is in wall time, so it needs
a quiet machine. Linux.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterable, Sequence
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
from benchmarks.cpu_time import compile_zici, once
from benchmarks.store import Result, Store
from benchmarks.tables import print_table

STORE = Store("bulk")
SMALL, LARGE, ROUNDS = 100_000, 1_000_000, 3
LIBRARY = "`parse_many`"
CORES = sorted(os.sched_getaffinity(0))
FORMATS = {"txt": "jsonl", "jsonl": "jsonl", "csv": "csv", "parquet": "parquet"}
Cost = tuple[float, float]
"""Wall seconds, and the megabytes of its processes' peaks."""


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


def peak_megabytes(*arguments: object) -> float:
    """Runs a zici command, and sums its processes' peaks."""
    peaks: dict[int, int] = {}
    said, line = None, [sys.executable, "-m", "zici", *map(str, arguments)]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        while said is None:
            note_peaks(process.pid, peaks)
            with suppress(subprocess.TimeoutExpired):
                _, said = process.communicate(timeout=0.2)
    if process.returncode:
        sys.exit(said)
    return sum(peaks.values()) * 1024 / 1e6


def command(model: Path, source: Path, ending: str, cores: Sequence[int]) -> Cost:
    """With a worker a core. By default a short run gets none, and its memory would not compare."""
    output = source.with_name(f"output{ending}")
    options = ["-i", source, "-o", output, f"--workers={len(cores)}"]
    os.sched_setaffinity(0, cores)  # Of this thread, and so of its child.
    start = time.perf_counter()
    megabytes = peak_megabytes("parse", model, *options)
    seconds = time.perf_counter() - start
    output.unlink()
    return seconds, megabytes


def formats(model: Path, texts: list[str], folder: Path) -> Result:
    """CPU seconds for all the texts, and for one. The runs take turns."""
    loaded = zici.load(model)
    runs = {f"{LIBRARY}.{len(texts)}": lambda: deque(loaded.parse_many(texts), maxlen=0)}
    for (read, written), lines in product(FORMATS.items(), (texts, texts[:1])):
        source = write_input(folder / f"{len(lines)}.{read}", lines)
        run = partial(command, model, source, f".{written}", CORES[:1])
        runs[f"{read} to {written}.{len(lines)}"] = run
    rounds = [{name: once(run) for name, run in runs.items()} for _ in range(ROUNDS)]
    return {name: round(median(its[name] for its in rounds), 3) for name in runs}


def print_formats(seconds: Result) -> None:
    rows, library = [], seconds[f"{LIBRARY}.{SMALL}"]
    for name in LIBRARY, *(f"{read} to {written}" for read, written in FORMATS.items()):
        whole, start_up = seconds[f"{name}.{SMALL}"], seconds.get(f"{name}.1", 0)
        steady = whole - start_up
        shares = f"{library / whole:.0%}", f"{start_up:.2f}", f"{library / steady:.0%}"
        rows.append([name, f"{SMALL / whole:,.0f}", *shares, f"{steady / SMALL * 1e9 / 3600:.1f}"])
    header = ["Run", "Lines a second", f"Of {LIBRARY}", "Start-up, s", "Less start-up"]
    print_table(f"Formats, {SMALL:,} lines", [*header, "Core-hours for a billion"], rows)


def cores(model: Path, texts: list[str], folder: Path) -> Result:
    costs = {}
    for size in SMALL, LARGE:
        source = write_input(folder / "lines.txt", texts[:size])
        costs |= {f"{n}.{size}": command(model, source, ".jsonl", CORES[:n]) for n in (1, 2)}
    return {name: [round(part, 2) for part in cost] for name, cost in costs.items()}


def print_cores(costs: Result) -> None:
    rows = []
    for n in 1, 2:
        (t0, m0), (t1, m1) = costs[f"{n}.{SMALL}"], costs[f"{n}.{LARGE}"]
        sizes = f"{t0:.1f} s, {m0:.0f} MB", f"{t1:.1f} s, {m1:.0f} MB"
        rows.append([n, *sizes, f"{costs[f'1.{LARGE}'][0] / t1:.2f}x"])
    header = ["Cores", f"{SMALL:,} lines", f"{LARGE:,} lines", "Against one core"]
    print_table("Cores, txt to jsonl", header, rows)


def main() -> None:
    parts = {"formats": (formats, SMALL, print_formats), "cores": (cores, LARGE, print_cores)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path, help="labelled data, for its texts")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--redo", action="store_true", help="measure those parts again")
    arguments = parser.parse_args()
    if "cores" in arguments.parts and len(CORES) < 2:
        parser.error("the part `cores` needs two")
    compile_zici()
    sentences = [" ".join(u.text.splitlines()) for u in zici.read(arguments.data, partition="test")]
    with TemporaryDirectory() as scratch:
        for name in arguments.parts:
            measure, size, show = parts[name]
            texts = list(islice(cycle(sentences), size))
            run = partial(measure, arguments.model, texts, Path(scratch))
            show(STORE.get(name, run, arguments.redo))


if __name__ == "__main__":
    main()
