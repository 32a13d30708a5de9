"""Vectors whose dot product says how alike two logged texts are, in meaning and in wording."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log, sqrt

import numpy as np

from zici.labelling.meanings import Floats, meanings, normalised
from zici.pretrained.backbone import load_backbone
from zici.text.script import current_script
from zici.text.units import Splitter, is_run

MAX_CHARACTERS = 200
"""A longer text is judged by its start."""
_COLUMNS = 1024
_TYPICAL_TEXTS = 500


def text_vectors(texts: Sequence[str], meaning_share: float) -> Floats:
    """Of length 1 at most. Meaning counts for less in other languages, which the backbone lacks."""
    texts = [text[:MAX_CHARACTERS] for text in texts]
    share = meaning_share * chineseness(texts)[:, None]
    meaning = normalised(meanings(texts) - _typical_meaning())
    return np.hstack([meaning * np.sqrt(share), _tf_idf(texts) * np.sqrt(1 - share)])


def chineseness(texts: Sequence[str]) -> Floats:
    """For each text, from 0 with no Chinese to 1 where that is at least half of its units."""
    shares = [sum(not is_run(u) for u in its) / max(len(its), 1) for its in _units(texts)]
    return np.minimum(2 * np.array(shares, np.float32), 1)


def _units(texts: Sequence[str]) -> list[list[str]]:
    units = Splitter(current_script()).units
    return [[unit for unit in units(text[:MAX_CHARACTERS]) if unit.isalnum()] for text in texts]


def typical_texts() -> list[str]:
    """Chinese commands and talk, of so many domains that few are related."""
    background = load_backbone().samples.background
    return [sample.text for sample in background[:: max(len(background) // _TYPICAL_TEXTS, 1)]]


@cache
def _typical_meaning() -> Floats:
    typical: Floats = meanings(typical_texts()).mean(0)
    return typical


def _tf_idf(texts: Sequence[str]) -> Floats:
    """Of units and their pairs. Rarer ones share columns, with signs that cancel on average."""
    grams = [dict.fromkeys([*its, *map(" ".join, pairwise(its))]) for its in _units(texts)]
    counts = Counter(gram for its in grams for gram in its)
    ranks = {gram: rank for rank, (gram, _) in enumerate(counts.most_common())}
    signs = np.random.default_rng(0).choice([-1, 1], len(ranks)).tolist()
    vectors = np.zeros((len(texts), _COLUMNS), np.float32)
    for vector, its in zip(vectors, grams, strict=True):
        weights = {gram: 1 + log(len(texts) / counts[gram]) for gram in its}
        length = sqrt(sum(weight**2 for weight in weights.values()))
        for gram, weight in weights.items():
            if counts[gram] > 1:  # One that no other text has only adds to the length.
                vector[ranks[gram] % _COLUMNS] += signs[ranks[gram]] * weight / length
    return vectors
