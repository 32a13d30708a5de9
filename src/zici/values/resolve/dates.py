"""Days, and runs of days from one to another."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from zici.values.resolve.durations import first_of_month, read_duration
from zici.values.resolve.numbers import NUMERAL
from zici.values.resolve.periods import LONGEST_YEAR, WEEK_WORD, Days, read_period
from zici.values.resolve.words import JOINT, PART_OF_DAY

PART_AT_END = re.compile(f"的?(?:{PART_OF_DAY})$")

_JOINT = re.compile(f"{JOINT}|[和与](?=.*间$)")
_BEFORE_RANGE = re.compile("^[从自在]")
_AFTER_RANGE = re.compile("(?:[之期]?间|为?止)$")
_WINDOW = re.compile("(?P<way>未来|接下来|今后|过去|近)的?(?P<length>.+?)[之以]?内?")
_SHORT_PART = re.compile("([昨今明])(早[上晨]?|晨|晚上?|夜里?)")
_FULL_PARTS = {"早": "早上", "晨": "早上", "晚": "晚上", "夜": "夜里"}
_DAY_ALONE = re.compile(f"{NUMERAL}+[日号]")
_BARE_NUMBER = re.compile(f"{NUMERAL}+")
_LEAVES_OUT_UNIT = re.compile(f"(?:.*[年月第])?{NUMERAL}+")
_NUMBER_AND_UNIT = re.compile(f"第?{NUMERAL}+(月份?|[日号]|年|季度)")
_ENDS_IN_WEEKDAY = re.compile(f".*{WEEK_WORD}.")


def spell_out(text: str) -> str:
    """今晚 as 今天晚上, so that the day and the part of it can be read apart."""
    return _SHORT_PART.sub(lambda found: f"{found[1]}天{_FULL_PARTS[found[2][0]]}", text)


def range_ends(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text in two, since a hyphen may also be part of a date."""
    for joint in _JOINT.finditer(text):
        first, last = text[: joint.start()], text[joint.end() :]
        first, last = _BEFORE_RANGE.sub("", first), _AFTER_RANGE.sub("", last)
        if first and last:
            yield first, last


def read_days(text: str, today: date) -> Days | None:
    """A day, a week, a month, a year, or a range from one to another."""
    text = PART_AT_END.sub("", spell_out(text))
    if days := read_period(text, today, today):
        return days
    if window := _WINDOW.fullmatch(text):
        return _read_window(window, today)
    ranges = {days for ends in range_ends(text) if (days := _read_range(*ends, today))}
    return ranges.pop() if len(ranges) == 1 else None


def _read_window(found: re.Match[str], today: date) -> Days | None:
    """The days ahead start with today, and the days past end with yesterday."""
    length = read_duration(found["length"])
    if not length or length.seconds or not (length.days or length.months):
        return None
    if found["way"] == "近" and not length.months:  # 近三天的天气 looks ahead
        return None
    if found["way"] in ("过去", "近"):
        return Days((-length).after_day(today), today - timedelta(1))
    return Days(today, length.after_day(today) - timedelta(1))


def _read_range(first: str, last: str, today: date) -> Days | None:
    may_wrap = True
    if _LEAVES_OUT_UNIT.fullmatch(first) and (unit := _NUMBER_AND_UNIT.fullmatch(last)):
        if not (unit[1].startswith("月") and "月" in first):  # 6到8月, but not 5月1到6月
            first, may_wrap = first + unit[1], unit[1].startswith("月") or "月" in first
    elif _ENDS_IN_WEEKDAY.fullmatch(first) and len(last) == 1:  # 周二到四
        last = "周" + last
    elif _BARE_NUMBER.fullmatch(last) and re.search("[日号]$|月.", first):  # 5月1日到3
        last += "日"

    def from_start(start: Days | None) -> Days | None:
        end = start and read_period(last, today, start.first)
        if not start or not end or end.last < start.first:
            return None
        # 1月28日到3日 runs into February, but 2月1日到30日 is a mistake.
        wraps = _DAY_ALONE.fullmatch(last) and end.last >= first_of_month(start.first, 1)
        if wraps and (end.last.day > start.first.day or not may_wrap):
            return None
        return Days(start.first, end.last)

    coming = from_start(read_period(first, today, today))
    end_recurs = read_period(last, today, today) != read_period(last, today, today + LONGEST_YEAR)
    # 周一至周五 is a plan for the coming week, even when said on a Wednesday.
    if coming and (not end_recurs or (_ENDS_IN_WEEKDAY.fullmatch(first) and "月" not in first)):
        return coming
    begun = from_start(_last_past(first, today))
    return begun if begun and (begun.last >= today or not end_recurs) else coming


def _last_past(text: str, today: date) -> Days | None:
    """The latest period of that name that is over."""
    latest, earliest = None, today - LONGEST_YEAR
    while (days := read_period(text, today, earliest)) and days != latest and days.last < today:
        latest, earliest = days, days.last + timedelta(1)
    return latest
