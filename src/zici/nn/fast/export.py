"""`fast` as a graph of few nodes, from code points to rankings and tags.

Each node costs a parse about half a microsecond, and tracing the network would give four times as
many. tests/training/test_contract.py holds this graph to the network's answers.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from zici.linear.vocabulary import LETTERS, Vocabulary
from zici.nn.fast.body import Convolution
from zici.nn.fast.integer_graph import Bytes, IntegerGraph, Range
from zici.nn.fast.network import BlendedConvolutions
from zici.runtime.engine import CONFIDENCE_STEPS, RANKING_SIZE
from zici.training.tensors import Tensors

_MARGIN = 1.1  # Other texts go a little past the typical ones' values.
_CLIPPED = 1e-5  # The share of the table's numbers that may lie outside its range.


@torch.no_grad()
def export_graph(
    network: BlendedConvolutions,
    vocabulary: Vocabulary,
    inputs: Mapping[str, tuple[int, ...]],
    typical: list[Tensors],
) -> bytes:
    """The `typical` batches fix each layer's range, so that no result depends on its batch."""
    writer = _Writer(network, vocabulary, typical)
    return bytes(writer.serialise(inputs, writer.write("letters" in inputs)))


class _Writer(IntegerGraph):
    def __init__(
        self, network: BlendedConvolutions, vocabulary: Vocabulary, typical: list[Tensors]
    ) -> None:
        super().__init__()
        self.network, self.vocabulary = network, vocabulary
        self._inputs: dict[nn.Module, list[Tensor]] = defaultdict(list)
        self._outputs: dict[nn.Module, list[Tensor]] = defaultdict(list)
        hooks = [layer.register_forward_hook(self._record) for layer in network.body.modules()]
        for batch in typical:
            network(batch)
        for hook in hooks:
            hook.remove()

    def _record(self, layer: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        self._inputs[layer].append(inputs[0])
        self._outputs[layer].append(output)

    def write(self, has_letters: bool) -> list[str]:
        """Gives the names of the outputs."""
        network, vocabulary = self.network, self.vocabulary
        keys = self.node("Mod", self.node("MatMul", "units", vocabulary.factors), vocabulary.moduli)
        x = self._embed(keys)
        for layer in network.body.encoder:
            x = self._residual(x, layer)
        vector = self._pool(x)
        weight, bias = _array(network.intent.weight), _array(network.intent.bias)
        blend = network.blend
        bias = bias * blend.scale + _array(network.linear.bias(blend))
        linear = self.node("Add", self._linear(keys, has_letters), bias)
        logits = self.node("Gemm", vector, weight * blend.scale, linear, transB=1)
        guide = self.node("Softmax", logits, named=("intents",) if blend.ceiling == 1 else ())
        if blend.ceiling < 1:
            self.node("Mul", guide, np.float32(blend.ceiling), named=("intents",))
        outputs = ["intents", "vector"]
        if n_intents := len(weight) - 1:
            in_scope = self.node("Slice", "intents", [0], [n_intents], [1])
            self.node("TopK", in_scope, [min(RANKING_SIZE, n_intents)], named=("best", "ranked"))
            steps = self.node("Mul", "best", np.float32(CONFIDENCE_STEPS))
            self.node("Cast", steps, to=onnx.TensorProto.INT32, named=("confidences",))
            outputs += ["ranked", "confidences"]
        if network.refusal:
            biases = self.node(
                "MatMul", guide, _array(network.intent_refusals + network.refusal.bias)
            )
            logits = self.node("Gemm", vector, _array(network.refusal.weight), biases, transB=1)
            outputs.append(self.node("ArgMax", logits, axis=1, keepdims=0, named=("refusal",)))
        return outputs + (self._tag(x, vector, guide) if network.has_slots else [])

    def _embed(self, keys: str) -> Bytes:
        rows, table = map(_array, self.network.features.folded())
        limits = np.quantile(table[:: 1 + len(table) // 4096], [_CLIPPED, 1 - _CLIPPED])
        found = self.gather(
            table, self.look_up(keys, self.vocabulary.keys, rows), Range.of(limits, 1.2)
        )
        # ONNX can add up bytes only as a convolution.
        width = table.shape[1]
        ones = np.ones((width, 1, 1, len(self.vocabulary.moduli)), np.float32)
        within = _range(self._inputs[self.network.body.encoder[0]])
        return self.convolve(found, ones, np.zeros(width, np.float32), within, group=width)

    def _residual(self, x: Bytes, layer: Convolution) -> Bytes:
        width, reach = layer.out_features, layer.reach
        kernels = _array(layer.weight).reshape(width, 3, width, 1).transpose(0, 2, 1, 3)
        within = _range(self._outputs[layer.dropout])
        change = self.convolve(
            x, kernels, _array(layer.bias), within, dilations=[reach, 1], pads=[reach, 0] * 2
        )
        return self.add(x, change, _range(self._outputs[layer]))

    def _pool(self, x: Bytes) -> str:
        layer = self.network.body.sentence
        within = _range([wide.relu() for wide in self._outputs[layer]])
        wide = self.convolve(x, _array(layer.weight)[..., None, None], _array(layer.bias), within)
        strongest = Bytes(self.node("ReduceMax", wide.name, [1, 2], keepdims=0), within)
        # Whole numbers add up to the same in any order, and so in any batch.
        whole = self.node("Cast", x.name, to=onnx.TensorProto.FLOAT)
        mean = self.node("ReduceMean", whole, [1, 2], keepdims=0)
        pooled = self.node(
            "Concat", self.node("Cast", strongest.name, to=onnx.TensorProto.FLOAT), mean, axis=1
        )
        sizes = [layer.out_features, layer.in_features]
        scales = np.repeat([within.scale, x.range.scale], sizes)
        zeros = np.repeat([within.zero, x.range.zero], sizes)
        shift = -zeros.astype(np.float32) * scales - _array(self.network.centre)
        return self.node("Add", self.node("Mul", pooled, scales), shift, named=("vector",))

    def _linear(self, keys: str, has_letters: bool) -> str:
        linear = self.network.linear
        table = _array(linear.table * linear.scales(self.network.blend)).astype(np.float16)
        rows = _array(linear.rows)
        is_letters = self.vocabulary.kinds == LETTERS
        sums = self._summed(keys, table, rows * ~is_letters, [1, 2])
        if has_letters:
            table = table.copy()
            table[0] = 0
            sums = self.node("Add", sums, self._summed("letters", table, rows * is_letters, [1]))
        self.node("Split", sums, [table.shape[1] - 1, 1], axis=1, named=("margins", "squared"))
        return self.node("Div", "margins", self.node("Sqrt", "squared"))

    def _summed(self, keys: str, table: Any, rows: Any, axes: list[int]) -> str:
        used, rows = np.unique(rows, return_inverse=True)
        found = self.node("Gather", table[used], self.look_up(keys, self.vocabulary.keys, rows))
        return self.node(
            "ReduceSum", self.node("Cast", found, to=onnx.TensorProto.FLOAT), axes, keepdims=0
        )

    def _tag(self, x: Bytes, vector: str, guide: str) -> list[str]:
        network, body = self.network, self.network.body
        weight, bias = _array(body.context.weight), _array(body.context.bias)
        # The guide sums to 1, so it can carry the bias.
        guided = _array(network.intent_context) + bias + weight @ _array(network.centre)
        context = self.node("Gemm", vector, weight, self.node("MatMul", guide, guided), transB=1)
        spread = self.node("Reshape", context, [-1, 1, 1, len(weight)])
        before, after = self._outputs[body.encoder[-1]], self._inputs[body.tagger]
        added = self.bytes(spread, _range([b - a for a, b in zip(before, after, strict=True)]))
        x = self._residual(self.add(x, added, _range(after)), body.tagger)
        weight, bias = map(_array, network.tags.weights())
        priors = self.node("MatMul", guide, _array(network.intent_tags) * np.exp(bias))
        scores = self.multiply(Bytes(self.node("Squeeze", x.name, [2]), x.range), weight)
        logits = self.node("Add", scores, self.node("Unsqueeze", self.node("Log", priors), [1]))
        self.node("Softmax", logits, named=("tag_scores",))
        self.node("ArgMax", logits, axis=2, keepdims=0, named=("tags",))
        return ["tag_scores", "tags"]


def _range(values: list[Tensor]) -> Range:
    return Range.of(np.array([torch.aminmax(each) for each in values], np.float32), _MARGIN)


def _array(tensor: Tensor) -> Any:
    return tensor.detach().numpy()
