"""Finding a damaged model as it loads, and naming one that fails later."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod

import numpy as np

from zici.errors import ModelError, ZiciError
from zici.io.files import one_line
from zici.runtime.engine import PROBE, Engine
from zici.runtime.file.parts import Parts

_MAX_IDS_A_POSITION = 4096


@contextmanager
def reported(
    heading: str = "the model failed on a text, and may be damaged",
    excused: tuple[type[Exception], ...] = (TypeError, AttributeError, MemoryError),
) -> Iterator[None]:
    """Turns a failure into a ModelError, unless it is of a kind that a caller may have caused."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, (ZiciError, *excused)):
            raise
        # ONNX Runtime's errors share no narrower base, and a panic in Rust is no Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        cause = " ".join(str(error).split()) or type(error).__name__
        raise ModelError(f"{heading}: {one_line(cause)}") from error


def check_parts(parts: Parts) -> None:
    """What would do harm if it were run."""
    if _names_a_file(parts.graph):
        raise ValueError("its graph takes weights from another file")
    if any(prod(shape) > _MAX_IDS_A_POSITION for shape in parts.featurizer.inputs.values()):
        raise ValueError("its inputs are too wide")


def _names_a_file(graph: bytes) -> bool:
    """ONNX keeps the name under the key `location`, and the runtime would read that file.

    The key follows its length, 8, whose last byte is 0 if it was written with more than one.
    """
    at = 0
    while (at := graph.find(b"location", at + 1)) > 0:
        if graph[at - 1] in (0, 8):
            return True
    return False


def check_fit(engine: Engine) -> None:
    """Parts of different models fail here, rather than later or by giving wrong names."""
    labels, featurizer = engine.labels, engine.featurizer
    engine.predict([PROBE])
    inputs = featurizer.stack([featurizer.encode(PROBE)])
    if size := getattr(featurizer, "size", None):  # The graph needs a vector for the last id.
        first = next(iter(inputs))
        inputs[first] = np.full_like(inputs[first], size - 1)
    tagged = ["tag_scores"] * ("tag_scores" in engine.session.outputs)
    widths = [array.shape[-1] for array in engine.session.run(["intents", *tagged], inputs)]
    if widths != [labels.n_classes] + [labels.n_tags] * bool(labels.slots):
        raise ValueError("its graph does not fit its intents and slots")
