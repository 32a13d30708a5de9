"""Making confidence mean what it says, and choosing where to reject, on held-out sentences."""

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from zici.data.utterance import Dataset, Utterance
from zici.training.templates import family, without_near_copies

PRIOR_SENTENCES = 10
"""A default counts for as much as this many held-out sentences."""
REFUSED = 0.06  # The share of in-scope sentences that the threshold may refuse.
_DEFAULT_THRESHOLD, _MAX_THRESHOLD = 0.5, 0.8
_HELD_OUT_SHARE, _MAX_HELD_OUT = 0.2, 2000
_MAX_KEPT = 40_000  # More would change the calibration little, and take long.

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Calibration:
    scale: float = 1.0
    """What the network's intent logits are multiplied by: the inverse of their temperature."""
    threshold: float = _DEFAULT_THRESHOLD


def hold_out(data: Dataset, seed: int) -> tuple[Dataset, Dataset]:
    """Holds out some of each intent's sentences or whole templates, but never its last."""
    rng = random.Random(seed)
    by_intent: dict[str | None, dict[Hashable, list[Utterance]]] = defaultdict(dict)
    for utterance in rng.sample(data.utterances, len(data)):
        by_intent[utterance.intent].setdefault(family(utterance), []).append(utterance)
    kept, held_out = list(chain(*by_intent.pop(None, {}).values())), list[Utterance]()
    share = min(_HELD_OUT_SHARE, _MAX_HELD_OUT / len(data))
    for families in (list(its.values()) for its in by_intent.values()):
        n_held_out = min(int(len(families) * share + rng.random()), len(families) - 1)
        held_out += chain(*families[:n_held_out])
        kept += chain(*families[n_held_out:])
    held_out = without_near_copies(held_out, kept)
    if len(kept) > _MAX_KEPT:
        kept = rng.sample(kept, _MAX_KEPT)
    return data.with_utterances(kept), data.with_utterances(held_out)


def fit_temperature(logits: Array, gold: Sequence[int], n_intents: int) -> Calibration:
    """From (sentences, classes). A class after the intents is out of scope."""
    [scale] = np.exp(fit_log_scales(logits[None, :, :n_intents], gold, [1.0])).tolist()
    return Calibration(scale, choose_threshold(softmax(logits * scale, 1)[:, :n_intents].max(1)))


def fit_log_scales(logits: Array, gold: Sequence[int], priors: Sequence[float]) -> Array:
    """What to multiply each of (models, sentences, intents) by, for the likeliest sum."""
    start = np.log(priors)

    def loss(log_scales: Array) -> float:
        summed = np.tensordot(np.exp(log_scales), logits, 1)
        likelihood = log_softmax(summed, 1)[range(len(gold)), gold].sum()
        return float(PRIOR_SENTENCES * ((log_scales - start) ** 2).sum() - likelihood)

    return np.asarray(minimize(loss, start).x)


def choose_threshold(confidences: Array, refused: float = REFUSED) -> float:
    """From those of in-scope sentences."""
    lowest = min(np.quantile(confidences, refused, method="lower"), _MAX_THRESHOLD)
    return round(shrunk(lowest, _DEFAULT_THRESHOLD, len(confidences)), 3)


def shrunk(estimate: float, prior: float, n_sentences: int) -> float:
    """The nearer the prior, the fewer sentences the estimate rests on."""
    return float(prior + n_sentences / (n_sentences + PRIOR_SENTENCES) * (estimate - prior))
