"""Writing an ONNX graph node by node, with layers that multiply bytes.

Only standard operators are used. ONNX Runtime fuses them as it loads, and drops the transposes.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_OPSETS = {"": 18, "ai.onnx.ml": 4}
_IR_VERSION = 9
_WEIGHT_LIMIT = 63  # Sums of 8-bit weights overflow on processors without VNNI.

Floats = NDArray[np.float32]


class Range(NamedTuple):
    """A byte stands for `scale * (byte - zero)`."""

    scale: np.float32
    zero: np.uint8

    @classmethod
    def of(cls, values: Floats, margin: float = 1.0) -> "Range":
        low, high = min(values.min(), 0) * margin, max(values.max(), 1e-6) * margin
        scale = (high - low) / 255
        return cls(np.float32(scale), np.uint8(round(-low / scale)))


class Bytes(NamedTuple):
    name: str
    range: Range

    @property
    def operands(self) -> tuple[Any, ...]:
        return self.name, *self.range


class IntegerGraph:
    """States are bytes with the width last, as the fastest kernels take them."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def node(
        self, operator: str, *operands: Any, named: tuple[str, ...] = (), **attributes: Any
    ) -> str:
        """Gives its first output. An operand is an earlier output's name, or a constant."""
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        outputs = named or (f"{operator}_{len(self._nodes)}",)
        self._nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def _constant(self, value: Any) -> str:
        self._constants.append(
            numpy_helper.from_array(np.asarray(value), f"c{len(self._constants)}")
        )
        return self._constants[-1].name

    def look_up(self, keys: str, known: NDArray[np.int64], rows: NDArray[np.int64]) -> str:
        """Each key's row, or 0."""
        return self.node(
            "LabelEncoder",
            keys,
            domain="ai.onnx.ml",
            keys_tensor=numpy_helper.from_array(known[rows > 0]),
            values_tensor=numpy_helper.from_array(rows[rows > 0]),
            default_tensor=numpy_helper.from_array(np.zeros(1, np.int64)),
        )

    def gather(self, table: Floats, rows: str, within: Range) -> Bytes:
        stored = (table / within.scale + within.zero).round().clip(0, 255).astype(np.uint8)
        return Bytes(self.node("Gather", stored, rows), within)

    def floats(self, x: Bytes) -> str:
        return self.node("DequantizeLinear", *x.operands)

    def bytes(self, x: str, within: Range) -> Bytes:
        return Bytes(self.node("QuantizeLinear", x, *within), within)

    def add(self, x: Bytes, y: Bytes, within: Range) -> Bytes:
        return self.bytes(self.node("Add", self.floats(x), self.floats(y)), within)

    def mean(self, x: Bytes, within: Range) -> Bytes:
        """Of (batch, units, width), over the units."""
        image = Bytes(self.node("Transpose", x.name, perm=[0, 2, 1]), x.range)
        pooled = self.bytes(self.node("GlobalAveragePool", self.floats(image)), within)
        return Bytes(self.node("Transpose", pooled.name, perm=[0, 2, 1]), within)

    def convolve(
        self, x: Bytes, kernels: Floats, bias: Floats, within: Range, **attributes: Any
    ) -> Bytes:
        """`kernels` are (outputs, inputs, ...), with as many axes as `x`. A range from 0 makes
        this a ReLU."""
        weights, scales = _integers(kernels.reshape(len(kernels), -1))
        last = kernels.ndim - 1
        image = self.node(
            "QLinearConv",
            self.node("Transpose", x.name, perm=[0, last, *range(1, last)]),
            *x.range,
            weights.reshape(kernels.shape),
            scales,
            np.zeros(len(scales), np.int8),
            *within,
            (bias / scales / x.range.scale).round().astype(np.int32),
            **attributes,
        )
        return Bytes(self.node("Transpose", image, perm=[0, *range(2, last + 1), 1]), within)

    def multiply(self, x: Bytes, matrix: Floats) -> str:
        """By (outputs, inputs), to floats."""
        weights, scales = _integers(matrix)
        zeros = np.zeros(len(scales), np.int8)
        return self.node(
            "MatMul", self.floats(x), self.node("DequantizeLinear", weights.T.copy(), scales, zeros)
        )

    def serialise(self, inputs: Mapping[str, tuple[int, ...]], outputs: list[str]) -> Any:
        given = [
            helper.make_tensor_value_info(name, onnx.TensorProto.INT64, ["batch", name, *shape])
            for name, shape in inputs.items()
        ]
        results = list(map(helper.make_empty_tensor_value_info, outputs))
        graph = helper.make_graph(self._nodes, "fast", given, results, self._constants)
        opsets = [helper.make_opsetid(*pair) for pair in _OPSETS.items()]
        return helper.make_model(
            graph, opset_imports=opsets, ir_version=_IR_VERSION
        ).SerializeToString()


def _integers(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """With a scale for each row."""
    scales = np.maximum(np.abs(matrix).max(1) / _WEIGHT_LIMIT, 1e-6).astype(np.float32)
    return (matrix / scales[:, None]).round().astype(np.int8), scales
