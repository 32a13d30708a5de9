"""Ranking only the intents that can be meant now."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zici.data.prediction import Prediction, RankedIntent
from zici.data.request import Request
from zici.runtime.decoding import RANKING_SIZE
from zici.runtime.engine import Engine
from zici.runtime.inspection import mean_output
from zici.runtime.steps.retrieval import Families

# Any more, and a sure command that cannot be meant would pass for its runner-up, which is often
# its opposite.
_MOST_ODDS_GAINED = 3.0
_NOES = "不", "不要", "不用", "不是", "不对", "不行", "不用了", "不要了"
_NEGATIVE = re.compile("[不别別甭没沒][要用必需是]*")
_HAS_WORDS = re.compile(r"[^\W了啦吧啊呀的哦嗯先我还還是那就]").search


def narrow(
    predictions: list[Prediction], requests: Sequence[Request], engine: Engine, families: Families
) -> set[int]:
    """Gives the `id` of each whose best intent was one that cannot be meant."""
    allowed = {
        row: request.context.classes
        for row, request in enumerate(requests)
        if request.context and request.context.classes and predictions[row].ranking
    }
    if not allowed:
        return set()
    names, displaced = engine.labels.intents, set()
    means = mean_output(engine, "intents", [requests[row] for row in allowed])
    for (row, classes), probabilities in zip(allowed.items(), means, strict=True):
        if len(classes) == len(names):
            continue
        # With several labels a text, each has a chance of its own.
        gain = 1 if engine.labels.several else min(len(names) / len(classes), _MOST_ODDS_GAINED)
        prediction, chances = predictions[row], _chances(probabilities, classes, gain)
        ranked = sorted(classes, key=lambda index: -chances[index])
        ranked = ranked if engine.labels.several else ranked[:RANKING_SIZE]
        if (best := names[ranked[0]]) != prediction.intent:
            displaced.add(id(prediction))
        prediction.ranking = [RankedIntent(names[i], round(chances.item(i), 4)) for i in ranked]
        prediction.intent = best
        prediction.confidence = min(
            round(chances[families.get(best, ranked[:1])].sum().item(), 4), 1
        )
        if prediction.reason == "negated" and _says_no(prediction.text, ranked[0], classes, engine):
            prediction.reason = None
    return displaced


def _chances(
    probabilities: NDArray[np.float32], classes: tuple[int, ...], gain: float
) -> NDArray[np.float64]:
    """These intents take over the prior of the others, which now count as being out of scope."""
    chances = np.zeros(len(probabilities))
    chances[list(classes)] = probabilities[list(classes)]
    total = float(probabilities.sum())
    return np.asarray(chances * gain * total / max(total + (gain - 1) * chances.sum(), 1e-12))


def _says_no(text: str, intent: int, classes: tuple[int, ...], engine: Engine) -> bool:
    """Whether the negative word is what the intent means, as in 不要 but not in 别取消."""
    rest = _NEGATIVE.sub("", text)
    probes = [Request(probe, (probe,)) for probe in (rest, *_NOES)]
    of_rest, *of_noes = mean_output(engine, "intents", probes)
    if max(classes, key=np.sum(of_noes, 0).__getitem__) != intent:
        return False
    return not _HAS_WORDS(rest) or (
        of_rest.argmax() != intent and np.mean(of_noes, 0).argmax() == intent
    )
