"""Looking inside a prediction: sentence vectors, and what each word counted for."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from zici.data.request import Request, check_text
from zici.errors import SettingError
from zici.runtime.engine import PROBE, Engine, equal_length_batches
from zici.text.featurizer import Spans
from zici.text.segmenter import Segmenter, word_spans
from zici.text.windows import fits, runs

MAX_DELETIONS = 32
"""Each costs a parse, so of a longer text only the most telling phrases are weighed."""
_PHRASE_WORDS = 4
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
        for indices, rows in _shares(engine, output, requests[run]):
            if means is None:
                means = np.zeros((len(texts), rows.shape[-1]), np.float32)
            means[run][indices] += rows
    if means is None:  # Only a text that is not blank can give the width.
        [[(_, [sample])]] = engine.read([output], [PROBE])
        return np.zeros((len(texts), len(sample)), np.float32)
    return means


def _shares(
    engine: Engine, output: str, requests: Sequence[Request]
) -> Iterator[tuple[list[int] | int, NDArray[np.float32]]]:
    """Texts' indices, with what they add to their means: whole batches, then each window."""
    featurizer = engine.featurizer
    begun = {at: featurizer.begin(one) for at, one in enumerate(requests) if one.text.strip()}
    lengths = {at: len(one) for at, one in begun.items() if len(one) and fits(featurizer, one)}
    for batch in equal_length_batches(lengths.items()):
        inputs = featurizer.finish([begun[at] for at in batch], [requests[at] for at in batch])
        yield batch, engine.session.run([output], inputs)[0]
    long = [at for at in begun if at not in lengths]
    for at, reading in zip(long, engine.read([output], [requests[at] for at in long]), strict=True):
        for window, [row] in reading:
            yield at, row * np.float32(len(window.own) / len(requests[at].text))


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
    if not engine.labels.intents:
        return [[] for _ in texts]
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
    excerpts = [_excerpt(engine, request) for request in requests]
    variants: list[Request] = []
    for request, (spans, _) in zip(requests, excerpts, strict=True):
        pieces = [request.text[start:end] for start, end in spans]
        fewer = (pieces[:at] + pieces[at + 1 :] for at, piece in enumerate(pieces) if piece.strip())
        variants += [_spelled(request, its) for its in (pieces, *fewer)]
    means = mean_output(engine, "intents", variants)
    first = 0
    for request, (spans, best) in zip(requests, excerpts, strict=True):
        words = [(word, a, b) for a, b in spans if (word := request.text[a:b]).strip()]
        probabilities = means[first : first + 1 + len(words)]
        first += len(probabilities)
        if not probabilities[0].any():  # The network may see nothing in a text.
            yield []
            continue
        log_odds, _ = _log_odds(engine, probabilities, best)
        costs = np.maximum(log_odds[0] - log_odds[1:], 0).tolist()
        yield [Weight(*word, cost) for word, cost in zip(words, costs, strict=True)]


def _excerpt(engine: Engine, request: Request) -> tuple[Spans, int | None]:
    """The words to weigh, and the spaces between them.

    Of a long text they are the phrases that, read alone, speak most for its intent, which is then
    given too.
    """
    pieces = _SEGMENTER.cut(request.text, request.words)
    spans = word_spans(pieces)
    words = [at for at, piece in enumerate(pieces) if piece.strip()]
    if len(words) <= MAX_DELETIONS:
        return spans, None
    phrases = [slice(*ends) for ends in pairwise([*words[::_PHRASE_WORDS], len(pieces)])]
    alone = [_spelled(request, pieces[phrase]) for phrase in phrases]
    log_odds, best = _log_odds(engine, mean_output(engine, "intents", [request, *alone]))
    telling = np.argsort(-log_odds[1:], kind="stable")[: MAX_DELETIONS // _PHRASE_WORDS]
    return [span for at in sorted(telling) for span in spans[phrases[at]]], best


def _log_odds(
    engine: Engine, probabilities: NDArray[np.float32], intent: int | None = None
) -> tuple[NDArray[np.float64], int]:
    """Of one intent in each row, and that intent: by default the first row's best."""
    if intent is None:
        intent = int(probabilities[0, : len(engine.labels.intents)].argmax())
    others = probabilities.astype(float) + 1e-9
    own = others[:, intent].copy()
    others[:, intent] = 1e-9
    against = 1 + 1e-7 - own if engine.labels.several else others.sum(1)
    return np.log(own / against), intent


def _spelled(request: Request, pieces: list[str]) -> Request:
    words = None if request.words is None else [piece for piece in pieces if piece.strip()]
    return replace(request, text="".join(pieces), words=words)


def _checked_texts(requests: Sequence[Request]) -> list[str]:
    for request in requests:
        check_text(request.text, request.words)
    return [request.text for request in requests]
