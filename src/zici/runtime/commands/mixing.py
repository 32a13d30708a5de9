"""A slot that has values from another command, or from a remark.

开灯关空调 must not close both, nor 空调坏了，打开风扇 open both.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request
from zici.data.utterance import SlotLabel
from zici.runtime.commands.drafts import Parse
from zici.runtime.commands.screening import JOINING_WORD, may_join_commands

SEVERAL_COMMANDS = "several_commands"

_ONLY_LISTS = re.compile("[把将將和跟与與及或者以还還有的到至、啊呀 ]*").fullmatch
_LIKEWISE = re.compile("也|一[样樣]|同[样樣]|都").search
_TURN = re.compile(".+了|.{2,}?(?=把)").match
_CLAUSE = re.compile(
    f"(?:{JOINING_WORD})?(?:(?!{JOINING_WORD})[^,，;；。!！?？]|(?<=[0-9]),(?=[0-9]))+"
)

Span = tuple[int, int]


class Part(NamedTuple):
    start: int
    end: int
    alone: Prediction
    slots: list[PredictedSlot]
    """Those of the whole result that lie in it."""


def unmix(result: Prediction, request: Request, parse: Parse) -> None:
    """Drops a remark's values, or refuses. `result` is of the request, or one of its commands."""
    text, request = request.text, replace(request, context=None)
    repeated = _repeated_slots(result.slots, text)
    slots = result.slots if may_join_commands(result.text) else repeated
    if not slots or len(clauses := _clauses(result, repeated, text)) < 2:
        return
    parts = []
    for index, its_slots in _held(clauses, slots).items():
        [alone] = parse([request.cut_out(*clauses[index])], False)
        parts.append(Part(*clauses[index], alone, its_slots))
    _settle(result, text, parts)


def _clauses(result: Prediction, repeated: list[PredictedSlot], text: str) -> list[Span]:
    """Speech has no commas, so a clause is also cut between two values of one slot.

    Finding the commands would cut better, for five times the work.
    """
    spans = [c.span() for c in _CLAUSE.finditer(text, result.start or 0, result.end or len(text))]
    clauses = []
    held = _held(spans, repeated)
    for index, (start, end) in enumerate(spans):
        slots = held.get(index, [])
        for first, second in pairwise(slot for slot in slots if slot.name == slots[0].name):
            if _ONLY_LISTS(text, first.end, second.start):
                continue
            if turn := _TURN(text, first.end, second.start):
                cut = turn.end()
            elif first.start == start:
                cut = second.start  # 东区升温西区降温
            else:
                cut = _end_of_values(result.slots, first, second, text)  # 开灯关空调
            clauses.append((start, cut))
            start = cut
        clauses.append((start, end))
    return clauses


def _end_of_values(
    slots: list[PredictedSlot], first: PredictedSlot, second: PredictedSlot, text: str
) -> int:
    """Of the last run of slots from the first that words follow before the second."""
    low, high = (bisect_right(slots, s.start, key=lambda slot: slot.start) for s in (first, second))
    pairs = pairwise(slots[low - 1 : high])
    return max(
        (a.end for a, b in pairs if not _ONLY_LISTS(text, a.end, b.start)), default=first.end
    )


def _held(spans: list[Span], slots: list[PredictedSlot]) -> dict[int, list[PredictedSlot]]:
    """By the index of the stretch that each begins in."""
    starts, held = [start for start, _ in spans], defaultdict(list)
    for slot in slots:
        held[max(bisect_right(starts, slot.start) - 1, 0)].append(slot)
    return held


def _settle(result: Prediction, text: str, parts: list[Part]) -> None:
    own = [index for index, part in enumerate(parts) if part.alone.intent == result.intent]
    # 空调坏了 may read as a command, and only what follows it tells that 空调关了 is one.
    if len(own) > 1 and not _LIKEWISE(parts[own[-1]].alone.text):
        own = [index for index in own[:-1] if not _tells_of(parts[index])] + own[-1:]
    own_values = {(slot.name, slot.value) for index in own for slot in parts[index].slots}
    own_names = {name for name, _ in own_values}
    foreign: set[int] = set()
    for index in set(range(len(parts))).difference(own):
        start, end, alone, slots = parts[index]
        is_earlier = bool(own) and index < own[-1]
        edges = [start, *(edge for slot in slots for edge in (slot.start, slot.end)), end]
        gaps = [not _ONLY_LISTS(text, *gap) for gap in zip(edges[::2], edges[1::2], strict=True)]
        is_bare, says_more = not any(gaps), any(gaps[1:])
        # A part may only begin a list, or go on with one: 把空调，… and …，风扇也是.
        goes_on = not is_earlier and own and _LIKEWISE(alone.text)
        if is_bare or (goes_on and alone.reason in ("unsure", "not_a_command")):
            continue
        if alone.reason == "unsure" and not (own and says_more):
            continue
        says_again = is_earlier and own_values.issuperset((s.name, s.value) for s in slots)
        may_be_command = alone.intent or (alone.reason == "unsure" and not is_earlier)
        if not says_again and (may_be_command or not own_names.issuperset(s.name for s in slots)):
            result.intent, result.reason = None, SEVERAL_COMMANDS
            return
        foreign.update(map(id, slots))
    result.slots = [slot for slot in result.slots if id(slot) not in foreign]


def _tells_of(part: Part) -> bool:
    return part.slots[0].start == part.start and part.alone.text.endswith("了")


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
