"""Graphs that multiply bytes, which is faster than multiplying floats."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx

import zici.runtime.session  # noqa: F401  (It loads ONNX Runtime with telemetry off.)

from onnxruntime import quantization  # isort: skip


def with_integer_products(graph: bytes) -> bytes:
    """For any exported graph. Its results depend a little on the batch, so it is never saved."""
    model = onnx.load_from_string(graph)
    halves = {weight.name: weight for weight in model.graph.initializer}
    factors = {node.input[1] for node in model.graph.node if node.op_type == "MatMul"}
    # The quantiser needs float32 weights, not casts of the stored float16 ones.
    for cast in [n for n in model.graph.node if n.op_type == "Cast" and n.output[0] in factors]:
        if weight := halves.get(cast.input[0]):
            values = onnx.numpy_helper.to_array(weight).astype("float32")
            weight.CopyFrom(onnx.numpy_helper.from_array(values, cast.output[0]))
            model.graph.node.remove(cast)
    with _output_file(model) as path:
        quantization.quantize_dynamic(model, path, ["MatMul"], per_channel=True, reduce_range=True)
        return path.read_bytes()


@contextmanager
def _output_file(model: onnx.ModelProto) -> Iterator[Path]:
    """Also keeps the quantiser from printing advice, and from setting up the caller's logging."""
    quantization.quant_utils.add_pre_process_metadata(model)
    handler = logging.NullHandler()
    logging.root.addHandler(handler)
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder, "graph.onnx")
    finally:
        logging.root.removeHandler(handler)
