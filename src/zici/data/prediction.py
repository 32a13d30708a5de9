"""What a model says about a text. Attributes are named as in the JSON."""

from typing import Any

import msgspec
from msgspec import Struct


class PredictedSlot(Struct, omit_defaults=True, gc=False):
    """`text` is always the caller's `text[start:end]`; `value` is what it stands for."""

    name: str
    start: int
    end: int
    text: str
    value: str | None
    confidence: float
    role: str | None = None
    group: str | None = None
    resolved: Any = None
    repaired: bool = False
    """Whether `value` only sounds like the text."""


class RankedIntent(Struct, gc=False):
    intent: str
    confidence: float


class Prediction(Struct, omit_defaults=True, gc=False):
    """`intent` is None for blank or rejected text; `ranking` and `slots` keep the best guess."""

    text: str
    intent: str | None
    confidence: float
    slots: list[PredictedSlot]
    ranking: list[RankedIntent]
    commands: "list[Prediction] | None" = None
    start: int | None = None
    """Where one of `commands` lies in the whole text; likewise `end`."""
    end: int | None = None
    reason: str | None = None
    """Why it has no intent, such as `unsure`, `negated`, or `answer` for a bare one."""
    labels: list[str] | None = None
    """From a model of several labels a text: all that apply, the likeliest first."""

    @property
    def best_intent(self) -> str | None:
        """The best-ranked intent, rejected or not."""
        return self.ranking[0].intent if self.ranking else None

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()
