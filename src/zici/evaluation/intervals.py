"""95% intervals: how far a score could move on another sample of sentences like these."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.run import Run
from zici.evaluation.scores import HEADLINES, is_right, slot_set

Interval = tuple[float, float]

_RESAMPLES = 1_000
_Z = 1.96
_NONE = 0  # The id of no intent.


def intervals(run: Run) -> dict[str, Interval]:
    """A bootstrap for the F1s. Accuracies get Wilson's, which has width even at 100%."""
    if not run.headlines:
        return {}
    found = _percentiles(_resampled([run])[0])
    n_with_intent = sum(label.support for label in run.scores.intents.values())
    for name, n in (
        ("intent_accuracy", n_with_intent),
        ("overall_accuracy", run.scores.n_utterances),
    ):
        if n:
            found[name] = _wilson(run.headlines[name], n)
    return {name: found[name] for name in run.headlines}


def change_intervals(run: Run, baseline: Run) -> dict[str, Interval]:
    """Of the run's score less the baseline's, both on the same resampled sentences."""
    if not run.headlines:
        return {}
    new, old = _resampled([run, baseline])
    found = _percentiles(new - old)
    return {name: found[name] for name in run.headlines}


def _wilson(share: float, n: int) -> Interval:
    middle, scale = share + _Z**2 / (2 * n), 1 + _Z**2 / n
    reach = _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2))
    return max((middle - reach) / scale, 0.0), min((middle + reach) / scale, 1.0)


def _percentiles(samples: NDArray[np.float64]) -> dict[str, Interval]:
    low, high = np.percentile(samples, [2.5, 97.5], axis=0).tolist()
    return dict(zip(HEADLINES, zip(low, high, strict=True), strict=True))


def _resampled(runs: Sequence[Run]) -> NDArray[np.float64]:
    """(runs, resamples, headlines). Sentences that count alike are drawn as one kind."""
    kinds = Counter(zip(*map(_counts, runs), strict=True))
    columns = np.array(list(kinds)).transpose(1, 2, 0)  # (runs, counts, kinds)
    shares = np.array(list(kinds.values())) / kinds.total()
    rng = np.random.default_rng(0)
    draws = (rng.multinomial(kinds.total(), shares) for _ in range(_RESAMPLES))
    return np.array([[_scores(run, draw) for run in columns] for draw in draws]).swapaxes(0, 1)


def _counts(run: Run) -> list[tuple[int, ...]]:
    """For each in-scope sentence, the columns that `_scores` names."""
    ids: dict[str | None, int] = {name: i for i, name in enumerate(run.scores.intents, 1)}
    rows: list[tuple[int, ...]] = []
    for gold, prediction in zip(run.utterances, run.predictions, strict=True):
        if gold.intent != OUT_OF_SCOPE:
            wanted, found = slot_set(gold.slots), slot_set(prediction.slots)
            best = ids.get(prediction.best_intent, _NONE) if gold.intent else _NONE
            slots = len(wanted & found), len(wanted) + len(found)
            rows.append((ids.get(gold.intent, _NONE), best, *slots, is_right(gold, prediction)))
    return rows


def _scores(columns: NDArray[np.int64], draw: NDArray[np.int64]) -> tuple[float, ...]:
    """In the order of HEADLINES."""
    gold, best, slots_right, slots_wanted_or_found, whole = columns
    size = max(gold.max(), best.max()) + 1
    wanted, found, right = (
        np.bincount(ids, weights, size)[1:]
        for ids, weights in ((gold, draw), (best, draw), (gold, draw * (gold == best)))
    )
    seen = wanted + found > 0
    return (
        2 * (draw @ slots_right) / max(draw @ slots_wanted_or_found, 1),
        right.sum() / max(wanted.sum(), 1),
        draw @ whole / draw.sum(),
        (2 * right[seen] / (wanted + found)[seen]).sum() / max(seen.sum(), 1),
    )
