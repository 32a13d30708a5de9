"""A `bert` model's static input vectors, for a student to start from."""

import numpy as np
import onnx
from numpy.typing import NDArray

from zici.errors import ModelError
from zici.runtime.model import Model
from zici.text.subwords import UnitSubwordFeaturizer

_TABLE = "network.encoder.table.weight"


def token_vectors(model: Model, units: list[str]) -> NDArray[np.float32]:
    """(units, width): each unit's mean over its subwords. Zeros if the encoder does not know it."""
    featurizer = model.parts.featurizer
    if not isinstance(featurizer, UnitSubwordFeaturizer):
        raise ModelError(f"a {model.manifest.arch} model has no pretrained vectors; bert has")
    subwords = featurizer.state.subwords
    weights = onnx.load_from_string(model.parts.graph).graph.initializer
    table = onnx.numpy_helper.to_array(next(w for w in weights if w.name.startswith(_TABLE)))
    vectors = np.zeros((len(units), table.shape[1]), np.float32)
    for vector, unit in zip(vectors, units, strict=True):
        # A word usually follows a space, and a Han character or a symbol does not.
        ids = subwords.ids(unit, unit, spaced=len(unit) > 1)
        if known := [each for each in ids if each != subwords.unknown]:
            vector[:] = table[known].mean(0, dtype=np.float32)
    return vectors
