"""Looking inside a prediction: sentence vectors, and what each word counted for."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.errors import SettingError
from zici.runtime.engine import Engine
from zici.text.featurizer import Words
from zici.text.segmenter import Segmenter, word_spans
from zici.text.windows import cut_out

_MAX_DELETIONS = 64


class Weight(Struct):
    """A piece of a text, `text[start:end]`, and its weight from 0 to 1."""

    text: str
    start: int
    end: int
    weight: float


def mean_output(
    engine: Engine, output: str, texts: Sequence[str], words: Sequence[Words]
) -> NDArray[np.float32]:
    """A sentence-level output, averaged over each text's windows. Zeros for a blank text."""
    # The last text only gives the width, which a batch of blanks would lack.
    *readings, [(_, [sample])] = engine.read([output], [*texts, "一"], [*words, ["一"]])
    means = np.zeros((len(texts), len(sample)), np.float32)
    for mean, text, reading in zip(means, texts, readings, strict=True):
        for window, [row] in reading:
            mean += row * (len(window.own) / len(text))
    return means


def position_weights(engine: Engine, output: str, text: str, words: Words) -> list[Weight]:
    if output not in engine.session.outputs:
        raise SettingError(f"this model's architecture has no {output}")
    [reading] = engine.read([output], [text], [words])
    return [
        Weight(window.text[start:end], window.start + start, window.start + end, round(weight, 4))
        for window, [row] in reading
        for (start, end), weight in zip(
            engine.featurizer.spans(window.text, window.words), row.tolist(), strict=True
        )
        if window.start + start in window.own
    ]


def word_importance(engine: Engine, text: str, words: Words) -> list[Weight]:
    """Shares that sum to 1, largest first: attention, or what deleting each word costs."""
    if "attention" in engine.session.outputs:
        weights = position_weights(engine, "attention", text, words)
    else:
        weights = _deletion_costs(engine, text, words)
    total = sum(weight.weight for weight in weights) or 1.0
    for weight in weights:
        weight.weight = round(weight.weight / total, 4)
    return sorted(weights, key=lambda weight: -weight.weight)


def _deletion_costs(engine: Engine, text: str, words: Words) -> list[Weight]:
    [prediction] = engine.predict([text], [words])
    if not prediction.ranking:
        return []
    spans = [(a, b) for a, b in word_spans(Segmenter().cut(text, words)) if text[a:b].strip()]
    step = ceil(len(spans) / _MAX_DELETIONS)  # A long text loses several words at a time.
    spans = [(spans[i][0], spans[i : i + step][-1][1]) for i in range(0, len(spans), step)]
    texts, their_words = [text], [words]
    for start, end in spans:
        before, words_before = cut_out(text, words, 0, start)
        after, words_after = cut_out(text, words, end, None)
        texts.append(before + after)
        their_words.append(words and [*(words_before or ()), *(words_after or ())])
    chances = mean_output(engine, "intents", texts, their_words).astype(float) + 1e-9
    best = engine.labels.class_ids[prediction.intent]
    log_odds = np.log(chances[:, best]) - np.log(np.delete(chances, best, 1).sum(1) + 1e-9)
    costs = np.maximum(log_odds[0] - log_odds[1:], 0).tolist()
    return [Weight(text[a:b], a, b, cost) for (a, b), cost in zip(spans, costs, strict=True)]
