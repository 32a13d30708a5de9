"""Giving a text each label that applies, where a model scores every label on its own."""

from collections.abc import Sequence

from zici.data.prediction import Prediction, RankedIntent
from zici.data.request import Request
from zici.runtime.decoding import CONFIDENCE_STEPS, RANKING_SIZE
from zici.runtime.engine import Engine
from zici.runtime.inspection import mean_output


def choose_labels(predictions: list[Prediction], threshold: float, reject: bool) -> None:
    """Unless it may `reject`, a text that is not blank keeps at least its best label."""
    for p in predictions:
        p.labels = [rank.intent for rank in p.ranking if rank.confidence >= threshold]
        if p.labels or p.intent is None:
            continue
        if reject:
            p.intent = None
        else:
            p.labels = [p.intent]


def lengthen_rankings(
    predictions: list[Prediction], requests: Sequence[Request], engine: Engine, threshold: float
) -> None:
    """A ranking is cut short, but must hold every label that reaches the threshold."""
    names = engine.labels.intents
    for p, request in zip(predictions, requests, strict=True):
        if request.context and request.context.classes:  # Narrowing has ranked them all.
            continue
        if len(p.ranking) == RANKING_SIZE < len(names) and p.ranking[-1].confidence >= threshold:
            [steps] = (mean_output(engine, "intents", [request]) * CONFIDENCE_STEPS).astype(int)
            ranked = map(RankedIntent, names, (steps / CONFIDENCE_STEPS).tolist())
            reaching = (rank for rank in ranked if rank.confidence >= threshold)
            p.ranking = sorted(reaching, key=lambda rank: -rank.confidence)
