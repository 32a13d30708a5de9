"""Refusing a result that the model is unsure of."""

from collections.abc import Callable

from zici.data.prediction import Prediction


def reject_unsure(
    predictions: list[Prediction], threshold: float, was_trained_on: Callable[[str], bool]
) -> None:
    for p in predictions:
        if p.confidence < threshold and p.intent is not None and not was_trained_on(p.text):
            p.intent, p.reason = None, "unsure"
