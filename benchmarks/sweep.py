"""Every feature's cost through each interface, and as its input grows.

python -m benchmarks.sweep DATA_FOLDER [--parts sentence lengths ...] [--redo] [--retrain]

Times are CPU time. A stopped run resumes, and a finished one only prints its tables. Linux.
"""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import log
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import sweep_features, sweep_files, sweep_sizes
from benchmarks.cpu_time import Costs, compile_zici
from benchmarks.store import Result, Store
from benchmarks.sweep_data import Shape
from benchmarks.sweep_features import FILE, HTTP, ONE, WAYS
from benchmarks.sweep_inputs import Inputs
from benchmarks.tables import print_table

STORE = Store("sweep")
SUPERLINEAR = 1.2
"""The power of the size above which growth is shown in bold."""
_LENGTHS = 100, 1_000, 10_000


class Sweep:
    """Each part prints a table, from stored results where it has them."""

    def __init__(self, inputs: Inputs, redo: bool) -> None:
        self.inputs, self.redo = inputs, redo

    def sentence(self) -> None:
        result = self._stored("sentence", partial(sweep_features.features, self.inputs, None, WAYS))
        rows = [
            [name, *(number(its.get(way), 1e6) for way in WAYS)] for name, its in result.items()
        ]
        print_table("One sentence", ["µs", *WAYS], rows)

    def lengths(self) -> None:
        results, also = {}, (FILE, HTTP)
        for length in _LENGTHS:
            ways = (ONE, *also) if length == _LENGTHS[-1] else (ONE,)
            measure = partial(sweep_features.features, self.inputs, length, ways)
            longest = results[length] = self._stored(f"lengths.{length}", measure)
        calls = {
            n: {name: its[ONE] for name, its in result.items()} for n, result in results.items()
        }
        header, rows = _growth_table(calls, "`parse`")
        for row in rows:
            row += [number(longest[row[0]].get(way), 1e3) for way in also]
        print_table("By a text's characters", [*header, *(f"{w}, {length:,}" for w in also)], rows)

    def architectures(self) -> None:
        measure = partial(sweep_features.architectures, self.inputs)
        title = "Architectures, by a text's characters"
        self._by_size("architectures", title, (10, *_LENGTHS), measure, "`fast`")

    def examples(self) -> None:
        self._by_shape("examples", "By examples", (Shape.examples, 20_000, 100_000), Shape())

    def intents(self) -> None:
        self._by_shape("intents", "By intents", (Shape.intents, 1_000), Shape())

    def slots(self) -> None:
        self._by_shape("slots", "By slot types", (Shape.slots, 200), Shape())

    def characters(self) -> None:
        base = Shape(examples=10, intents=2)
        self._by_shape("characters", "By an example's characters", (500, 10_000), base)

    def files(self) -> None:
        measure = partial(sweep_files.files, self.inputs)
        self._by_size("files", "Data files, by rows", (1_000, 20_000), measure, "Read jsonl")

    def logs(self) -> None:
        measure = partial(sweep_features.logs, self.inputs)
        self._by_size("logs", "Logs, by lines", (100, 5_000, 50_000), measure, "`zici parse`")

    def start_up(self) -> None:
        result = self._stored("start-up", partial(sweep_features.start_up, self.inputs))
        rows = [(name, number(seconds, 1e3)) for name, seconds in result.items()]
        print_table("Start-up", ["From start to finish", "ms"], rows)

    def _by_shape(self, axis: str, title: str, sizes: Sequence[int], base: Shape) -> None:
        def measure(size: int) -> Costs:
            shape = replace(base, **{axis: size})
            return sweep_sizes.whole_data(shape, self.inputs.scratch, axis == "examples")

        self._by_size(axis, title, sizes, measure, "`parse_many`")

    def _by_size(
        self,
        key: str,
        title: str,
        sizes: Sequence[int],
        measure: Callable[[int], Costs],
        rival: str,
    ) -> None:
        results = {size: self._stored(f"{key}.{size}", partial(measure, size)) for size in sizes}
        print_table(title, *_growth_table(results, rival))

    def _stored(self, key: str, measure: Callable[[], Iterable[tuple[str, Any]]]) -> Result:
        return STORE.get(key, lambda: _rounded(dict(measure())), self.redo)


def _rounded(seconds: Any) -> Any:
    if isinstance(seconds, dict):
        return {name: _rounded(its) for name, its in seconds.items()}
    return float(f"{seconds:.3g}")


def number(value: float | None, scale: float = 1) -> str:
    if value is None:
        return ""
    return f"{value * scale:,.0f}" if value * scale >= 10 else f"{value * scale:.2g}"


def growth(seconds: Mapping[int, float]) -> str:
    """The power of the size that the time grows by, in its steepest step."""
    steps = pairwise(seconds.items())
    power = round(max(log(t1 / t0) / log(s1 / s0) for (s0, t0), (s1, t1) in steps), 1) or 0.0
    return f"**{power}**" if power > SUPERLINEAR else f"{power}"


def _growth_table(results: Mapping[int, Result], rival: str) -> tuple[list[str], list[list[str]]]:
    rows, largest = [], results[max(results)]
    for name in largest:
        seconds = {size: result[name] for size, result in results.items()}
        against = "" if name.startswith("One ") else f"{number(largest[name] / largest[rival])}x"
        rows.append([name, *(number(s, 1e3) for s in seconds.values()), growth(seconds), against])
    return ["ms", *(f"{size:,}" for size in results), "Growth", f"Against {rival}"], rows


def main() -> None:
    parts = {name.replace("_", "-"): part for name, part in vars(Sweep).items() if name[0] != "_"}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--redo", action="store_true", help="measure those parts again")
    parser.add_argument(
        "--retrain", action="store_true", help="and not with an earlier run's models"
    )
    arguments = parser.parse_args()
    compile_zici()
    with TemporaryDirectory() as folder:
        sweep = Sweep(Inputs(arguments.data, Path(folder), arguments.retrain), arguments.redo)
        for name in arguments.parts:
            parts[name](sweep)


if __name__ == "__main__":
    main()
