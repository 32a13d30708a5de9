"""`fast` as a graph of few nodes, from code points to rankings and tags.

Each node costs a parse about half a microsecond, and tracing the network would give four times as
many. tests/training/test_contract.py holds this graph to the network's answers.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from zici.linear.vocabulary import LETTERS, Vocabulary
from zici.nn.fast.body import Convolution
from zici.nn.fast.integer_graph import Bytes, Floats, IntegerGraph, Range
from zici.nn.fast.linear import LinearModel
from zici.nn.fast.network import BlendedConvolutions
from zici.runtime.engine import CONFIDENCE_STEPS, RANKING_SIZE
from zici.training.tensors import Tensors

_MARGIN, _WIDE_MARGIN = 1.1, 1.5  # Other texts go past the typical ones' values,
_FEW_TEXTS = 300  # and further if those are few.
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

    def _range(self, values: list[Tensor]) -> Range:
        margin = _WIDE_MARGIN if sum(map(len, values)) < _FEW_TEXTS else _MARGIN
        return Range.of(np.array([torch.aminmax(each) for each in values], np.float32), margin)

    def write(self, has_letters: bool) -> list[str]:
        """Gives the names of the outputs."""
        network, vocabulary = self.network, self.vocabulary
        keys = self.node("Mod", self.node("MatMul", "units", vocabulary.factors), vocabulary.moduli)
        x = self._embed(keys)
        for layer in network.body.encoder:
            x = self._residual(x, cast(Convolution, layer))
        pooled, scales, zeros = self._pool(x)
        # The nearest whole numbers to the centre are taken away here, and the rest in the biases.
        centre = _array(network.centre)
        whole = (centre / scales + zeros).round().clip(0, 255).astype(np.uint8)
        rest = centre - (whole - zeros) * scales
        self.node(
            "Flatten",
            self.node("DequantizeLinear", pooled, scales, whole, axis=3),
            named=("vector",),
        )
        outputs = ["vector", *self._rank(keys, has_letters, rest)]
        if not (network.refusal or network.has_slots):
            return outputs
        best = (
            self.node("Gather", "ranked", 0, axis=1)
            if "ranked" in outputs
            else self.node("ArgMax", "intents", axis=1, keepdims=0)
        )
        if network.refusal:
            weight, bias = _array(network.refusal.weight), _array(network.refusal.bias)
            biases = self.node(
                "Gather", _array(network.intent_refusals) + bias - weight @ rest, best
            )
            logits = self.node("Gemm", "vector", weight, biases, transB=1)
            outputs.append(self.node("ArgMax", logits, axis=1, keepdims=0, named=("refusal",)))
        if network.has_slots:
            outputs += self._tag(self._add_context(x, pooled, scales, zeros), best)
        return outputs

    def _rank(self, keys: str, has_letters: bool, rest: Floats) -> list[str]:
        network, blend = self.network, self.network.blend
        weight = _array(network.intent.weight) * blend.scale
        added = _array(network.intent.bias) * blend.scale - weight @ rest
        if network.linear:
            bias = added + _array(network.linear.bias(blend))
            added = self.node("Add", self._linear(network.linear, keys, has_letters), bias)
        else:
            added[-1] += blend.out_of_scope_bias
        logits = self.node("Gemm", "vector", weight, added, transB=1)
        if network.scores_each_label:
            self.node("Sigmoid", logits, named=("intents",))
        elif blend.ceiling < 1:
            self.node(
                "Mul", self.node("Softmax", logits), np.float32(blend.ceiling), named=("intents",)
            )
        else:
            self.node("Softmax", logits, named=("intents",))
        if not (n_intents := len(weight) - 1):
            return ["intents"]
        in_scope = self.node("Slice", "intents", [0], [n_intents], [1])
        self.node("TopK", in_scope, [min(RANKING_SIZE, n_intents)], named=("best", "ranked"))
        steps = self.node("Mul", "best", np.float32(CONFIDENCE_STEPS))
        self.node("Cast", steps, to=onnx.TensorProto.INT32, named=("confidences",))
        return ["intents", "ranked", "confidences"]

    def _embed(self, keys: str) -> Bytes:
        rows, table = map(_array, self.network.features.folded())
        limits = np.quantile(table[:: 1 + len(table) // 4096], [_CLIPPED, 1 - _CLIPPED])
        found = self.gather(
            table, self.look_up(keys, self.vocabulary.keys, rows), Range.of(limits, 1.2)
        )
        # ONNX can add up bytes only as a convolution.
        width = table.shape[1]
        ones = np.ones((width, 1, 1, len(self.vocabulary.moduli)), np.float32)
        within = self._range(self._inputs[self.network.body.encoder[0]])
        return self.convolve(found, ones, np.zeros(width, np.float32), within, group=width)

    def _residual(self, x: Bytes, layer: Convolution) -> Bytes:
        width, reach = layer.out_features, layer.reach
        kernels = _array(layer.weight).reshape(width, 3, width, 1).transpose(0, 2, 1, 3)
        within = self._range(self._outputs[layer.dropout])
        change = self.convolve(
            x, kernels, _array(layer.bias), within, dilations=[reach, 1], pads=[reach, 0] * 2
        )
        return self.add(x, change, self._range(self._outputs[layer]))

    def _pool(self, x: Bytes) -> tuple[str, Floats, Floats]:
        """The sentence's bytes, with each one's scale and zero."""
        layer = self.network.body.sentence
        within = self._range([wide.relu() for wide in self._outputs[layer]])
        wide = self.convolve(x, _array(layer.weight)[..., None, None], _array(layer.bias), within)
        mean = self.mean(x, self._range([states.mean(1) for states in self._inputs[layer]]))
        pooled = self.node("Concat", self.node("ReduceMax", wide.name, [1, 2]), mean.name, axis=3)
        sizes = [layer.out_features, layer.in_features]
        scales, zeros = np.array([within, mean.range], np.float32).repeat(sizes, 0).T
        return pooled, scales.copy(), zeros

    def _linear(self, linear: LinearModel, keys: str, has_letters: bool) -> str:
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

    def _add_context(self, x: Bytes, pooled: str, scales: Floats, zeros: Floats) -> Bytes:
        body = self.network.body
        weight = _array(body.context.weight) * scales
        bias = _array(body.context.bias) - weight @ zeros
        within = self._range(self._outputs[body.context])
        raw = Bytes(pooled, Range(np.float32(1), np.uint8(0)))
        context = self.convolve(raw, weight[..., None, None], bias, within)
        return self.add(x, context, self._range(self._inputs[body.tagger]))

    def _tag(self, x: Bytes, best: str) -> list[str]:
        x = self._residual(x, self.network.body.tagger)
        weight, bias = map(_array, self.network.tags.weights())
        biases = self.node(
            "Gather", (np.log(_array(self.network.intent_tags)) + bias)[:, None], best
        )
        scores = self.multiply(Bytes(self.node("Squeeze", x.name, [2]), x.range), weight)
        logits = self.node("Add", scores, biases)
        self.node("Softmax", logits, named=("tag_scores",))
        self.node("ArgMax", logits, axis=2, keepdims=0, named=("tags",))
        return ["tag_scores", "tags"]


def _array(tensor: Tensor) -> Any:
    return tensor.detach().numpy()
