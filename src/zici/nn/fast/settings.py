"""`fast`'s settings, and the defaults that depend on the data."""

from dataclasses import dataclass, replace
from typing import Any, Self

from zici.training import settings
from zici.training.settings import Amount, Count, Positive, Share


@dataclass(frozen=True, kw_only=True)
class Settings(settings.Settings):
    epochs: Positive = 12
    min_steps: Count = 500
    max_steps: Count = 2400
    batch_size: Positive = 32
    """Doubled for more than 4,000 examples."""
    learning_rate: Amount = 5e-3
    weight_decay: Amount = 0.05
    bfloat16: bool = True
    width: Positive | None = None
    """By default the backbone's. With no backbone 96, or 64 for data with no slots."""
    sentence_width: Positive | None = None
    dropout: Share | None = None
    adversarial: Amount | None = None
    """How far each sentence's vectors are pushed the worst way, as a share of their length."""
    variants: Share = 0.15
    """Of each epoch's sentences, the share that is changed in each way: see `Variants`."""
    nonsense: Share = 0.1
    """Made-up out-of-scope sentences, as a share of the real ones."""
    linear_cost: Amount | None = None
    """The linear model's C. With 0 there is none: the default for slots on the backbone."""
    max_vectors: Positive = 30_000
    max_features: Positive = 400_000

    def completed(
        self, pretrained: bool, has_slots: bool, is_spelled: bool, is_small: bool
    ) -> Self:
        """With what was left open filled in."""
        chosen: dict[str, Any] = {"dropout": 0.15, "linear_cost": 1.0}
        lengths = {"min_steps": 1200}
        if not pretrained:
            chosen |= {"width": 96 if has_slots else 64, "sentence_width": 128}
            chosen["adversarial"] = 0.15 if has_slots else 0.08
            if has_slots and is_spelled:  # Words are many more than characters, so each is rarer.
                lengths = {"epochs": 48, "min_steps": 2400, "max_steps": 4800}
        else:
            chosen |= {"width": 128, "sentence_width": 192, "linear_cost": float(not has_slots)}
            chosen["adversarial"] = 0.12 if has_slots else 0.08
            if is_small:  # A person is waiting, and the backbone is regulariser enough.
                chosen |= {"adversarial": 0.0, "dropout": 0.1 if has_slots else 0.25}
                lengths = {}
            elif has_slots:
                lengths |= {"epochs": 20, "max_steps": 4000}
        chosen = {name: value for name, value in chosen.items() if getattr(self, name) is None}
        return replace(self, **chosen, **(lengths if self.lengths == type(self)().lengths else {}))  # type: ignore[arg-type]
