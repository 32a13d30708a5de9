"""Figures as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import mean, stdev

from benchmarks.store import stale_results


def spread(values: Iterable[float], scale: float = 1, digits: int = 1) -> str:
    """Mean ± standard deviation. One value stands alone, and none gives an empty cell."""
    scaled = [value * scale for value in values]
    if not scaled:
        return ""
    deviation = f" ± {stdev(scaled):.{digits}f}" if len(scaled) > 1 else ""
    return f"{mean(scaled):,.{digits}f}{deviation}"


def percent(fractions: Iterable[float]) -> str:
    return spread(fractions, scale=100)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    if stale := stale_results():
        counts = ", ".join(f"{count} from {commit}" for commit, count in stale.most_common())
        print(f"\nStale: the code has changed since results that this run read ({counts}).")
