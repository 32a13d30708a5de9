"""Each label's probability, and the threshold that it must reach, from held-out texts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from zici.training.calibration import PRIOR_SENTENCES, Array, shrunk

_THRESHOLDS = np.linspace(0.1, 0.9, 41)
_BLUR = 0.3  # In logits. A label this near a threshold counts in part, so no one text decides it.


def fit_label_blend(
    parts: Array, applies: NDArray[np.bool_], prior: Sequence[float]
) -> tuple[list[float], Array]:
    """A scale for each of `parts`, (models, texts, labels), and last a bias. With them come the
    probabilities that they give."""
    signs = np.where(applies, 1, -1)

    def logits(changes: Array) -> Array:
        return np.asarray(np.tensordot(weights(changes)[:-1], parts, 1) + weights(changes)[-1])

    def weights(changes: Array) -> Array:
        return np.append(prior[:-1] * np.exp(changes[:-1]), prior[-1] + changes[-1])

    def loss(changes: Array) -> float:
        return float(
            PRIOR_SENTENCES * (changes**2).sum() - log_expit(signs * logits(changes)).sum()
        )

    best = minimize(loss, np.zeros(len(prior))).x
    return weights(best).tolist(), expit(logits(best))


def choose_label_threshold(probabilities: Array, applies: NDArray[np.bool_], reject: bool) -> float:
    """The best for micro-F1. All labels share it, as most have too few texts to choose their own.

    Unless the model may `reject`, a text keeps its best label at any threshold.
    """
    logits = logit(probabilities)
    if not reject:
        logits[range(len(logits)), logits.argmax(1)] = np.inf

    def micro_f1(threshold: float) -> float:
        found = expit((logits - logit(threshold)) / _BLUR)
        return float(2 * found[applies].sum() / (found.sum() + applies.sum() + 1e-9))

    # For calibrated probabilities the best threshold is half of the best F1, whatever the sample.
    measured = max(_THRESHOLDS.tolist(), key=micro_f1)
    return round(shrunk((measured + micro_f1(measured) / 2) / 2, 0.5, len(logits)), 3)
