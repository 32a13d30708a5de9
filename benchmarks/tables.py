"""Figures as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import mean, stdev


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
