"""Every feature's cost as its input grows, on made-up data.

python -m benchmarks.sweep [--parts options examples ...] [--redo]

Times are CPU time. Models are trained anew whenever something is measured. Linux.
"""

import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import log
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import sweep_costs as costs
from benchmarks.store import Result, Store
from benchmarks.sweep_data import Shape
from benchmarks.tables import print_table

STORE = Store("sweep")
SUPERLINEAR = 1.2
"""The power of the size above which growth is shown in bold."""


@dataclass(frozen=True)
class Part:
    title: str
    sizes: Sequence[int]
    measure: Callable[[int, Path], costs.Costs]
    yardstick: str
    """The row that the others are held against."""


def _varying(axis: str, base: Shape) -> Callable[[int, Path], costs.Costs]:
    return lambda size, folder: costs.whole_data(replace(base, **{axis: size}), folder)


_LENGTHS = 1, 10, 100, 1_000, 10_000
_MANY = "`parse_many`"
PARTS = {
    "architectures": Part(
        "Architectures, by a text's characters", _LENGTHS, costs.architectures, "`fast`"
    ),
    "options": Part("Options and HTTP, by a text's characters", _LENGTHS, costs.options, "`parse`"),
    "examples": Part(
        "By examples", (10, 1_000, 10_000, 100_000), _varying("examples", Shape()), _MANY
    ),
    "intents": Part("By intents", (2, 100, 1_000), _varying("intents", Shape()), _MANY),
    "slots": Part("By slot types", (0, 20, 200), _varying("slots", Shape()), _MANY),
    "characters": Part(
        "By an example's characters",
        (1, 100, 10_000),
        _varying("characters", Shape(examples=10, intents=2)),
        _MANY,
    ),
}


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def growth(seconds: Mapping[int, float]) -> str:
    """The power of the size that the time grows by, in its steepest step."""
    steps = pairwise((size, time) for size, time in seconds.items() if size)
    power = round(max(log(t1 / t0) / log(s1 / s0) for (s0, t0), (s1, t1) in steps), 1) or 0.0
    return f"**{power}**" if power > SUPERLINEAR else f"{power}"


def print_part(part: Part, results: Mapping[int, Result]) -> None:
    rows, largest = [], results[part.sizes[-1]]
    for name in largest:
        seconds = {size: result[name] for size, result in results.items()}
        share = largest[name] / largest[part.yardstick]
        against = "" if name.startswith("One ") else f"{number(share)}x"
        rows.append([name, *(number(1000 * s) for s in seconds.values()), growth(seconds), against])
    header = ["ms", *(f"{size:,}" for size in part.sizes), "Growth", f"Against {part.yardstick}"]
    print_table(part.title, header, rows)


def main() -> None:
    names = [*PARTS, "start-up"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=names, default=names)
    parser.add_argument("--redo", action="store_true", help="measure those parts again")
    arguments = parser.parse_args()

    with TemporaryDirectory() as folder:

        def stored(key: str, measure: Callable[[Path], costs.Costs]) -> Result:
            def run() -> Result:
                return {name: float(f"{time:.3g}") for name, time in measure(Path(folder))}

            return STORE.get(key, run, arguments.redo)

        for name in arguments.parts:
            if part := PARTS.get(name):
                sizes = part.sizes
                print_part(
                    part, {s: stored(f"{name}.{s}", partial(part.measure, s)) for s in sizes}
                )
            else:
                rows = [(row, number(1000 * s)) for row, s in stored(name, costs.start_up).items()]
                print_table("Start-up", ["From start to finish", "ms"], rows)


if __name__ == "__main__":
    main()
