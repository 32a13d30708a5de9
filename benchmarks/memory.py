"""A model's memory as it parses texts that never repeat.

python -m benchmarks.memory MODEL [--texts 1000000]

The texts are random: Chinese characters, then Latin words that are nearly all new. Each kind has
a fresh process, and goes through `parse_many`. Memory is the resident set. Linux.
"""

import argparse
import multiprocessing
import os
import random
import string
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

import zici
from benchmarks.kept_tables import keep_table
from benchmarks.store import Store

HAN = [chr(code) for code in range(0x4E00, 0xA000)]


def chinese(rng: random.Random) -> Iterator[str]:
    for number in count():
        high, low = divmod(number, len(HAN))
        yield "".join(rng.choices(HAN, k=rng.randint(4, 12))) + HAN[high] + HAN[low]


def latin(rng: random.Random) -> Iterator[str]:
    for number in count():
        words = ("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(2))
        yield f"play {' '.join(words)} {number}"


KINDS = {"Chinese": chinese, "Latin": latin}


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(path: Path, kind: str, total: int) -> list[float]:
    """After loading, after a tenth of the texts, and after all of them."""
    model = zici.load(path)
    predictions = model.parse_many(KINDS[kind](random.Random(0)))
    sizes = []
    for more in 0, total // 10, total - total // 10:
        deque(islice(predictions, more), maxlen=0)
        sizes.append(resident_megabytes())
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--texts", type=int, default=1_000_000)
    arguments = parser.parse_args()
    total, rows = arguments.texts, []
    for kind in KINDS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            sizes = pool.submit(measure, arguments.model, kind, total).result()
        rows.append([kind, *(f"{size:.0f}" for size in sizes)])
    header = ["Texts", "Loaded", f"After {total // 10:,}", f"After {total:,}"]
    keep_table(Store("memory"), "Resident memory, MB", header, rows)


if __name__ == "__main__":
    main()
