"""What goes into a network and what comes out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from zici.text.featurizer import Encoded, Inputs

IGNORED = -100
"""The target of padding, and of a sentence with no intent."""

Tensors = dict[str, Tensor]


class SoftTargets(NamedTuple):
    """A teacher's probabilities."""

    intents: NDArray[np.float32]
    tags: NDArray[np.float16] | None


class Example(NamedTuple):
    encoded: Encoded
    intent: int
    tags: list[int]
    soft: SoftTargets | None = None
    refusal: int = IGNORED


class Gold(NamedTuple):
    intents: Tensor
    """(batch)"""
    tags: Tensor
    """(batch, positions)"""
    soft: Sequence[SoftTargets | None] = ()
    refusals: Tensor | None = None
    """(batch)"""


class Scores(NamedTuple):
    intents: Tensor
    """(batch, classes) logits."""
    vector: Tensor
    """(batch, width): the sentence as the classifier sees it."""
    tags: Tensor | None = None
    """(batch, positions, tags) logits; may be None if the data has no slots."""
    path: Tensor | None = None
    """(batch, positions): the chosen tags, if they are not each position's best."""
    attention: Tensor | None = None
    """(batch, positions): how much each weighed in the intent."""
    gates: Tensor | None = None
    """(batch, positions): the word's weight in a word adapter."""
    refusals: Tensor | None = None
    """(batch, reasons) logits, of `runtime.session.REASONS`."""


def as_tensors(inputs: Inputs, network: nn.Module) -> Tensors:
    device = next(network.parameters()).device
    return {name: torch.tensor(array, device=device) for name, array in inputs.items()}


def precision(network: nn.Module, bfloat16: bool) -> torch.autocast:
    """bfloat16 if it is asked for and the processor has it."""
    device = next(network.parameters()).device.type
    if device == "cpu":
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    else:
        native = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device, torch.bfloat16, enabled=bfloat16 and native)
