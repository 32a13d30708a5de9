"""Looking inside a prediction: sentence vectors, and what each word counted for."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from zici.data.request import Request, check_text
from zici.errors import SettingError
from zici.runtime.engine import PROBE, Engine
from zici.text.featurizer import Spans
from zici.text.segmenter import Segmenter, word_spans
from zici.text.windows import runs

MAX_DELETIONS = 64
_SEGMENTER = Segmenter()


class Weight(Struct):
    """A piece of a text, `text[start:end]`, and its weight from 0 to 1."""

    text: str
    start: int
    end: int
    weight: float


def mean_output(engine: Engine, output: str, requests: Sequence[Request]) -> NDArray[np.float32]:
    """A sentence-level output, averaged over each text's windows. Zeros for a blank text."""
    texts = _checked_texts(requests)
    means: NDArray[np.float32] | None = None
    for run in runs(map(len, texts)):
        for index, reading in enumerate(engine.read([output], requests[run]), run.start):
            for window, [row] in reading:
                if means is None:
                    means = np.zeros((len(texts), len(row)), np.float32)
                if (share := len(window.own) / len(texts[index])) == 1:
                    means[index] = row
                else:
                    means[index] += row * share
    if means is None:  # Only a text that is not blank can give the width.
        [[(_, [sample])]] = engine.read([output], [PROBE])
        return np.zeros((len(texts), len(sample)), np.float32)
    return means


def position_weights(engine: Engine, output: str, request: Request) -> list[Weight]:
    if output not in engine.session.outputs:
        raise SettingError(f"this model's architecture has no {output}")
    [reading] = engine.read([output], [request])
    return [
        Weight(window.request.text[a:b], window.start + a, window.start + b, round(weight, 4))
        for window, [row] in reading
        for (a, b), weight in zip(
            engine.featurizer.spans(window.request), row.tolist(), strict=True
        )
        if window.start + a in window.own
    ]


def word_importances(engine: Engine, requests: Sequence[Request]) -> list[list[Weight]]:
    """Shares that sum to 1, largest first: attention, or what deleting each word costs."""
    texts = _checked_texts(requests)
    if "attention" in engine.session.outputs:
        return [_as_shares(position_weights(engine, "attention", one)) for one in requests]
    sizes = (len(text) * min(len(text), MAX_DELETIONS) for text in texts)
    return [
        _as_shares(costs) for run in runs(sizes) for costs in _deletion_costs(engine, requests[run])
    ]


def _as_shares(weights: list[Weight]) -> list[Weight]:
    total = sum(weight.weight for weight in weights) or 1.0
    for weight in weights:
        weight.weight = round(weight.weight / total, 4)
    return sorted(weights, key=lambda weight: -weight.weight)


def _deletion_costs(engine: Engine, requests: Sequence[Request]) -> Iterator[list[Weight]]:
    """All the texts' variants are read together, so that those of one length share a batch."""
    n_intents = len(engine.labels.intents)
    spans = [_deletions(request) if n_intents else [] for request in requests]
    variants: list[Request] = []
    for request, its_spans in zip(requests, spans, strict=True):
        variants += [request, *(_without(request, *span) for span in its_spans)]
    means = mean_output(engine, "intents", variants)
    first = 0
    for text, its_spans in zip((request.text for request in requests), spans, strict=True):
        probabilities = means[first : first + 1 + len(its_spans)].astype(float)
        first += len(probabilities)
        if not its_spans or not probabilities[0].any():  # The network may see nothing in a text.
            yield []
            continue
        best = probabilities[0, :n_intents].argmax()
        probabilities += 1e-9
        of_best = probabilities[:, best].copy()
        probabilities[:, best] = 1e-9
        against = 1 + 1e-7 - of_best if engine.labels.several else probabilities.sum(1)
        log_odds = np.log(of_best / against)
        costs = np.maximum(log_odds[0] - log_odds[1:], 0).tolist()
        yield [Weight(text[a:b], a, b, cost) for (a, b), cost in zip(its_spans, costs, strict=True)]


def _deletions(request: Request) -> Spans:
    text, words = request.text, request.words
    spans = [(a, b) for a, b in word_spans(_SEGMENTER.cut(text, words)) if text[a:b].strip()]
    step = ceil(len(spans) / MAX_DELETIONS) or 1  # A long text loses several words at a time.
    return [(spans[i][0], spans[i : i + step][-1][1]) for i in range(0, len(spans), step)]


def _without(request: Request, start: int, end: int) -> Request:
    before, after = request.cut_out(0, start), request.cut_out(end, None)
    words = None if request.words is None else [*(before.words or ()), *(after.words or ())]
    return replace(request, text=before.text + after.text, words=words)


def _checked_texts(requests: Sequence[Request]) -> list[str]:
    for request in requests:
        check_text(request.text, request.words)
    return [request.text for request in requests]
