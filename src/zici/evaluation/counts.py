"""Precision, recall and F1, from what was wanted and what was found."""

from collections import Counter
from typing import Any

from msgspec import Struct

from zici.evaluation.rejection import share


class LabelScore(Struct):
    precision: float
    recall: float
    f1: float
    support: int


class Counts:
    """Of items that are tuples with their label first."""

    def __init__(self) -> None:
        self.gold: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.right: Counter[str] = Counter()

    def add(self, gold: set[Any], found: set[Any]) -> None:
        for item in gold:
            self.gold[item[0]] += 1
        for item in found:
            self.found[item[0]] += 1
            self.right[item[0]] += item in gold

    def micro(self) -> LabelScore:
        return label_score(self.right.total(), self.found.total(), self.gold.total())

    def by_label(self) -> dict[str, LabelScore]:
        return {
            label: label_score(self.right[label], self.found[label], self.gold[label])
            for label in sorted(self.gold | self.found)
        }


def label_score(right: int, found: int, gold: int) -> LabelScore:
    shares = share(right, found), share(right, gold), share(2 * right, found + gold)
    precision, recall, f1 = (part or 0.0 for part in shares)
    return LabelScore(precision, recall, f1, gold)
