"""A paired bootstrap over test sentences, from the counts that each run keeps."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici import Prediction, Utterance
from zici.evaluation.judging import intent_is_right, slot_set

METRICS = ("slot_f1", "intent_accuracy", "overall_accuracy")
_RESAMPLES = 10_000


class Lead(NamedTuple):
    """In points, with the ends of its 95% interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return "{:+.1f} [{:+.1f}, {:+.1f}]".format(*self)


def sentence_counts(utterances: Sequence[Utterance], predictions: Sequence[Prediction]) -> str:
    """For each sentence: whether the intent is right, and the slots right, found and wanted."""
    rows = []
    for gold, prediction in zip(utterances, predictions, strict=True):
        found, wanted = slot_set(prediction.slots), slot_set(gold.slots)
        counts = intent_is_right(gold, prediction), len(found & wanted), len(found), len(wanted)
        rows.append(",".join(f"{count:d}" for count in counts))
    return " ".join(rows)


def lead(runs: Sequence[str], other_runs: Sequence[str]) -> list[Lead]:
    """For each of METRICS. Both sides get the same resampled sentences, and average their runs."""
    size = len(runs[0].split())
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), _RESAMPLES)
    weights = np.vstack([np.ones(size), draws])  # The first row is the test set itself.
    leads = 100 * (_mean_scores(runs, weights) - _mean_scores(other_runs, weights))
    return [Lead(row[0], *np.percentile(row[1:], [2.5, 97.5])) for row in leads]


def _mean_scores(runs: Sequence[str], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """(metrics, resamples)"""
    scores = []
    for run in runs:
        intent, right, found, wanted = np.array([row.split(",") for row in run.split()], int).T
        whole = intent * (right == found) * (right == wanted)
        f1 = weights @ (2 * right) / np.maximum(weights @ (found + wanted), 1)
        scores.append([f1, weights @ intent / len(intent), weights @ whole / len(intent)])
    return np.mean(scores, axis=0)
