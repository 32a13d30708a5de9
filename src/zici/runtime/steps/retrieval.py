"""The confidence in `faq/fare` is that of its whole family, `faq/...`."""

from collections.abc import Sequence

from zici.data.prediction import Prediction
from zici.data.request import Request
from zici.runtime.engine import Engine
from zici.runtime.inspection import mean_output

Families = dict[str, list[int]]
"""An intent to the classes that share its retrieval intent."""


def find_families(intents: list[str], retrieval_intents: list[str]) -> Families:
    families: Families = {}
    for parent in retrieval_intents:
        family = [i for i, intent in enumerate(intents) if intent.startswith(f"{parent}/")]
        families |= {intents[i]: family for i in family}
    return families


def sum_families(
    predictions: list[Prediction], requests: Sequence[Request], engine: Engine, families: Families
) -> None:
    if rows := [row for row, p in enumerate(predictions) if p.intent in families]:
        means = mean_output(engine, "intents", [requests[row] for row in rows])
        for row, probabilities in zip(rows, means, strict=True):
            family = families[predictions[row].ranking[0].intent]
            predictions[row].confidence = min(round(float(probabilities[family].sum()), 4), 1.0)
