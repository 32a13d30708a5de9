"""Making confidence mean what it says, and choosing where to reject, on held-out sentences."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logsumexp, softmax

from zici.data.utterance import Dataset, Utterance
from zici.nn.network import Calibration, Network
from zici.runtime.engine import equal_length_batches
from zici.training.graph import as_tensors

_PRIOR_SENTENCES = 10  # The defaults count for as much as this many held-out sentences.
_DOUBT = 0.017  # The mean chance of "none of these" that in-scope sentences are left with.
_REFUSED = 0.06  # The share of in-scope sentences that the threshold may refuse.
_MAX_THRESHOLD = 0.8
_SHIFTS = np.linspace(-16, 12, 281)
_HELD_OUT_SHARE, _MAX_HELD_OUT = 0.2, 2000
_MAX_KEPT = 40_000  # More would change the calibration little, and take long.

Array = NDArray[np.float64]


def split_for_rehearsal(data: Dataset, seed: int) -> tuple[Dataset, Dataset]:
    """Holds out some of each intent's sentences, but never its last."""
    rng = random.Random(seed)
    by_intent: dict[str | None, list[Utterance]] = defaultdict(list)
    for utterance in rng.sample(data.utterances, len(data)):
        by_intent[utterance.intent].append(utterance)
    kept, held_out = by_intent.pop(None, []), []
    share = min(_HELD_OUT_SHARE, _MAX_HELD_OUT / len(data))
    for utterances in by_intent.values():
        n_held_out = min(int(len(utterances) * share + rng.random()), len(utterances) - 1)
        held_out += utterances[:n_held_out]
        kept += utterances[n_held_out:]
    if len(kept) > _MAX_KEPT:
        kept = rng.sample(kept, _MAX_KEPT)
    return data.with_utterances(kept), data.with_utterances(held_out)


def calibrate(network: Network, held_out: Dataset) -> Calibration:
    prior, intents = network.calibration, set(network.labels.intents)
    in_scope = [utterance for utterance in held_out if utterance.intent in intents]
    if not in_scope:
        return prior
    gold, (fixed, *parts) = _logit_parts(network, in_scope)
    n_intents, trust = len(intents), len(gold) / (len(gold) + _PRIOR_SENTENCES)
    start = np.log([prior.network, prior.linear])

    def blend(log_weights: Array) -> Array:
        logits: Array = fixed + np.tensordot(np.exp(log_weights), parts[:2], 1)
        return logits

    def surprise(log_weights: Array) -> float:
        log_chances = log_softmax(blend(log_weights)[:, :n_intents], 1)[range(len(gold)), gold]
        return float(_PRIOR_SENTENCES * ((log_weights - start) ** 2).sum() - log_chances.sum())

    def doubted(log_weights: Array) -> tuple[float, Array]:
        """The shift of the out-of-scope logit, and with it each sentence's confidence."""
        logits, shift = blend(log_weights), prior.out_of_scope
        if not parts[2].any():
            return shift, softmax(logits, 1)[:, :n_intents].max(1)
        log_odds = logits[:, -1] - logsumexp(logits[:, :-1], 1)
        doubts = expit(log_odds + _SHIFTS[:, None]).mean(1)
        shift += trust * (_SHIFTS[np.abs(doubts - _DOUBT).argmin()] - shift)
        return shift, softmax(logits[:, :-1], 1).max(1) * expit(-log_odds - shift)

    log_weights, ceiling = minimize(surprise, start).x, 1.0
    if network.blends:
        right = blend(log_weights)[:, :n_intents].argmax(1) == gold
        log_scale, ceiling = _fit_to_being_right(lambda by: doubted(log_weights + by)[1], right)
        log_weights = log_weights + log_scale
    shift, confidences = doubted(log_weights)
    lowest = min(np.quantile(ceiling * confidences, _REFUSED, method="lower"), _MAX_THRESHOLD)
    threshold = round(float(prior.threshold + trust * (lowest - prior.threshold)), 3)
    network_weight, linear_weight = np.exp(log_weights).tolist()
    return Calibration(network_weight, linear_weight, float(shift), threshold, ceiling)


def _fit_to_being_right(
    confidences_at: Callable[[float], Array], right: NDArray[np.bool_]
) -> tuple[float, float]:
    """A log scale for the logits and a ceiling, now that doubt has moved every confidence."""
    costs = {}
    for log_scale in np.linspace(-0.3, 0.3, 31).tolist():
        confidences = confidences_at(log_scale)
        for ceiling in np.linspace(1, 0.96, 9).tolist():
            chances = (ceiling * confidences).clip(1e-4, 1 - 1e-4)
            surprise = -np.log(np.where(right, chances, 1 - chances)).sum()
            costs[log_scale, ceiling] = surprise + _PRIOR_SENTENCES * (log_scale**2 + 1 - ceiling)
    return min(costs, key=costs.__getitem__)


def _logit_parts(network: Network, utterances: list[Utterance]) -> tuple[list[int], list[Array]]:
    """Gold classes. Then, as logits are linear in a Calibration's three weights: the logits
    with all at 0, and what each adds at 1."""
    examples = (example for u in utterances for example in network.examples(replace(u, slots=())))
    groups = list(equal_length_batches((each, each.encoded.length) for each in examples))
    stacks = (network.featurizer.stack([example.encoded for example in g]) for g in groups)
    batches = [as_tensors(inputs, network) for inputs in stacks]

    def logits(**weights: float) -> Array:
        network.calibration = replace(Calibration(0, 0, 0), **weights)
        with torch.no_grad():
            rows = [network.calibrated(network(batch).intents) for batch in batches]
        return torch.cat(rows).double().cpu().numpy()

    before = network.eval().calibration
    if network.blends:
        fixed = logits()
        parts = [logits(**{name: 1}) - fixed for name in ("network", "linear", "out_of_scope")]
    else:
        own = logits(network=1)
        fixed, parts = 0 * own, [own, 0 * own, 0 * own]
    network.calibration = before
    return [example.intent for group in groups for example in group], [fixed, *parts]
