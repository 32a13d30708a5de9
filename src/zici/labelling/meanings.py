"""The pretrained backbone's sentence vectors, with no torch.

They tell unseen intents apart better than a trained model's, which has learnt to ignore them.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from zici.data.request import Request
from zici.pretrained.backbone import load_backbone
from zici.runtime.engine import equal_length_batches
from zici.text import ngrams
from zici.text.script import current_script
from zici.text.units import Splitter
from zici.values.ngram_features import NgramFeaturizer, NgramState

Floats = NDArray[np.float32]


def meanings(texts: Sequence[str]) -> Floats:
    """(texts, width), of length 1: `FrozenBackbone`'s meanings."""
    backbone, featurizer = load_backbone(), _featurizer()
    factors = ngrams.factor_matrix(ngrams.PRETRAINED, 2)
    requests = [Request(text) for text in texts]
    units = [featurizer.begin(request) or "?" for request in requests]
    vectors = np.empty((len(texts), len(_weights("sentence")[1])), np.float32)
    for batch in equal_length_batches(enumerate(map(len, units))):
        inputs = featurizer.finish([units[i] for i in batch], [requests[i] for i in batch])
        at, found = ngrams.find_keys(backbone.keys, inputs["units"] @ factors)
        vectors[batch] = _sentences(backbone.table[backbone.rows[at] * found].sum(2))
    return normalised(vectors)


def normalised(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors / lengths


def _sentences(x: Floats) -> Floats:
    """From (batch, units, width), as `Body.encode` and the sentence head do."""
    for layer, reach in enumerate((1, 2)):
        padded = np.pad(x, ((0, 0), (reach, reach), (0, 0)))
        around = np.concatenate([padded[:, : x.shape[1]], x, padded[:, 2 * reach :]], 2)
        x = x + _linear(f"body.encoder.{layer}", around).clip(0)
    pooled = [_linear("body.sentence", x).clip(0).max(1), x.mean(1)]
    return _linear("sentence", np.concatenate(pooled, 1))


def _linear(layer: str, x: Floats) -> Floats:
    weight, bias = _weights(layer)
    return np.tensordot(x, weight.T, 1) + bias


@cache
def _weights(layer: str) -> tuple[Floats, Floats]:
    weights = load_backbone().weights(layer)
    return weights["weight"], weights["bias"]


@cache
def _featurizer() -> NgramFeaturizer:
    return NgramFeaturizer(NgramState(Splitter(current_script()), None, [], {}, None))
