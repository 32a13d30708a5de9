"""Refusing a result that the model is unsure of, or that is no command."""

import re
from collections.abc import Callable

from zici.data.prediction import Prediction

# The 不 of 能不能 or 别忘了 forbids nothing.
_NOT_NEGATIVE = re.compile(r"(?!不)(.)[不没沒]\1|(?:[别別]|不要)忘|特[别別]|不好意思")
_NEGATIVE = re.compile(
    "[不别別没沒勿甭莫免禁休算停缓緩无無未唔咪撤]|[谁誰][让讓叫]|取消|[终終]止|[会會下后後点點][儿兒]?再"
)
_SURE_SLOT = 0.8


def refuse(
    predictions: list[Prediction],
    threshold: float,
    was_trained_on: Callable[[str], bool],
    displaced: set[int] | None = None,
) -> None:
    """The graph's own `reason` stands at any threshold.

    `displaced` are the `id`s of those whose best intent cannot be meant, so that having been a
    training sentence speaks against them.
    """
    for p in predictions:
        if p.reason or (p.confidence < threshold and p.intent is not None):
            if p.reason == "negated" and not _has_negative_word(p):
                p.reason = None
            if p.reason is None and p.confidence < threshold:
                p.reason = "unsure"
            if p.reason and was_trained_on(p.text) and not (displaced and id(p) in displaced):
                p.reason = None
            elif p.reason:
                p.intent = None


def _has_negative_word(prediction: Prediction) -> bool:
    """Outside a title or a message, as in 播放不再犹豫."""
    rest = prediction.text
    for slot in reversed(prediction.slots):
        if slot.start and slot.confidence >= _SURE_SLOT:
            rest = f"{rest[: slot.start]} {rest[slot.end :]}"
    return bool(_NEGATIVE.search(_NOT_NEGATIVE.sub("", rest)))


def accept(predictions: list[Prediction]) -> None:
    for prediction in predictions:
        prediction.reason = None
