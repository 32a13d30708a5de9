"""95% intervals: how far a score could move on another sample of sentences like these."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.judging import OUTCOMES, given_labels, is_right, slot_set
from zici.evaluation.label_sets import parents_of
from zici.evaluation.run import Run
from zici.evaluation.scores import LABEL_HEADLINES, SCORES

Interval = tuple[float, float]

_RESAMPLES = 1_000
_Z = 1.96
_NONE = 0  # The id of no intent.


def intervals(run: Run) -> dict[str, Interval]:
    """A bootstrap for the F1s. Shares get Wilson's, which has width even at 100%."""
    if not run.headlines:
        return {}
    scores = run.scores
    sizes = dict.fromkeys(OUTCOMES, len(run.utterances)) | {
        "intent_accuracy": sum(label.support for label in scores.intents.values()),
        "overall_accuracy": scores.n_utterances,
    }
    reaches = _reaches(_resampled([run])[0], run)
    return {
        name: _wilson(score, sizes[name]) if name in sizes else _around(score, reaches[name], 0)
        for name, score in run.headlines.items()
    }


def change_intervals(run: Run, baseline: Run) -> dict[str, Interval]:
    """Of the run's score less the baseline's, both on the same resampled sentences."""
    if not run.headlines:
        return {}
    new, old = _resampled([run, baseline])
    reaches = _reaches(new - old, run)
    return {
        name: _around(score - getattr(baseline.scores, name), reaches[name], -1)
        for name, score in run.headlines.items()
    }


def _wilson(share: float, n: int) -> Interval:
    middle, scale = share + _Z**2 / (2 * n), 1 + _Z**2 / n
    reach = _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2))
    low, high = (middle - reach) / scale, (middle + reach) / scale
    return (low if share else 0.0), (high if share < 1 else 1.0)  # Exact, despite rounding.


def _reaches(samples: NDArray[np.float64], run: Run) -> dict[str, Interval]:
    """How far resampled scores lie below and above their median.

    Only their spread is used: where an intent has few sentences, a resample often misses them
    all and keeps its false alarms, so resampled macro-F1s lie well under the real one.
    """
    low, middle, high = np.percentile(samples, [2.5, 50, 97.5], axis=0)
    reaches = zip((middle - low).tolist(), (high - middle).tolist(), strict=True)
    names = LABEL_HEADLINES if run.has_labels else SCORES
    return dict(zip(names, reaches, strict=True))


def _around(score: float, reach: Interval, least: float) -> Interval:
    return max(score - reach[0], least), min(score + reach[1], 1.0)


def _resampled(runs: Sequence[Run]) -> NDArray[np.float64]:
    """(runs, resamples, scores). Sentences that count alike are drawn as one kind."""
    several = runs[0].has_labels
    kinds = Counter(zip(*map(_label_counts if several else _counts, runs), strict=True))
    if several:
        scorers = [_label_scorer(of_run) for of_run in zip(*kinds, strict=True)]
    else:
        columns = np.array(list(kinds)).transpose(1, 2, 0).copy()  # (runs, counts, kinds)
        scorers = [partial(_scores, of_run) for of_run in columns]
    shares = np.array(list(kinds.values())) / kinds.total()
    rng = np.random.default_rng(0)
    draws = (rng.multinomial(kinds.total(), shares) for _ in range(_RESAMPLES))
    return np.array([[scorer(draw) for scorer in scorers] for draw in draws]).swapaxes(0, 1)


def _counts(run: Run) -> list[tuple[int, ...]]:
    """For each sentence, the columns that `_scores` names."""
    ids: dict[str | None, int] = {name: i for i, name in enumerate(run.scores.intents, 1)}
    rows: list[tuple[int, ...]] = []
    for gold, prediction, result in zip(run.utterances, run.predictions, run.outcomes, strict=True):
        counts = _NONE, _NONE, 0, 0, False, False
        if gold.intent != OUT_OF_SCOPE:
            wanted, found = slot_set(gold.slots), slot_set(prediction.slots)
            best = ids.get(prediction.best_intent, _NONE) if gold.intent else _NONE
            slots = len(wanted & found), len(wanted) + len(found)
            counts = ids.get(gold.intent, _NONE), best, *slots, is_right(gold, prediction), True
        rows.append((OUTCOMES.index(result), *counts))
    return rows


def _scores(columns: NDArray[np.int64], draw: NDArray[np.int64]) -> tuple[float, ...]:
    """In the order of SCORES."""
    outcome, gold, best, slots_right, slots_wanted_or_found, whole, inside = columns
    size = max(gold.max(), best.max()) + 1
    wanted, found, right = (
        np.bincount(ids, weights, size)[1:]
        for ids, weights in ((gold, draw), (best, draw), (gold, draw * (gold == best)))
    )
    return (
        *np.bincount(outcome, draw, len(OUTCOMES)) / draw.sum(),
        2 * (draw @ slots_right) / max(draw @ slots_wanted_or_found, 1),
        right.sum() / max(wanted.sum(), 1),
        draw @ whole / max(draw @ inside, 1),
        _macro_f1(wanted, found, right),
    )


class _LabelCounts(NamedTuple):
    """Of a sentence with any number of labels, which are given by their ids."""

    wanted: frozenset[int]
    found: frozenset[int]
    totals: tuple[int, ...]
    """The columns that `_label_scorer` names."""


def _label_counts(run: Run) -> list[_LabelCounts]:
    ids = {name: index for index, name in enumerate(run.scores.intents)}
    rows = []
    for gold, prediction in zip(run.utterances, run.predictions, strict=True):
        labels = gold.labels or (), () if gold.labels is None else given_labels(prediction)
        a, b = (parents_of(names, run.parent_separator) for names in labels)
        c, d = slot_set(gold.slots), slot_set(prediction.slots)
        totals = (
            len(a & b),
            len(a) + len(b),
            len(c & d),
            len(c) + len(d),
            is_right(gold, prediction),
        )
        wanted, found = (frozenset(map(ids.__getitem__, names)) for names in labels)
        rows.append(_LabelCounts(wanted, found, totals))
    return rows


def _label_scorer(
    kinds: Sequence[_LabelCounts],
) -> Callable[[NDArray[np.int64]], tuple[float, ...]]:
    """From a draw of these kinds to scores, in the order of LABEL_HEADLINES."""
    totals = np.array([kind.totals for kind in kinds])
    cells = [
        (row, label, label in kind.wanted, label in kind.found)
        for row, kind in enumerate(kinds)
        for label in kind.wanted | kind.found
    ]
    rows, labels, is_wanted, is_found = np.array(cells, int).reshape(-1, 4).T

    def scores(draw: NDArray[np.int64]) -> tuple[float, ...]:
        wanted, found, right = (
            np.bincount(labels, draw[rows] * counted)
            for counted in (is_wanted, is_found, is_wanted & is_found)
        )
        parents_right, parents, slots_right, slots, whole = draw @ totals
        return (
            2 * right.sum() / max(wanted.sum() + found.sum(), 1),
            right.sum() / max(found.sum(), 1),
            right.sum() / max(wanted.sum(), 1),
            _macro_f1(wanted, found, right),
            2 * parents_right / max(parents, 1),
            2 * slots_right / max(slots, 1),
            whole / draw.sum(),
        )

    return scores


def _macro_f1(wanted: np.ndarray, found: np.ndarray, right: np.ndarray) -> float:
    seen = wanted + found > 0
    return float((2 * right[seen] / (wanted + found)[seen]).sum() / max(seen.sum(), 1))
