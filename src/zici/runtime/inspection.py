"""Looking inside a prediction: sentence vectors, and what each word counted for."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.errors import SettingError
from zici.runtime.engine import Engine, check_text
from zici.text.featurizer import Spans, Words
from zici.text.segmenter import Segmenter, word_spans
from zici.text.windows import cut_out, runs

MAX_DELETIONS = 64
_SEGMENTER = Segmenter()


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
    for text, its_words in zip(texts, words, strict=True):
        check_text(text, its_words)
    means: NDArray[np.float32] | None = None
    for run in runs(map(len, texts)):
        for index, reading in enumerate(engine.read([output], texts[run], words[run]), run.start):
            for window, [row] in reading:
                if means is None:
                    means = np.zeros((len(texts), len(row)), np.float32)
                if (share := len(window.own) / len(texts[index])) == 1:
                    means[index] = row
                else:
                    means[index] += row * share
    if means is None:  # Only a text that is not blank can give the width.
        [[(_, [sample])]] = engine.read([output], ["一"], [["一"]])
        return np.zeros((len(texts), len(sample)), np.float32)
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
    return word_importances(engine, [text], [words])[0]


def word_importances(
    engine: Engine, texts: Sequence[str], words: Sequence[Words]
) -> list[list[Weight]]:
    """Shares that sum to 1, largest first: attention, or what deleting each word costs."""
    pairs = list(zip(texts, words, strict=True))
    for pair in pairs:
        check_text(*pair)
    if "attention" in engine.session.outputs:
        return [_as_shares(position_weights(engine, "attention", *pair)) for pair in pairs]
    sizes = (len(text) * min(len(text), MAX_DELETIONS) for text in texts)
    return [
        _as_shares(costs) for run in runs(sizes) for costs in _deletion_costs(engine, pairs[run])
    ]


def _as_shares(weights: list[Weight]) -> list[Weight]:
    total = sum(weight.weight for weight in weights) or 1.0
    for weight in weights:
        weight.weight = round(weight.weight / total, 4)
    return sorted(weights, key=lambda weight: -weight.weight)


def _deletion_costs(engine: Engine, pairs: list[tuple[str, Words]]) -> Iterator[list[Weight]]:
    """All the texts' variants are read together, so that those of one length share a batch."""
    n_intents = len(engine.labels.intents)
    spans = [_deletions(*pair) if n_intents else [] for pair in pairs]
    variants: list[tuple[str, Words]] = []
    for (text, words), its_spans in zip(pairs, spans, strict=True):
        variants += [(text, words), *(_without(text, words, *span) for span in its_spans)]
    means = mean_output(engine, "intents", [t for t, _ in variants], [w for _, w in variants])
    first = 0
    for (text, _), its_spans in zip(pairs, spans, strict=True):
        chances = means[first : first + 1 + len(its_spans)].astype(float)
        first += len(chances)
        if not its_spans or not chances[0].any():  # The network may see nothing in a text.
            yield []
            continue
        best = chances[0, :n_intents].argmax()
        chances += 1e-9
        of_best = chances[:, best].copy()
        chances[:, best] = 1e-9
        log_odds = np.log(of_best / chances.sum(1))
        costs = np.maximum(log_odds[0] - log_odds[1:], 0).tolist()
        yield [Weight(text[a:b], a, b, cost) for (a, b), cost in zip(its_spans, costs, strict=True)]


def _deletions(text: str, words: Words) -> Spans:
    spans = [(a, b) for a, b in word_spans(_SEGMENTER.cut(text, words)) if text[a:b].strip()]
    step = ceil(len(spans) / MAX_DELETIONS) or 1  # A long text loses several words at a time.
    return [(spans[i][0], spans[i : i + step][-1][1]) for i in range(0, len(spans), step)]


def _without(text: str, words: Words, start: int, end: int) -> tuple[str, Words]:
    before, words_before = cut_out(text, words, 0, start)
    after, words_after = cut_out(text, words, end, None)
    return before + after, words and [*(words_before or ()), *(words_after or ())]
