"""The settings that every architecture has."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated, Any, Self

from msgspec import Meta

from zici.text.segmenter import Segmenter, SegmenterName

Positive = Annotated[int, Meta(gt=0)]
Count = Annotated[int, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0)]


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
    """Stop after this many epochs with no better dev score, or more if they are very short.
    0 never stops early."""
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
