"""Weighing `fast`'s network against its linear model, and both against being out of scope."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp, softmax

from zici.training.calibration import (
    PRIOR_SENTENCES,
    REFUSED,
    Array,
    Calibration,
    choose_threshold,
    fit_log_scales,
    shrunk,
)

# By whether training had real out-of-scope sentences, which make that class worth more trust:
_OUT_OF_SCOPE_MASS = {False: 0.017, True: 0.04}
"""The mean probability of it that in-scope sentences are left with."""
_UNSURE_SHARE = {False: REFUSED, True: 0.045}  # Speech acts then refuse a few more.
_BIASES = np.linspace(-16, 12, 281)


@dataclass(frozen=True)
class Blend(Calibration):
    scale: float = 0.7
    linear_scale: float = 3.0
    out_of_scope_bias: float = -2.0
    ceiling: float = 1.0
    """What every probability is multiplied by, as even the surest answers are sometimes wrong."""


def fit_blend(
    fixed: Array, parts: Array, gold: Sequence[int], prior: Blend, has_background: bool = False
) -> Blend:
    """Logits are `fixed`, (sentences, classes), which only scores being out of scope, plus the
    network's and the linear model's `parts` times their scales."""

    def logits_at(log_scales: Array) -> Array:
        return np.asarray(fixed + np.tensordot(np.exp(log_scales), parts, 1))

    def fit_bias(log_scales: Array) -> tuple[float, Array]:
        """That of the out-of-scope logit, and with it each sentence's confidence."""
        logits = logits_at(log_scales)
        log_odds = logits[:, -1] - logsumexp(logits[:, :-1], 1)
        masses = expit(log_odds + _BIASES[:, None]).mean(1)
        best = _BIASES[np.abs(masses - _OUT_OF_SCOPE_MASS[has_background]).argmin()]
        bias = shrunk(best, prior.out_of_scope_bias, len(gold))
        return bias, softmax(logits[:, :-1], 1).max(1) * expit(-log_odds - bias)

    log_scales = fit_log_scales(parts[..., :-1], gold, [prior.scale, prior.linear_scale])
    right = logits_at(log_scales)[:, :-1].argmax(1) == gold
    change, ceiling = _fit_to_being_right(lambda by: fit_bias(log_scales + by)[1], right)
    bias, confidences = fit_bias(log_scales + change)
    scale, linear_scale = np.exp(log_scales + change).tolist()
    return Blend(
        scale,
        choose_threshold(ceiling * confidences, _UNSURE_SHARE[has_background]),
        linear_scale,
        bias,
        ceiling,
    )


def _fit_to_being_right(
    confidences_at: Callable[[float], Array], right: NDArray[np.bool_]
) -> tuple[float, float]:
    """A log scale for the logits and a ceiling, now that the bias has moved every confidence."""
    costs = {}
    for log_scale in np.linspace(-0.3, 0.3, 31).tolist():
        confidences = confidences_at(log_scale)
        for ceiling in np.linspace(1, 0.96, 9).tolist():
            capped = (ceiling * confidences).clip(1e-4, 1 - 1e-4)
            log_loss = -np.log(np.where(right, capped, 1 - capped)).sum()
            costs[log_scale, ceiling] = log_loss + PRIOR_SENTENCES * (log_scale**2 + 1 - ceiling)
    return min(costs, key=costs.__getitem__)
