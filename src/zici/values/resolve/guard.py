"""Fits a tagger's slots to whole expressions, so that part of one is never resolved."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from datetime import datetime

from zici.data.prediction import PredictedSlot
from zici.data.utterance import SlotType
from zici.values.resolve import MAX_LENGTH, Resolved, resolve_plain, words
from zici.values.resolve.context import end_values, in_force, is_part_of_moment
from zici.values.resolve.spans import HIDDEN, Span, find_spans, hide_words

# The longer kinds go first, and what they take is hidden from the rest.
_ORDER: tuple[SlotType, ...] = (
    "time", "date", "duration", "percentage", "amount", "ordinal", "number"
)  # fmt: skip
_RENAMED_TO: tuple[SlotType, ...] = ("date", "duration", "time")
_JOINT = re.compile(f" ?{words.JOINT} ?")
_FILLER = "的从在, "
# A project may have slots of its own for these. What they say is then no part of the value.
_QUALIFIER = re.compile("每.{1,4}|工作日|[之以]?[前后上下]|前后|左右|不到|不超过|超过")
# These too, but they are still part of the value: 下午 of 下午三点, 美元 of 十美元.
_COMPANION = re.compile(f"{words.PART_OF_DAY}|{words.any_of(words.UNITS)}|[昨今明后][天早晚]")
_MEANINGFUL = re.compile(
    f"[{words.NUMERALS}不没非除每隔前后多余上下左右半第末初底早晚午夜周期拜月年天日号点分秒时倍折成%负]"
)
_LOOKING = re.compile("[查看问等说记列]下(?!一?个)")
_IN_A_CODE = re.compile("(?<=[a-z])[0-9]{5}")
_TOGETHER = re.compile("[周期拜]一(?:起(?!床)|[定直共])")


class Guard:
    """For one sentence. `plain` is its folded text, and `types` gives the typed slots' types."""

    def __init__(
        self,
        plain: str,
        slots: list[PredictedSlot],
        types: Mapping[str, SlotType],
        now: datetime,
        is_known: Callable[[PredictedSlot], bool],
    ) -> None:
        self.plain, self.slots, self.types, self.now = plain, slots, types, now
        self.is_known = is_known
        self.text = hide_words(plain)
        self.owners: list[PredictedSlot | None] = [None] * len(plain)
        for slot in slots:
            self._claim(slot, slot.start, slot.end)

    def settle(self, meanings: Mapping[int, str]) -> list[PredictedSlot]:
        """The slots that remain, with their `start`, `end` and `resolved` set.

        `meanings` has the folded value of each synonym, by the `id` of its slot.
        """
        self.meanings = dict(meanings)
        done = [s for s in self.slots if s.name not in self.types and self._stands_apart(s)]
        kinds = {self.types.get(slot.name) for slot in self.slots}
        for kind in filter(kinds.__contains__, _ORDER):
            self._hide(done)
            self._settle_kind(kind)
            done = [slot for slot in self._of_kind(kind) if slot.resolved is not None]
        for kind in self._rename_misfits():
            self._settle_kind(kind)
        return [slot for slot in self.slots if self.owners[slot.start] is slot]

    def _rename_misfits(self) -> list[SlotType]:
        """A `date` of 下午三点 goes to the one slot that takes a time, if that is still empty."""
        kinds: list[SlotType] = []
        misfits = [s for s in self.slots if s.resolved is None and s.name in self.types]
        for kind in _RENAMED_TO if misfits else ():
            names = [name for name, its_kind in self.types.items() if its_kind == kind]
            if len(names) != 1 or self._of_kind(kind):
                continue
            for slot in misfits:
                own_kind = self.types[slot.name]
                if self.owners[slot.start] is not slot or slot.role or own_kind in kinds:
                    continue
                value = self._own(slot, kind) if self._own(slot, own_kind) is None else None
                if value and not (kind == "time" and "/" in str(value)):  # 三天内 is no moment
                    slot.name = names[0]
                    kinds.append(kind)
                    break
        return kinds

    def _of_kind(self, kind: SlotType) -> list[PredictedSlot]:
        its = (slot for slot in self.slots if self.types.get(slot.name) == kind)
        return [slot for slot in its if self.owners[slot.start] is slot]

    def _claim(self, slot: PredictedSlot, start: int, end: int) -> None:
        self.owners[start:end] = [slot] * (end - start)
        slot.start, slot.end = start, end

    def _drop(self, slot: PredictedSlot) -> None:
        self.owners[slot.start : slot.end] = [None] * (slot.end - slot.start)

    def _stands_apart(self, slot: PredictedSlot) -> bool:
        """Whether another slot's text is no part of any expression, as the city 三门峡 is not."""
        said = self.plain[slot.start : slot.end]
        if not _MEANINGFUL.search(said) or _COMPANION.fullmatch(said):
            return False
        return bool(_QUALIFIER.fullmatch(said)) or self.is_known(slot)

    def _hide(self, slots: list[PredictedSlot]) -> None:
        if slots:
            characters = list(self.text)
            for slot in slots:
                characters[slot.start : slot.end] = HIDDEN * (slot.end - slot.start)
            self.text = "".join(characters)

    def _settle_kind(self, kind: SlotType) -> None:
        spans = find_spans(self.text, kind)
        ends = [end for _, end in spans]
        groups: dict[Span, list[PredictedSlot]] = {}
        for slot in self._of_kind(kind):
            first = last = bisect_right(ends, slot.start)
            while last < len(spans) and spans[last][0] < slot.end:
                last += 1
            if last == first + 1 and not self._keeps_own_span(slot, kind, spans[first]):
                groups.setdefault(spans[first], []).append(slot)
            elif last == first:
                slot.resolved = None if self._is_ruled_out(slot, kind) else self._own(slot, kind)
            elif slot.start <= spans[first][0] and spans[last - 1][1] <= slot.end:
                slot.resolved = self._own(slot, kind)
        for span, group in groups.items():
            self._fit(group, kind, *span)
        self._weigh_context(kind, spans)

    def _own(self, slot: PredictedSlot, kind: SlotType) -> Resolved | None:
        said = self.meanings.get(id(slot)) or self.plain[slot.start : slot.end]
        return resolve_plain(kind, said, self.now)

    def _is_ruled_out(self, slot: PredictedSlot, kind: SlotType) -> bool:
        """An expression alone but none here, as the 一 of 一下 and the 三号 of 三号楼 are."""
        said = self.plain[slot.start : slot.end]
        return id(slot) not in self.meanings and find_spans(said, kind) == [(0, len(said))]

    def _keeps_own_span(self, slot: PredictedSlot, kind: SlotType, span: Span) -> bool:
        """Whether the slot has the whole expression, and anything more is not just a stray word."""
        start, end = span
        if slot.start > start or slot.end < end:
            return False
        if (slot.start, slot.end) == span or id(slot) in self.meanings:
            return True
        if HIDDEN in self.text[slot.start : slot.end]:  # 下下周六 in 查一下下周六
            return False
        return not self._spares_only_filler(slot, kind, start, end) or (
            self._own(slot, kind) is not None
        )

    def _spares_only_filler(
        self, slot: PredictedSlot, kind: SlotType, start: int, end: int
    ) -> bool:
        before, after = self.text[slot.start : start], self.text[end : slot.end]
        if kind == "amount" and after and re.match(f"[{words.NUMERALS}]", self.plain[end - 1]):
            return False  # a unit that has no name here
        return len(before + after) <= 2 and not _MEANINGFUL.search(before + after)

    def _fit(self, group: list[PredictedSlot], kind: SlotType, start: int, end: int) -> None:
        """Gives one expression to the slots that touch it, or leaves them unresolved."""
        first, last = group[0], group[-1]
        if end - start > MAX_LENGTH:
            return
        if not all(self._spares_only_filler(slot, kind, start, end) for slot in (first, last)):
            return
        if 0 < start < first.start and _LOOKING.match(self.plain, start - 1):
            return  # 查下周五 is "look up Friday" as well as "look up next Friday"
        if last.end == end - 1 and _TOGETHER.match(self.plain, end - 2):
            return  # 下周一起去 is "together next week" as well as "from next Monday"
        if (first.start, last.end) != (start, end) and _IN_A_CODE.match(self.plain, start):
            return
        inside = {id(slot): slot for slot in self.owners[start:end] if slot}
        others = [slot for slot in inside.values() if self.types.get(slot.name) != kind]
        if any(slot.start < start or slot.end > end for slot in others):
            return
        low, high = start, end
        for slot in others:
            if slot.end <= first.start and self._is_companion(slot, kind, start, first):
                low = slot.end
            elif slot.start >= last.end and self._is_companion(slot, kind, start, first):
                high = min(high, slot.start)
        low = high - len(self.plain[low:high].lstrip(_FILLER))
        if not (parts := self._shares(group, kind, (start, end), (low, high))):
            return
        for slot in group + [slot for slot in others if low <= slot.start < high]:
            self._drop(slot)
        for its_slots, span, value in parts:
            slot = its_slots[0]
            slot.confidence = max(fragment.confidence for fragment in its_slots)
            slot.resolved = value
            self._claim(slot, *span)

    def _is_companion(
        self, slot: PredictedSlot, kind: SlotType, start: int, first: PredictedSlot
    ) -> bool:
        """Whether a slot of another name keeps its part of an expression."""
        if self.types.get(slot.name) == "date" and kind == "time":
            days = find_spans(self.text[start : first.end], "date")
            return bool(days) and start + days[0][1] <= first.start
        return bool(_COMPANION.fullmatch(self.plain, slot.start, slot.end))

    def _shares(
        self, group: list[PredictedSlot], kind: SlotType, whole: Span, free: Span
    ) -> list[tuple[list[PredictedSlot], Span, Resolved | None]]:
        """All of it for one slot, or a range's two ends for slots such as `from` and `to`."""
        (start, end), (low, high) = whole, free
        has_ends = any(slot.role for slot in group) or [*self.types.values()].count(kind) > 1
        joints = _JOINT.finditer(self.plain, low + 1, high) if has_ends else ()
        for joint in joints:
            before = [slot for slot in group if slot.start < joint.start()]
            after = [slot for slot in group if slot.end > joint.end()]
            texts = self.plain[start : joint.start()], self.plain[joint.end() : end]
            if (before and after and before[-1] is after[0]) or not (
                values := end_values(kind, *texts, self.now)
            ):
                continue
            spans = (low, joint.start()), (joint.end(), high)
            return [share for share in zip((before, after), spans, values, strict=True) if share[0]]
        if len({(slot.name, slot.role) for slot in group}) > 1:
            return []
        return [(group, free, resolve_plain(kind, self.plain[start:end], self.now))]

    def _weigh_context(self, kind: SlotType, spans: list[Span]) -> None:
        """A whole expression may still depend on the words around it."""
        resolved = [slot for slot in self._of_kind(kind) if slot.resolved is not None]
        if not resolved or kind == "date":
            return
        if kind == "time":
            self._put_on_their_days(resolved, spans)
        elif kind == "duration" or not {"date", "time"}.isdisjoint(self.types.values()):
            moments = find_spans(self.text, "time")
            for slot in resolved:
                index = bisect_right(moments, slot.start, key=lambda span: span[0]) - 1
                if index >= 0 and is_part_of_moment(self.plain, moments[index], slot):
                    slot.resolved = None

    def _put_on_their_days(self, slots: list[PredictedSlot], spans: list[Span]) -> None:
        """明天提醒我八点开会 is not today at eight, though 明天出差，八点提醒我收拾 may be."""
        for slot in slots:
            index = bisect_right(spans, slot.start, key=lambda span: span[0]) - 1
            if index < 1 or spans[index] != (slot.start, slot.end):
                continue
            start, end = spans[index - 1]
            said = self.plain[slot.start : slot.end]
            if not (anchored := in_force(self.plain[start:end], said, self.now)):
                continue
            owner = self.owners[start]
            is_tagged = owner and owner.name in self.types and owner.end <= end
            value = resolve_plain("time", anchored, self.now)
            if value != slot.resolved:
                takes_day = is_tagged and anchored.startswith(self.plain[start:end])
                slot.resolved = value if takes_day else None
