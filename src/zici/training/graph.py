"""A network as the graph that the runtime expects (see `runtime.session`), and its export."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from zici.data.request import Request
from zici.runtime.decoding import CONFIDENCE_STEPS, RANKING_SIZE
from zici.runtime.engine import Engine
from zici.runtime.file.manifest import Decoding
from zici.text.featurizer import Featurizer, Inputs
from zici.text.tags import Labels
from zici.training.tensors import Scores, Tensors, as_tensors, precision

_OPSET = 18
_HALVED_FROM = 1024  # Weights with at least this many numbers are stored as float16.


class Graph(nn.Module):
    """Adds the top scores, so that Python has little left to do."""

    def __init__(
        self,
        network: nn.Module,
        featurizer: Featurizer,
        labels: Labels,
        probabilities: Callable[[Tensor], Tensor],
    ) -> None:
        super().__init__()
        self.network, self.featurizer, self.labels = network, featurizer, labels
        self.probabilities = probabilities

    def named_outputs(self, inputs: Tensors) -> Tensors:
        scores: Scores = self.network(inputs)
        labels, intents = self.labels, self.probabilities(_float(scores.intents))
        outputs = {"intents": intents, "vector": _float(scores.vector)}
        if n_intents := len(labels.intents):
            ranked = intents[:, :n_intents] if labels.has_out_of_scope else intents
            best, outputs["ranked"] = ranked.topk(min(RANKING_SIZE, n_intents))
            outputs["confidences"] = (best * CONFIDENCE_STEPS).int()
        if labels.slots and scores.tags is not None:
            outputs["tag_scores"] = _float(scores.tags).softmax(-1)
            if scores.path is not None:
                outputs["tags"] = scores.path
        if scores.refusals is not None:
            outputs["refusal"] = scores.refusals.argmax(1)
        optional = {"attention": scores.attention, "gates": scores.gates}
        return outputs | {name: _float(out) for name, out in optional.items() if out is not None}

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        names = self.featurizer.inputs
        return tuple(self.named_outputs(dict(zip(names, inputs, strict=True))).values())

    def engine(self, decoding: Decoding, bfloat16: bool = False) -> Engine:
        """Parses as a loaded model does, but with PyTorch."""
        return Engine(self.featurizer, _TorchSession(self, bfloat16), self.labels, decoding)

    def export(self) -> bytes:
        self.cpu().eval()
        sample = _sample(self)
        outputs = list(self.named_outputs(sample))
        by_position = {"tags", "tag_scores", "attention", "gates"}
        axes = {name: {0: "batch", 1: f"{name}_rows"} for name in sample}
        axes |= {o: {0: "batch"} | ({1: "positions"} if o in by_position else {}) for o in outputs}
        buffer = io.BytesIO()
        with torch.no_grad(), warnings.catch_warnings(action="ignore"):
            # This deprecated exporter is why torch has an upper bound. In torch 2.13 the dynamo one
            # unrolls a `script_if_tracing` loop to the sample's length, so the CRF and the greedy
            # decoder fail at any other. `torch.while_loop` mends the decoder, but that breaks
            # users' networks, and an export then takes some 14 s.
            torch.onnx.export(
                self,
                tuple(sample.values()),
                buffer,  # type: ignore[arg-type]
                input_names=list(sample),
                output_names=outputs,
                dynamic_axes=axes,
                opset_version=_OPSET,
                dynamo=False,
            )
        model = onnx.load_from_string(buffer.getvalue())
        _store_as_float16(model.graph)
        # An input that the network ignores is still fed.
        for name in sample.keys() - {graph_input.name for graph_input in model.graph.input}:
            model.graph.input.append(
                onnx.helper.make_tensor_value_info(name, onnx.TensorProto.INT64, None)
            )
        return bytes(model.SerializeToString())


class _TorchSession:
    def __init__(self, graph: Graph, bfloat16: bool) -> None:
        self._graph, self._bfloat16 = graph.eval(), bfloat16
        self.outputs = list(graph.named_outputs(_sample(graph)))

    def run(self, outputs: list[str], inputs: Inputs) -> list[NDArray[Any]]:
        with torch.no_grad(), precision(self._graph, self._bfloat16):
            results = self._graph.named_outputs(as_tensors(inputs, self._graph))
        return [results[name].cpu().numpy() for name in outputs]


def _float(x: Tensor) -> Tensor:
    """`x.float()` would leave a cast in the graph even where none is needed."""
    return x if x.dtype == torch.float32 else x.float()


def _sample(graph: Graph) -> Tensors:
    sentences = [["你好", "世界", "啊"], ["一", "二三", "四", "五"]]
    batch = [graph.featurizer.encode(Request("".join(words), words)) for words in sentences]
    return as_tensors(graph.featurizer.stack(batch), graph)


def _store_as_float16(graph: onnx.GraphProto) -> None:
    """Halves the file. The runtime casts the weights back as it loads, and computes in float32."""
    for weight in graph.initializer:
        values = onnx.numpy_helper.to_array(weight)
        if values.dtype == np.float32 and values.size >= _HALVED_FROM:
            name, stored = weight.name, f"{weight.name}.float16"
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), stored))
            cast = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
