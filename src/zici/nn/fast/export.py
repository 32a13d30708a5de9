"""`fast` as a graph of few nodes, from code points to rankings and tags.

Each node costs a parse a third of a microsecond or more, and tracing the network would give four
times as many. tests/training/test_fast_graph.py holds this graph to the network's answers.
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
from zici.nn.fast.network import BlendedConvolutions
from zici.runtime.decoding import CONFIDENCE_STEPS, RANKING_SIZE
from zici.training.tensors import Tensors

_MARGIN, _WIDE_MARGIN = 1.1, 1.5  # Other texts go past the typical ones' values,
_FEW_TEXTS = 300  # and further if those are few.
_CLIPPED = 1e-5  # The share of the table's numbers that may lie outside its range.
_COUNT_STEP = 8  # Rows are ordered by how common they are, but only to within this factor.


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
        # The kernel takes six units at a time, and as one image a batch's texts waste none. That
        # takes more nodes, which a tagger's lone texts cannot spare.
        self._as_image = [] if network.has_slots else [1]
        """What stands before (batch, units, width) in the encoder's shapes."""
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
        network = self.network
        rows, table = self._commonest_first(*map(_array, network.features.folded()))
        found, margins = self._look_up(rows, has_letters)
        x = self._embed(found, table)
        for layer in network.body.encoder:
            x = self._residual(x, cast(Convolution, layer))
        pooled, scales, zeros = self._pool(x)
        # The nearest whole numbers to the centre are taken away here, and the rest in the biases.
        centre = _array(network.centre)
        whole = (centre / scales + zeros).round().clip(0, 255).astype(np.uint8)
        rest = centre - (whole - zeros) * scales
        self.node(
            "Flatten",
            self.node("DequantizeLinear", pooled, scales, whole, axis=2),
            named=("vector",),
        )
        outputs = ["vector", *self._rank(margins, rest)]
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

    def _rank(self, margins: str | None, rest: Floats) -> list[str]:
        network, blend = self.network, self.network.blend
        weight = _array(network.intent.weight) * blend.scale
        added = _array(network.intent.bias) * blend.scale - weight @ rest
        if network.linear:
            added = self.node("Add", margins, added + _array(network.linear.bias(blend)))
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
        # The last class, which is no intent, comes to 0. It loses a tie, so it is never ranked.
        steps = self.node("Mul", "intents", np.array([CONFIDENCE_STEPS] * n_intents + [0], "f"))
        self.node("TopK", steps, [min(RANKING_SIZE, n_intents)], named=("best", "ranked"))
        self.node("Cast", "best", to=onnx.TensorProto.INT32, named=("confidences",))
        return ["intents", "ranked", "confidences"]

    def _commonest_first(self, rows: Any, table: Any) -> tuple[Any, Any]:
        """The same features' rows and their table, so that those most used share the cache."""
        counts = np.bincount(rows, self.vocabulary.counts.getnnz(0), len(table))
        steps = np.ceil(np.emath.logn(_COUNT_STEP, 1 + counts[1:]))
        order = np.append(0, 1 + np.argsort(-steps, kind="stable"))
        return order.argsort()[rows], table[order]

    def _look_up(self, rows: Any, has_letters: bool) -> tuple[str, str | None]:
        """The `rows` of the texts' features, and any linear margins."""
        vocabulary, linear = self.vocabulary, self.network.linear
        products = self.node("MatMul", "units", vocabulary.factors)
        if not linear:
            keys = self.node("Mod", products, vocabulary.moduli.reshape(*self._as_image, 1, 1, -1))
            return self.look_up(keys, vocabulary.keys, rows), None
        table = _array(linear.table * linear.scales(self.network.blend)).astype(np.float16)
        is_letters = vocabulary.kinds == LETTERS
        linear_rows, weights = self._used(_array(linear.rows) * ~is_letters, table)
        # One number holds a feature's rows in both tables, as a lookup costs more than dividing.
        keys, n_rows = self.node("Mod", products, vocabulary.moduli), rows.max() + 1
        both = self.look_up(keys, vocabulary.keys, linear_rows * n_rows + rows)
        sums = self._summed(weights, self.node("Div", both, n_rows), [1, 2])
        if has_letters:
            letter_rows, weights = self._used(_array(linear.rows) * is_letters, table)
            weights[0] = 0
            letters = self.look_up("letters", vocabulary.keys, letter_rows)
            sums = self.node("Add", sums, self._summed(weights, letters, [1]))
        self.node("Split", sums, [table.shape[1] - 1, 1], axis=1, named=("margins", "squared"))
        margins = self.node("Div", "margins", self.node("Sqrt", "squared"))
        return self.node("Mod", both, np.full((*self._as_image, 1, 1, 1), n_rows)), margins

    def _used(self, rows: Any, table: Any) -> tuple[Any, Any]:
        used, rows = np.unique(rows, return_inverse=True)
        return self._commonest_first(rows, table[used])

    def _summed(self, table: Any, rows: str, axes: list[int]) -> str:
        found = self.node("Cast", self.node("Gather", table, rows), to=onnx.TensorProto.FLOAT)
        return self.node("ReduceSum", found, axes, keepdims=0)

    def _embed(self, rows: str, table: Floats) -> Bytes:
        limits = np.quantile(table[:: 1 + len(table) // 4096], [_CLIPPED, 1 - _CLIPPED])
        rows = (
            self.node("Reshape", rows, [0, 0, -1]) if self._as_image else self.node("Flatten", rows)
        )
        found = self.gather(table, rows, Range.of(limits, 1.2))
        # ONNX can add up bytes only as a convolution.
        width, size = table.shape[1], [*self._as_image, len(self.vocabulary.moduli)]
        ones, zeros = np.ones((width, 1, *size), np.float32), np.zeros(width, np.float32)
        within = self._range(self._inputs[self.network.body.encoder[0]])
        return self.convolve(found, ones, zeros, within, group=width, strides=size)

    def _residual(self, x: Bytes, layer: Convolution) -> Bytes:
        width, reach, image = layer.out_features, layer.reach, self._as_image
        kernels = _array(layer.weight).reshape(width, 3, width).transpose(0, 2, 1)
        change = self.convolve(
            x,
            kernels.reshape(width, width, *image, 3),
            _array(layer.bias),
            self._range(self._outputs[layer.dropout]),
            dilations=[*image, reach],
            pads=[*[0] * len(image), reach] * 2,
        )
        return self.add(x, change, self._range(self._outputs[layer]))

    def _pool(self, x: Bytes) -> tuple[str, Floats, Floats]:
        """The sentence's bytes, (batch, 1, width), with each one's scale and zero."""
        layer = self.network.body.sentence
        within = self._range([wide.relu() for wide in self._outputs[layer]])
        kernels = _array(layer.weight).reshape(*layer.weight.shape, *self._as_image, 1)
        top = self.node(
            "ReduceMax", self.convolve(x, kernels, _array(layer.bias), within).name, [-2]
        )
        if self._as_image:
            top, x = (
                self.node("Squeeze", top, [0]),
                Bytes(self.node("Squeeze", x.name, [0]), x.range),
            )
        mean = self.mean(x, self._range([states.mean(1) for states in self._inputs[layer]]))
        pooled = self.node("Concat", top, mean.name, axis=2)
        sizes = [layer.out_features, layer.in_features]
        scales, zeros = np.array([within, mean.range], np.float32).repeat(sizes, 0).T
        return pooled, scales.copy(), zeros

    def _add_context(self, x: Bytes, pooled: str, scales: Floats, zeros: Floats) -> Bytes:
        body = self.network.body
        weight = _array(body.context.weight) * scales
        bias = _array(body.context.bias) - weight @ zeros
        within = self._range(self._outputs[body.context])
        raw = Bytes(pooled, Range(np.float32(1), np.uint8(0)))
        context = self.convolve(raw, weight[..., None], bias, within)
        return self.add(x, context, self._range(self._inputs[body.tagger]))

    def _tag(self, x: Bytes, best: str) -> list[str]:
        x = self._residual(x, self.network.body.tagger)
        weight, bias = map(_array, self.network.tags.weights())
        biases = self.node(
            "Gather", (np.log(_array(self.network.intent_tags)) + bias)[:, None], best
        )
        logits = self.node("Add", self.multiply(x, weight), biases)
        self.node("Softmax", logits, named=("tag_scores",))
        self.node("ArgMax", logits, axis=2, keepdims=0, named=("tags",))
        return ["tag_scores", "tags"]


def _array(tensor: Tensor) -> Any:
    return tensor.detach().numpy()
