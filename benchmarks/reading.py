"""Reading Rasa YAML, against Rasa's own loader.

python -m benchmarks.reading DATA_FOLDER --rasa-python PATH

Times are CPU seconds, after imports.
"""

import argparse
import gc
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.kept_tables import keep_table
from benchmarks.store import Store
from zici.formats import read, writing

RUNS = 3
RASA_SETS = ("cais", "ecdt", "massive-zh")

# A process a run, because Rasa caches the files that it has parsed.
RASA_LOADER = """
import sys, time
from rasa.shared.nlu.training_data.loading import load_data
load_data(sys.argv[1])
start = time.process_time()
data = load_data(sys.argv[2])
print(time.process_time() - start, len(data.training_examples))
"""


def time_zici(path: Path) -> tuple[float, int]:
    gc.collect()
    start = time.process_time()
    data = read(path)
    return time.process_time() - start, len(data)


def time_rasa(python: Path, warm_up: Path, path: Path) -> tuple[float, int]:
    command: list[str | Path] = [python, "-c", RASA_LOADER, warm_up, path]
    seconds, count = subprocess.run(command, capture_output=True, check=True).stdout.split()[-2:]
    return float(seconds), int(count)


def against_rasa(data: Path, python: Path, scratch: Path) -> None:
    warm_up = scratch / "warm_up.yml"
    warm_up.write_text('version: "3.1"\nnlu:\n- intent: a\n  examples: |\n    - [b](c)\n')
    rows = []
    for name in RASA_SETS:
        path = scratch / f"{name}.yml"
        examples = read(data / name / "train.jsonl")
        # Rasa drops exact duplicates, so without them both must find the same number.
        distinct = {(u.text.strip(), u.intent, u.slots): u for u in examples}
        writing.write(examples.with_utterances(distinct.values()), "rasa", path)
        ours, count = min(time_zici(path) for _ in range(RUNS))
        theirs, their_count = min(time_rasa(python, warm_up, path) for _ in range(RUNS))
        counts = f"{count:,}", f"{their_count:,}"
        rows.append([name, *counts, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x"])
    header = ["Set", "zici rows", "Rasa rows", "zici, s", "Rasa, s", "Speed-up"]
    keep_table(Store("reading"), "Rasa YAML", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rasa-python", type=Path, required=True, help="a Python that has Rasa")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        against_rasa(arguments.data, arguments.rasa_python, Path(scratch))


if __name__ == "__main__":
    main()
