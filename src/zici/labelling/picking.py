"""Choosing texts that are unsure, frequent and unlike each other."""

import heapq
from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from zici.data.prediction import Prediction
from zici.data.request import Request
from zici.labelling.logs import Logged
from zici.labelling.meanings import Floats, normalised
from zici.labelling.vectors import MAX_CHARACTERS, text_vectors
from zici.runtime.model import Model

SURE = 0.8
_SHORTLIST = 3000
"""How many texts are compared with each other at once."""
_PICKS_A_SHORTLIST = 500
_LEAST_DOUBT = 0.01
_DOUBT_POWER = 3  # A text that is all but certainly wrong teaches far more than a toss-up.
_REFUSED_DOUBT = 0.5
_MEANING_SHARE = 0.3


def intent_sureness(prediction: Prediction) -> float:
    """The best intent's lead over the next."""
    if not prediction.ranking:
        return 1.0
    runner_up = sum(rank.confidence for rank in prediction.ranking[1:2])
    lead = prediction.ranking[0].confidence - runner_up
    return min(lead, 1 - _REFUSED_DOUBT) if prediction.intent is None else lead


def slot_sureness(model: Model, texts: Sequence[str]) -> list[float]:
    """The probability of each text's best tags together, so that a missed slot counts too."""
    if not model.manifest.labels.slots:
        return [1.0] * len(texts)
    requests = [Request(text[:MAX_CHARACTERS], None) for text in texts]
    return [
        prod(prod(scores.max(1).tolist()) for _, [scores] in reading)
        for reading in model.engine.read(["tag_scores"], requests)
    ]


def best_first(
    model: Model, logged: Sequence[Logged], sureness: Sequence[float]
) -> Iterator[Logged]:
    """Sure texts come last however frequent, as the model may have been trained on them."""
    for is_sure in False, True:
        tier = [index for index, one in enumerate(sureness) if (one >= SURE) == is_sure]
        yield from _by_worth(model, [logged[i] for i in tier], [sureness[i] for i in tier])


def _by_worth(
    model: Model, logged: Sequence[Logged], sureness: Sequence[float]
) -> Iterator[Logged]:
    doubt = np.maximum(1 - np.array(sureness), _LEAST_DOUBT) ** _DOUBT_POWER
    times = np.array([one.times for one in logged])
    worth = (doubt * np.sqrt(times)).astype(np.float32)
    # A weighted draw, as the very least sure texts of a large log are mostly noise.
    lots = np.random.default_rng(0).exponential(size=len(worth))
    waiting = np.argsort(lots / (doubt * times)).tolist()
    while waiting:
        shortlist = waiting[:_SHORTLIST]
        vectors = _vectors(model, [logged[index].text[:MAX_CHARACTERS] for index in shortlist])
        taken = set()
        for at in _covering(vectors, worth[shortlist]):
            taken.add(shortlist[at])
            yield logged[shortlist[at]]
        waiting = [index for index in waiting if index not in taken]


def _vectors(model: Model, texts: Sequence[str]) -> Floats:
    """Half of two texts' likeness is in the model's eyes, and half in what it has yet to learn."""
    own = model.embed(texts)
    halves = normalised(own - own.mean(0)), text_vectors(texts, _MEANING_SHARE)
    return np.hstack(halves) * np.float32(0.5**0.5)


def _covering(vectors: Floats, worth: Floats) -> Iterator[int]:
    """Greedy facility location: next is the text most like the worth that no pick is yet like."""
    likeness = np.maximum(vectors @ vectors.T, 0) ** 2
    np.fill_diagonal(likeness, 1)
    covered = np.zeros(len(worth), np.float32)

    def entry(at: int) -> tuple[float, int]:
        return -float(worth[at] * (np.maximum(likeness[at] - covered, 0) @ worth)), at

    heap = sorted(map(entry, range(len(worth))))
    for _ in range(min(len(worth), _PICKS_A_SHORTLIST)):
        # A gain only ever falls, so the top one is the best once it is up to date.
        while (fresh := entry(heap[0][1])) != heap[0]:
            heapq.heapreplace(heap, fresh)
        _, at = heapq.heappop(heap)
        np.maximum(covered, likeness[at], out=covered)
        yield at
