"""How often each intent is really asked for, which a few examples of each do not show."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from zici.data.utterance import Dataset

Floats = NDArray[np.float32]
_ROUNDS = 20
_KEPT_SHARE = 0.2  # Of the examples' own priors, so that a rare intent is not lost.
_EVEN_TEXTS = 100  # Fewer logs than this say less than the examples do.


def intent_ratios(probabilities: Floats, data: Dataset, intents: list[str]) -> Floats:
    """How many times commoner each intent is in logs than in the `data` that a model learnt from.

    `probabilities` are that model's for the logs, (texts, classes). The method is expectation-
    maximisation, after Saerens et al. 2002.
    """
    counts = Counter(utterance.intent for utterance in data)
    priors = np.array([counts[intent] for intent in intents], np.float32)
    priors /= priors.sum()
    trust = (1 - _KEPT_SHARE) * len(probabilities) / (len(probabilities) + _EVEN_TEXTS)
    ratios = np.ones_like(priors)
    for _ in range(_ROUNDS):
        totals = reweighted(probabilities, ratios)[:, : len(intents)].sum(0) + priors
        ratios = trust * totals / totals.sum() / priors + 1 - trust
    return ratios


def reweighted(probabilities: Floats, ratios: Floats) -> Floats:
    """The probability of being out of scope stays, so a common intent takes in no more noise."""
    in_scope, rest = np.split(probabilities, [len(ratios)], -1)
    weighted = in_scope * ratios + np.finfo(np.float32).tiny
    weighted *= in_scope.sum(-1, keepdims=True) / weighted.sum(-1, keepdims=True)
    return np.concatenate([weighted, rest], -1)
