"""Commands that would be carried out as one: 打开空调关闭天窗 must not close both."""

import re

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.utterance import SlotLabel

SEVERAL_COMMANDS = "several_commands"

_ONLY_LISTS = re.compile("[和跟与與及或者以还還有的到至、 ]*").fullmatch


def repeated_slots(prediction: Prediction) -> list[PredictedSlot]:
    """Those of a label that comes again after other words, as it does not in 台灯和风扇."""
    slots = prediction.slots
    if len(slots) < 2 or len({slot.name for slot in slots}) == len(slots):
        return []
    labels: dict[SlotLabel, int] = {}
    repeated, run, done = set(), 0, 0
    for slot in slots:
        run += not _ONLY_LISTS(prediction.text, done, slot.start)
        label, done = (slot.name, slot.role, slot.group), slot.end
        if labels.setdefault(label, run) != run:
            repeated.add(slot.name)
    return [slot for slot in slots if slot.name in repeated]


def refuse_mixture(whole: Prediction, parts: list[Prediction]) -> None:
    """If a repeated slot is said in a part that means something else, or forbids it."""
    elsewhere = {
        offset
        for part in parts
        if part.intent != whole.intent and part.reason != "unsure"
        for offset in range(part.start or 0, part.end or 0)
    }
    if len(parts) > 1 and any(slot.start in elsewhere for slot in repeated_slots(whole)):
        whole.intent, whole.reason = None, SEVERAL_COMMANDS
