"""A slot that has values from another command, or from a remark.

开灯关空调 must not close both, nor 空调坏了，打开风扇 open both.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request
from zici.data.utterance import SlotLabel
from zici.runtime.commands.drafts import Parse

SEVERAL_COMMANDS = "several_commands"

_ONLY_LISTS = re.compile("[把将將和跟与與及或者以还還有的到至、啊呀 ]*").fullmatch
_CLAUSE = re.compile("(?:[^,，;；。!！?？]|(?<=[0-9]),(?=[0-9]))+")


class Part(NamedTuple):
    start: int
    end: int
    alone: Prediction


def unmix(result: Prediction, request: Request, parse: Parse) -> None:
    """Drops a remark's values, or refuses. `result` is of the request, or one of its commands."""
    text, request = request.text, replace(request, context=None)
    slots = _repeated_slots(result.slots, text)
    clauses = [c.span() for c in _CLAUSE.finditer(text, result.start or 0, result.end or len(text))]
    if not (slots and clauses):
        return
    spans = [clauses[index] for index in _held([start for start, _ in clauses], slots)]
    parses = parse([request.cut_out(*span) for span in spans], True)
    parts = [
        Part(start + (command.start or 0), start + (command.end or 0), command)
        for (start, _), clause in zip(spans, parses, strict=True)
        for command in clause.commands or ()
    ]
    if len(held := _held([part.start for part in parts], slots)) > 1:
        _settle(result, text, parts, held)


def _held(starts: list[int], slots: list[PredictedSlot]) -> dict[int, list[PredictedSlot]]:
    """By the index of the stretch that each begins in."""
    held = defaultdict(list)
    for slot in slots:
        held[max(bisect_right(starts, slot.start) - 1, 0)].append(slot)
    return held


def _settle(
    result: Prediction, text: str, parts: list[Part], held: dict[int, list[PredictedSlot]]
) -> None:
    own = [index for index in held if parts[index].alone.intent == result.intent]
    own_values = {(slot.name, slot.value) for index in own for slot in held[index]}
    own_names = {name for name, _ in own_values}
    foreign: set[int] = set()
    for index in held.keys() - own:
        slots, (start, end, alone) = held[index], parts[index]
        is_earlier = bool(own) and index < own[-1]
        says_more = not _ONLY_LISTS(text, slots[-1].end, end)
        is_bare = not says_more and _ONLY_LISTS(text, start, slots[0].start)
        # A part may only begin a list, or go on with one: 把空调，… and …，风扇也是.
        if is_bare or (alone.reason == "unsure" and not (is_earlier and says_more)):
            continue
        says_again = is_earlier and own_values.issuperset((s.name, s.value) for s in slots)
        if not says_again and (alone.intent or not own_names.issuperset(s.name for s in slots)):
            result.intent, result.reason = None, SEVERAL_COMMANDS
            return
        foreign.update(map(id, slots))
    result.slots = [slot for slot in result.slots if id(slot) not in foreign]


def _repeated_slots(slots: list[PredictedSlot], text: str) -> list[PredictedSlot]:
    """Those of a label that comes again after other words, as it does not in 台灯和风扇."""
    labels: dict[SlotLabel, int] = {}
    repeated, run, done = set(), 0, 0
    for slot in slots:
        run += not _ONLY_LISTS(text, done, slot.start)
        label, done = (slot.name, slot.role, slot.group), slot.end
        if labels.setdefault(label, run) != run:
            repeated.add(slot.name)
    return [slot for slot in slots if slot.name in repeated]
