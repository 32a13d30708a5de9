"""A network is a plain module, built from a config. Its recipe is what trains it."""

from abc import ABC, abstractmethod
from typing import ClassVar

from torch import Tensor, nn
from torch.nn import functional as F

from zici.runtime.file.manifest import Decoding
from zici.training.recipe import Config, Recipe
from zici.training.settings import Settings
from zici.training.tensors import IGNORED, Gold, Scores, Tensors


class Network(nn.Module, ABC):
    """Subclass this and pass the class as `zici.train(arch=...)`.

    `__init__` makes the layers. `forward` must trace to ONNX for any batch size and length: put
    a loop in a `torch.jit.script_if_tracing` function.
    """

    name: ClassVar[str]
    defaults: ClassVar[Settings] = Settings()
    recipe: ClassVar[type[Recipe]] = Recipe
    tags_slots: ClassVar[bool] = True
    decoding: ClassVar[Decoding] = "as_tagged"
    reads_words: bool = False
    """Whether the default recipe gives it `words` and `alignment`, beside `characters`."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.settings = config.settings

    @abstractmethod
    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        """`gold` is there in training, for teacher forcing."""

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        """The mean over sentences for the intent, plus the mean over positions for the slots."""
        scores: Scores = self(inputs, gold)
        loss = mean_cross_entropy(scores.intents, gold.intents)
        return loss if scores.tags is None else loss + mean_cross_entropy(scores.tags, gold.tags)


def mean_cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Over any leading axes. It is 0, not NaN, when every target is IGNORED."""
    total = F.cross_entropy(logits.flatten(0, -2).float(), targets.flatten(), reduction="sum")
    return total / (targets != IGNORED).sum().clamp(min=1)
