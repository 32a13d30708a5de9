"""The graph's contract, and running it.

Every graph takes its featurizer's inputs and gives, with the batch as the first axis:

    intents          (classes)          calibrated probability of each class
    ranked           (up to 10)         the likeliest intents
    confidences      (up to 10)         their probabilities, in ten-thousandths
    vector           (width)            the sentence
    tag_scores       (positions, tags)  if the model has slots: the probability of every tag
    tags             (positions)        optional: the chosen tags, if not each position's best
    refusal                             optional: why not to act, as an index of REASONS
    attention        (positions)        optional
    gates            (positions)        optional: the word's weight in a word adapter
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from numpy.typing import NDArray

from zici.errors import SettingError
from zici.text.featurizer import Inputs

# Some builds report usage to their maker unless told not to before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

REASONS = None, "negated", *["not_a_command"] * 3
"""For a command, a prohibition, a question of state, a story, and a question of how or what."""


class Session(Protocol):
    """Training scores a network through the same Model, with PyTorch behind this."""

    outputs: list[str]

    def run(self, outputs: list[str], inputs: Inputs) -> list[NDArray[Any]]: ...


class OnnxSession:
    def __init__(self, graph: bytes, threads: int = 1, device: str = "cpu") -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            graph, options, [_provider(device)], enable_fallback=False
        )
        self._run_options = onnxruntime.RunOptions()  # Without these, each run makes its own.
        self.outputs = [output.name for output in self._session.get_outputs()]
        self.binds = device == "cpu"  # Another device would copy an input once, as it was bound.

    def run(self, outputs: list[str], inputs: Inputs) -> list[NDArray[Any]]:
        return self._session.run(outputs, inputs, self._run_options)  # type: ignore[no-any-return]

    def bind(
        self, outputs: list[str], inputs: Inputs
    ) -> tuple[Callable[[], None], list[NDArray[Any]]]:
        """A function that runs the graph on what `inputs` then hold, and the arrays that it fills.

        The inputs must be contiguous, and their shapes alone must fix those of the outputs.
        """
        arrays = [array.copy() for array in self.run(outputs, inputs)]
        binding, sharing = self._session.io_binding(), onnxruntime.OrtValue.ortvalue_from_numpy
        for name, array in inputs.items():
            binding.bind_ortvalue_input(name, sharing(array))
        for name, array in zip(outputs, arrays, strict=True):
            binding.bind_ortvalue_output(name, sharing(array))
        # The public method's checks, which are for WebGPU, take half as long as a run of `fast`.
        run = self._session._sess.run_with_iobinding
        return partial(run, binding._iobinding, self._run_options), arrays


def _provider(device: str) -> tuple[str, dict[str, str]]:
    kind, _, number = device.partition(":")
    if device == "cpu":
        return "CPUExecutionProvider", {}
    if kind != "cuda":
        raise SettingError(f"unknown device {device!r}; use cpu, cuda or cuda:N")
    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        raise SettingError(f"device {device} needs onnxruntime-gpu in place of onnxruntime")
    return "CUDAExecutionProvider", {"device_id": number or "0"}
