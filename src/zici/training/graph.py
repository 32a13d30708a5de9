"""A network as the graph that the runtime expects (see `runtime.session`), and its export."""

import io
import warnings
from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from zici.data.request import Request
from zici.nn.network import Network, Scores, Tensors
from zici.runtime.engine import CONFIDENCE_STEPS, RANKING_SIZE, Engine
from zici.text.featurizer import Inputs
from zici.training.integers import with_integer_layers

_OPSET = 18
_HALVED_FROM = 1024  # Weights with at least this many numbers are stored as float16.


class Graph(nn.Module):
    """Adds the top scores, so that Python has little left to do."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def named_outputs(self, inputs: Tensors) -> Tensors:
        scores: Scores = self.network(inputs)
        labels = self.network.labels
        intents = self.network.calibrated(_float(scores.intents)).softmax(-1)
        if (ceiling := self.network.calibration.ceiling) < 1:
            intents = intents * ceiling
        outputs = {"intents": intents, "vector": _float(scores.vector)}
        if n_intents := len(labels.intents):
            ranked = intents[:, :n_intents] if labels.has_out_of_scope else intents
            chances, outputs["ranked"] = ranked.topk(min(RANKING_SIZE, n_intents))
            outputs["confidences"] = (chances * CONFIDENCE_STEPS).int()
        if labels.slots and scores.tags is not None:
            outputs["tag_scores"] = _float(scores.tags).softmax(-1)
            if scores.path is not None:
                outputs["tags"] = scores.path
        optional = {"attention": scores.attention, "gates": scores.gates}
        return outputs | {name: _float(out) for name, out in optional.items() if out is not None}

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        names = self.network.featurizer.inputs
        return tuple(self.named_outputs(dict(zip(names, inputs, strict=True))).values())

    def engine(self) -> Engine:
        """Parses as a loaded model does, but with PyTorch."""
        network = self.network
        return Engine(network.featurizer, _TorchSession(self), network.labels, network.decoding)

    def export(self, typical: Iterable[Inputs] = ()) -> bytes:
        """A network with `integer_layers` needs some `typical` inputs."""
        self.cpu().eval()
        sample = _sample(self.network)
        outputs = list(self.named_outputs(sample))
        by_position = {"tags", "tag_scores", "attention", "gates"}
        axes = {name: {0: "batch", 1: f"{name}_rows"} for name in sample}
        axes |= {o: {0: "batch"} | ({1: "positions"} if o in by_position else {}) for o in outputs}
        buffer = io.BytesIO()
        with torch.no_grad(), warnings.catch_warnings(action="ignore"):
            # The dynamo exporter freezes an LSTM's time axis.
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
        if layers := self.network.integer_layers:
            model = with_integer_layers(model, layers, typical)
        _store_as_float16(model.graph)
        # An input that the network ignores is still fed.
        for name in sample.keys() - {graph_input.name for graph_input in model.graph.input}:
            model.graph.input.append(
                onnx.helper.make_tensor_value_info(name, onnx.TensorProto.INT64, None)
            )
        return bytes(model.SerializeToString())


def as_tensors(inputs: Inputs, network: nn.Module) -> Tensors:
    device = next(network.parameters()).device
    return {name: torch.tensor(array, device=device) for name, array in inputs.items()}


def precision(network: Network) -> torch.autocast:
    """bfloat16 if the settings ask for it and the processor has it."""
    device = next(network.parameters()).device.type
    if device == "cpu":
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    else:
        native = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device, torch.bfloat16, enabled=network.settings.bfloat16 and native)


class _TorchSession:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph.eval()
        self.outputs = list(graph.named_outputs(_sample(graph.network)))

    def run(self, outputs: list[str], inputs: Inputs) -> list[NDArray[Any]]:
        network = self._graph.network
        # A blend's weights would lose digits that matter.
        with torch.no_grad(), precision(network) if not network.blends else nullcontext():
            results = self._graph.named_outputs(as_tensors(inputs, self._graph))
        return [results[name].cpu().numpy() for name in outputs]


def _float(x: Tensor) -> Tensor:
    """`x.float()` would leave a cast in the graph even where none is needed."""
    return x if x.dtype == torch.float32 else x.float()


def _sample(network: Network) -> Tensors:
    sentences = [["你好", "世界", "啊"], ["一", "二三", "四", "五"]]
    batch = [network.featurizer.encode(Request("".join(words), words)) for words in sentences]
    return as_tensors(network.featurizer.stack(batch), network)


def _store_as_float16(graph: onnx.GraphProto) -> None:
    """Halves the file. The runtime casts the weights back as it loads, and computes in float32."""
    for weight in graph.initializer:
        values = onnx.numpy_helper.to_array(weight)
        if values.dtype == np.float32 and values.size >= _HALVED_FROM:
            name, stored = weight.name, f"{weight.name}.float16"
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), stored))
            cast = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
