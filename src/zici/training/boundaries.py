"""Learning where one command ends and the next begins, by joining the training sentences."""

import random
import string
import warnings
from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from zici.data.utterance import Dataset
from zici.runtime.commands.gaps import (
    CHINESE_JOINING_WORDS,
    ENGLISH_JOINING_WORDS,
    NGRAM_FEATURES,
    WEIGHT_STEP,
    find_gaps,
)
from zici.text.privacy import masked
from zici.text.units import Splitter

_MAX_CHARACTERS = 120_000  # Bounds the time that fitting takes, however large the data.
_MAX_PASSES = 6
_CHAIN = 6
_MARGIN = "口" * 5  # Puts a gap at each distance from every n-gram.
_MAX_WEIGHTS = 1 << 18
_JOINED_BY_WORD = 0.3
_INTERRUPTED = 0.1  # Without these, data that has no commas would teach that every comma cuts.


def fit_boundaries(data: Dataset, splitter: Splitter, seed: int) -> bytes:
    """The weights that `gaps.boundary_log_odds` takes. Empty if no sentences could be joined."""
    hashes, is_boundary = [], []
    rng = random.Random(seed)
    texts = _drawn_texts(data, rng)
    for text, joins in _chains(texts, splitter, rng):
        gaps = find_gaps(splitter, text)
        hashes.append(gaps.hashes)
        is_boundary += [any(start <= join <= end for join in joins) for start, end in gaps.spans]
    if len(set(is_boundary)) < 2:
        return b""
    features = np.concatenate(hashes)
    size = min(features.size, _MAX_WEIGHTS)
    row_starts = np.arange(0, features.size + 1, features.shape[1])
    counts = np.ones(features.shape)
    counts[:, NGRAM_FEATURES] = ~np.isin(features[:, NGRAM_FEATURES], _telltales(texts, splitter))
    x = sparse.csr_matrix(
        (counts.ravel(), (features % size).ravel(), row_starts), (len(features), size)
    )
    x.sum_duplicates()
    regression = LogisticRegression(
        C=0.3,
        fit_intercept=False,
        solver="liblinear",
        dual=True,
        tol=0.5,
        max_iter=15,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # A rough fit serves as well as a converged one.
        [weights] = regression.fit(x, is_boundary).coef_
    return bytes(np.round(weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8))


def _telltales(texts: list[str], splitter: Splitter) -> NDArray[np.uint32]:
    """The n-grams that only one sentence has. Weights for them would spell it out."""
    found = [
        np.unique(find_gaps(splitter, _MARGIN + text + _MARGIN).hashes[:, NGRAM_FEATURES])
        for text in set(texts)
    ]
    hashes, sentences = np.unique(np.concatenate(found), return_counts=True)
    return np.extract(sentences == 1, hashes)


def _drawn_texts(data: Dataset, rng: random.Random) -> list[str]:
    texts = [_with_other_numbers(utterance.text.strip(), rng) for utterance in data]
    mean_length = sum(map(len, texts)) / len(texts)
    needed = min(ceil(_MAX_CHARACTERS / mean_length), _MAX_PASSES * len(texts))
    order: list[str] = []
    while len(order) < needed:
        order += rng.sample(texts, min(len(texts), needed - len(order)))
    return order


def _chains(
    order: list[str], splitter: Splitter, rng: random.Random
) -> Iterator[tuple[str, list[int]]]:
    """Sentences said one after another, with the offsets at which they meet."""
    for first in range(0, len(order), _CHAIN):
        chain, joins = "", []
        for text in order[first : first + _CHAIN]:
            if chain := chain.rstrip("。？！，.?!,"):
                joins.append(len(chain))
                chain += _joiner(text, rng)
            chain += _interrupted(text, splitter, rng) if rng.random() < _INTERRUPTED else text
        yield chain, joins


def _with_other_numbers(text: str, rng: random.Random) -> str:
    """A weight that is not zero would confirm a guess at a private number."""

    def made_up(said: str, mask: str) -> str:
        digits = string.digits if said.isdecimal() else "零一二三四五六七八九"
        return rng.choice(digits) if mask == "0" else mask

    hidden = masked(text)
    if hidden == text:
        return text
    return "".join(map(made_up, text, hidden))


def _joiner(next_text: str, rng: random.Random) -> str:
    if next_text.isascii():
        pause, word = rng.choice([" ", " ", ", "]), f"{rng.choice(ENGLISH_JOINING_WORDS)} "
    else:
        pause, word = (
            rng.choice(["", "", "", "", " ", "，", "，"]),
            rng.choice(CHINESE_JOINING_WORDS),
        )
    return pause + word * (rng.random() < _JOINED_BY_WORD)


def _interrupted(text: str, splitter: Splitter, rng: random.Random) -> str:
    """With a pause or a joining word that does not end the command."""
    inner = splitter.spans(text)[2:-1]
    if not inner:
        return text
    place, _ = rng.choice(inner)
    word = (
        f" {rng.choice(ENGLISH_JOINING_WORDS)} "
        if text.isascii()
        else rng.choice(CHINESE_JOINING_WORDS)
    )
    return text[:place] + rng.choices(["，", " ", word], [7, 2, 1])[0] + text[place:]
