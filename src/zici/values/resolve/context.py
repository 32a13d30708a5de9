"""What one expression of a sentence does to the value of another."""

import re
from datetime import datetime

from zici.data.prediction import PredictedSlot
from zici.data.utterance import SlotType
from zici.values.resolve import Resolved, resolve_plain, words
from zici.values.resolve.dates import read_days
from zici.values.resolve.durations import read_offset
from zici.values.resolve.spans import Span, find_spans

_NAMES_A_MOMENT = re.compile("[点:]|(?<![个半])月|(?:周|星期|礼拜)[一二三四五六日天]")
_PART_OF_DAY = re.compile(f"的?({words.PART_OF_DAY})")
_HAS_OWN_PART = re.compile("[早晚午晨夜m]")
_ENDS_IN_SCALE = re.compile(f"[百千万亿][^{words.NUMERALS}]*$")
_HAS_SCALE = re.compile("[百千万亿]")


def end_values(
    kind: SlotType, first: str, last: str, now: datetime
) -> tuple[Resolved | None, Resolved | None] | None:
    """A range's ends, each read with the other: the 四点 of 下午两点到四点 is 16:00.

    None if the two are not the ends of a range.
    """
    start, end = resolve_plain(kind, first, now), resolve_plain(kind, last, now)
    if kind not in ("date", "time"):
        # The 三 of 三到五万 stands for 三万.
        borrows = _ENDS_IN_SCALE.search(last) and not _HAS_SCALE.search(first)
        return None if borrows else start, end
    whole = resolve_plain(kind, f"{first}到{last}", now)
    if not isinstance(whole, str) or (first.isdigit() and last[:2].isdigit()):
        return None
    opening, closing = whole.partition("/")[0], whole.rpartition("/")[2]
    if "/" not in f"{start}{end}":
        return opening, closing
    # Ends that are periods themselves, such as months, keep their length.
    return (
        start if str(start).startswith(opening) else None,
        end if str(end).endswith(closing) else None,
    )


def is_part_of_moment(plain: str, moment: Span, slot: PredictedSlot) -> bool:
    """As the 三 of 下午三点 is. That of 三天后 is a count of days, and may be a slot."""
    start, end = moment
    if slot.end > end or (slot.start, slot.end) == moment:
        return False
    said = plain[start:end]
    return bool(_NAMES_A_MOMENT.search(said)) and not read_offset(said)


def in_force(earlier: str, clock: str, now: datetime) -> str | None:
    """A time of day, led by the coming day or part of a day that was named before it."""
    if find_spans(clock, "date") or not re.search("[点时:m]", clock):
        return None
    days = find_spans(earlier, "date")
    day = earlier[: days[0][1]] if days else ""
    if day and (not (period := read_days(day, now.date())) or period.last < now.date()):
        return None
    if part := _PART_OF_DAY.fullmatch(earlier, len(day)):
        day = day if _HAS_OWN_PART.search(clock) else day + part[0]
    elif day.endswith(("早", "晚")) and _HAS_OWN_PART.search(clock):
        day = day[0] + "天"
    return f"{day} {clock}" if day else None
