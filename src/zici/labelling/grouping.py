"""Groups of refused texts that may be new intents."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from zici.labelling.logs import Logged
from zici.labelling.meanings import Floats
from zici.labelling.vectors import MAX_CHARACTERS, chineseness, text_vectors, typical_texts
from zici.text.segmenter import Segmenter

_MEANING_SHARE = 0.75
_LEAST_ALIKE_WORDING = 0.04
"""Within a group of another language, where meaning does not count."""
_CHANCE = 0.04
"""The share of unrelated Chinese pairs that are alike enough for a group."""
_MIN_TEXTS = 3
_KEYWORDS = 5
_SEGMENTER = Segmenter()
_FUNCTION_WORDS = {"r", "m", "c", "p", "d"}
"""jieba's pronouns, numerals, conjunctions, prepositions and adverbs."""


class Group(NamedTuple):
    number: int
    """From 1, for the one that was said most."""
    members: list[Logged]
    """The most typical first."""
    keywords: list[str]

    @property
    def times(self) -> int:
        return sum(one.times for one in self.members)


def find_groups(logged: Sequence[Logged]) -> list[Group]:
    """A text that is like too few others is in none."""
    if len(logged) < _MIN_TEXTS:
        return []
    texts = [one.text for one in logged]
    vectors = text_vectors(texts, _MEANING_SHARE)
    bounds = _LEAST_ALIKE_WORDING, _least_chinese_likeness()
    least = float(np.interp(chineseness(texts).mean(), (0, 1), bounds))
    clusters = [c for c in average_linkage(vectors, least) if len(c) >= _MIN_TEXTS]
    clusters.sort(key=lambda cluster: -sum(logged[index].times for index in cluster))
    words = list(map(_words, texts))
    everywhere = Counter(word for its in words for word in its)
    groups = []
    for number, cluster in enumerate(clusters, 1):
        typical_first = np.argsort(-vectors[cluster] @ vectors[cluster].mean(0))
        here = Counter(word for index in cluster for word in words[index])
        weights = {w: n * log(1 + len(logged) / everywhere[w]) for w, n in here.items() if n > 1}
        keywords = sorted(weights, key=weights.__getitem__, reverse=True)[:_KEYWORDS]
        groups.append(Group(number, [logged[cluster[at]] for at in typical_first], keywords))
    return groups


@cache
def _least_chinese_likeness() -> float:
    """Measured, as each backbone spreads its vectors in its own way."""
    vectors = text_vectors(typical_texts(), _MEANING_SHARE)
    pairs = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
    return float(np.quantile(pairs, 1 - _CHANCE))


def average_linkage(vectors: Floats, least_likeness: float) -> list[list[int]]:
    """Joins clusters for as long as their members are that alike on average.

    It follows a chain of nearest neighbours, so the time grows with the square of the texts.
    """
    likeness = vectors @ vectors.T
    likeness = (likeness + likeness.T) / 2  # To the last bit, or a chain could run in a circle.
    np.fill_diagonal(likeness, -np.inf)
    growing = {index: [index] for index in range(len(vectors))}
    finished: list[list[int]] = []
    chain: list[int] = []
    while growing:
        chain = chain or [next(iter(growing))]
        last, row = chain[-1], likeness[chain[-1]]
        nearest = int(row.argmax())
        if row[nearest] < least_likeness:
            finished.append(growing.pop(chain.pop()))
        elif len(chain) > 1 and row[chain[-2]] == row[nearest]:
            other, chain = chain[-2], chain[:-2]
            share = len(growing[last]) / (len(growing[last]) + len(growing[other]))
            likeness[other] = likeness[:, other] = share * row + (1 - share) * likeness[other]
            growing[other] += growing.pop(last)
        else:
            chain.append(nearest)
            continue
        likeness[:, last] = -np.inf
    return finished


def _words(text: str) -> list[str]:
    """Each one once. A single character is seldom a key word."""
    tagged = _SEGMENTER.tag(text[:MAX_CHARACTERS].lower())
    words = (word for word, part in tagged if part not in _FUNCTION_WORDS)
    return list(dict.fromkeys(word for word in words if len(word) > 1 and word.isalpha()))
