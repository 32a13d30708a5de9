"""What an architecture provides, so that one trainer, exporter and runtime serve them all."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from math import ceil
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from zici.data.request import Request
from zici.data.utterance import Dataset, Utterance
from zici.runtime.file.manifest import Decoding
from zici.text.featurizer import Encoded, Featurizer
from zici.text.segmenter import Segmenter, SegmenterName
from zici.text.tags import Labels
from zici.text.windows import windows
from zici.values.lexicon import Lexicon

Positive = Annotated[int, Meta(gt=0)]
Count = Annotated[int, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0)]

IGNORED = -100
"""The target of padding, and of a sentence with no intent."""

Tensors = dict[str, Tensor]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every architecture has. A subclass changes the defaults and adds its own."""

    epochs: Positive = 30
    min_steps: Count = 0
    """Small data gets more epochs, until it has had this many updates."""
    max_steps: Count = 0
    """Large data gets fewer epochs, down to three, to stay near this many. 0 is no limit."""
    batch_size: Positive = 16
    learning_rate: Amount = 1e-3
    weight_decay: Amount = 0.0
    max_gradient_norm: Amount = 0.0
    """0 leaves gradients unclipped."""
    patience: Count = 0
    """Stop after this many epochs with no better dev score. 0 never stops early."""
    bfloat16: bool = False
    """Multiply in bfloat16 while training, where the processor has it."""
    segmenter: SegmenterName = "rjieba"
    dictionary: tuple[str, ...] = ()

    @property
    def lengths(self) -> dict[str, int]:
        """The settings that say how long to train."""
        return {"epochs": self.epochs, "min_steps": self.min_steps, "max_steps": self.max_steps}

    def lengthened(self, factor: float) -> Self:
        changed: dict[str, Any] = {name: ceil(n * factor) for name, n in self.lengths.items()}
        return replace(self, **changed)

    def make_segmenter(self) -> Segmenter:
        return Segmenter(self.segmenter, self.dictionary)


@dataclass(frozen=True)
class Calibration:
    """What training learns from held-out sentences, after the weights."""

    network: float = 1.0
    """What the network's intent logits are multiplied by."""
    linear: float = 1.0
    """Likewise a linear model's, in a network that `blends`."""
    out_of_scope: float = 0.0
    """What such a network adds to its out-of-scope logit."""
    threshold: float = 0.5
    ceiling: float = 1.0
    """What every chance is multiplied by, as even the surest answers are sometimes wrong."""


class Soft(NamedTuple):
    """A teacher's chances."""

    intents: NDArray[np.float32]
    tags: NDArray[np.float16] | None


class Example(NamedTuple):
    encoded: Encoded
    intent: int
    tags: list[int]
    soft: Soft | None = None


class Gold(NamedTuple):
    intents: Tensor
    """(batch)"""
    tags: Tensor
    """(batch, positions)"""
    soft: Sequence[Soft | None] = ()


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


class Network(nn.Module, ABC):
    """Subclass this and pass the class as `zici.train(arch=...)`.

    `__init__` fits `self.featurizer` on the data and makes the layers. `forward` must trace to
    ONNX for any batch size and length: put a loop in a `torch.jit.script_if_tracing` function.
    """

    name: ClassVar[str]
    defaults: ClassVar[Settings] = Settings()
    tags_slots: ClassVar[bool] = True
    decoding: ClassVar[Decoding] = "as_tagged"
    blends: ClassVar[bool] = False
    """Whether it uses all of a Calibration. With no dev data it then rehearses, to fit one."""
    integer_layers: ClassVar[tuple[str, ...]] = ()
    """The attributes that hold layers to be exported with 8-bit numbers."""
    featurizer: Featurizer
    lexicon: Lexicon | None = None
    """Only if the featurizer `reads_values`."""

    def __init__(self, data: Dataset, settings: Any) -> None:
        super().__init__()
        self.settings = settings
        self.labels = Labels.of(data)
        self.calibration = Calibration()

    @property
    def prefers_gpu(self) -> bool:
        """Whether to train on a GPU, if there is one and no device is named."""
        return False

    @abstractmethod
    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        """`gold` is there in training, for teacher forcing."""

    def calibrated(self, intents: Tensor) -> Tensor:
        return intents * self.calibration.network

    def settle(self) -> None:
        """Called when training ends, to fold away what only training needs."""

    def stand_in(self, data: Dataset, settings: Any) -> "Network":
        """A new network to rehearse with."""
        return type(self)(data, settings)

    def adopt(self, calibration: Calibration) -> Calibration:
        """What to keep of the stand-in's calibration."""
        return calibration

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        """The mean over sentences for the intent, plus the mean over positions for the slots."""
        scores: Scores = self(inputs, gold)
        loss = mean_cross_entropy(scores.intents, gold.intents)
        return loss if scores.tags is None else loss + mean_cross_entropy(scores.tags, gold.tags)

    def optimizer(self) -> torch.optim.Optimizer:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        return torch.optim.Adam(self.parameters(), rate, weight_decay=decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        """What the learning rate is multiplied by."""
        return 1.0

    def batch_size(self, epoch: int) -> int:
        return int(self.settings.batch_size)

    def epochs(self, data: Dataset, rng: random.Random) -> Iterator[list[Example]]:
        """Each epoch's examples, without end."""
        return repeat([example for utterance in data for example in self.examples(utterance)])

    def examples(self, utterance: Utterance) -> Iterator[Example]:
        intent = self.labels.class_ids.get(utterance.intent, IGNORED)
        for window in windows(self.featurizer, Request.of(utterance)):
            end = window.start + len(window.request.text)
            slots = [
                slot.moved(-window.start)
                for slot in utterance.slots
                if window.start <= slot.start and slot.end <= end
            ]
            spans = self.featurizer.spans(window.request)
            if spans:
                yield Example(window.encoded, intent, self.labels.tags(slots, spans))


def mean_cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Over any leading axes. It is 0, not NaN, when every target is IGNORED."""
    total = F.cross_entropy(logits.flatten(0, -2).float(), targets.flatten(), reduction="sum")
    return total / (targets != IGNORED).sum().clamp(min=1)


def warm_then_linear(step: int, n_steps: int, warm_share: float) -> float:
    """A rate factor that rises to 1 over the first steps, then falls to 0."""
    return min((step + 1) / (warm_share * n_steps + 1), 1.0) * (1 - step / n_steps)
