"""Moments, and ranges from one to another."""

import re
from datetime import date, datetime, time, timedelta

from zici.values.resolve.dates import (
    PART_AT_END,
    PART_OF_DAY,
    RANGE,
    Days,
    read_days,
    read_period,
    spell_out,
)
from zici.values.resolve.durations import read_duration, read_offset
from zici.values.resolve.numbers import NUMERAL, read_integer

# The hours that each part of a day can name, counted from the midnight that starts the day.
_HOURS = {
    word: hours
    for words, hours in {
        "凌晨": range(0, 7),
        "清晨 早晨 早上 早": range(1, 12),
        "上午": range(1, 13),
        "中午": range(10, 15),
        "正午": range(12, 13),
        "下午 午后": range(12, 24),
        "傍晚": range(16, 21),
        "晚上 晚间 晚": range(17, 29),
        "夜里 夜间 夜晚 深夜": range(19, 30),
        "半夜 午夜": range(22, 30),
    }.items()
    for word in words.split()
}
_NAMED_MINUTES = {"半": 30, "一刻": 15, "1刻": 15, "三刻": 45, "3刻": 45}
_EARLIEST_PLAIN_HOUR = 6
"""明天六点 is in the morning, but 明天三点 could as well be in the afternoon."""

# Not in the middle of a number, except that 周五十点 divides after the weekday.
_HOUR_START = f"(?<![周期拜])(?:(?<!{NUMERAL})|(?<=[周期拜].))"
_TIME = re.compile(
    f"(?P<day>.*?)[ ,的t]?(?P<part>{PART_OF_DAY}|早|晚)?的?(?:差(?P<short>.刻|.+?(?=分))分?钟?)?"
    f"{_HOUR_START}(?P<hour>{NUMERAL}+)(?:"
    f":(?P<mm>[0-9]{{2}})(?::(?P<ss>[0-9]{{2}}))?|[点时](?:"
    f"差(?P<short_after>.+?)分?钟?|过?(?P<minute>半|[一1三3]刻|{NUMERAL}+)"
    f"(?:分(?:(?P<second>{NUMERAL}+)秒)?)?)?钟?整?)"
)
_MARKED_MINUTE = re.compile("[点时](?:[过零〇0]|.分)")
_WINDOW = re.compile(
    "(?P<way>过去|未来|接下来|今后)的?(?P<length>.+?)[之以]?内?|在?(?P<within>.+?)[之以]?内"
)


def read_moments(text: str, now: datetime) -> tuple[datetime, ...] | None:
    """One moment, or the two ends of a range such as 下午两点到四点, 过去一小时 or 明天."""
    if window := _WINDOW.fullmatch(text):
        if not (length := read_duration(window["length"] or window["within"])):
            return None
        if window["way"] == "过去":
            return (-length).after_moment(now), now
        return now, length.after_moment(now)
    text = spell_out(text)
    if not PART_AT_END.search(text) and (days := read_days(text, now.date())):
        return _first_and_last_second(days, now)
    if not (ends := RANGE.fullmatch(text)):
        moment = _read_moment(text, now, now)
        return None if moment is None else (moment,)
    first = ends["first"]
    start = _read_moment(first, now, now) or _read_moment(first + "点", now, now)  # 三到四点
    end = start and _read_moment(ends["last"], now, start + timedelta(minutes=1))
    return (start, end) if start and end and start < end else None


def _first_and_last_second(days: Days, now: datetime) -> tuple[datetime, datetime]:
    return (
        datetime.combine(days.first, time.min, now.tzinfo),
        datetime.combine(days.last, time.max, now.tzinfo),
    )


def _read_moment(text: str, now: datetime, earliest: datetime) -> datetime | None:
    """With no day named, the first time from `earliest` that the clock shows it."""
    if text in ("现在", "此刻"):
        return now
    if offset := read_offset(text):
        return offset.after_moment(now) if offset.seconds else None
    if text.endswith(("正午", "午夜")):
        text += "十二点"
    if text.endswith(("早一点", "晚一点")):  # "a little earlier", "a little later"
        return None
    if not (found := _TIME.fullmatch(text)):
        return None
    hours, past_hour = _read_hours(found), _read_past_hour(found)
    if not hours or past_hour is None:
        return None

    def readings(day: date) -> list[datetime]:
        midnight = datetime.combine(day, time())
        return [midnight + timedelta(hours=hour) + past_hour for hour in hours]

    # Sums are on the wall clock; the zone's offset is looked up last.
    clock = earliest.replace(second=0, microsecond=0, tzinfo=None)
    if not found["day"]:
        days = (clock.date() + timedelta(n) for n in (-1, 0, 1, 2))  # last night may not be over
        return _in_zone(min(at for day in days for at in readings(day) if at >= clock), now)

    day = _read_day(found["day"], now.date(), clock.date())
    if day and readings(day)[-1] < clock:  # 周三上午, said on Wednesday evening, is next week's
        day = _read_day(found["day"], now.date(), clock.date() + timedelta(1))
    if not day:
        return None
    first, last = readings(day)[0], readings(day)[-1]
    if first < clock <= last:
        return _in_zone(last, now)
    return None if first != last and hours[0] < _EARLIEST_PLAIN_HOUR else _in_zone(first, now)


def _read_day(text: str, today: date, earliest: date) -> date | None:
    days = read_period(text, today, earliest)
    return days.first if days and days.first == days.last else None


def _read_hours(found: re.Match[str]) -> list[int]:
    """The hours after the day's first midnight that the text could mean: none, one or two."""
    hour = read_integer(found["hour"])
    if hour is None or hour > 24:
        return []
    if found["part"]:
        readings = range(hour % 12, 36, 12) if 1 <= hour <= 12 else (hour, hour + 24)
        return [reading for reading in readings if reading in _HOURS[found["part"]]]
    is_24_hour = not 1 <= hour <= 12 or found["hour"].startswith("0")
    return [hour] if is_24_hour else [hour, hour + 12]


def _read_past_hour(found: re.Match[str]) -> timedelta | None:
    """The minutes and seconds, which are negative for 差五分."""
    written = [found[name] for name in ("short", "short_after", "minute", "mm") if found[name]]
    if len(written) > 1:
        return None
    minute = (_NAMED_MINUTES.get(written[0]) or read_integer(written[0])) if written else 0
    second = read_integer(found["second"] or found["ss"] or "0")
    if minute is None or second is None or max(minute, second) > 59:
        return None
    if found["minute"] and minute < 10 and not _MARKED_MINUTE.search(found.string):
        return None  # 三点五 could be 3:05, 3:50 or three and a half
    past_hour = timedelta(minutes=minute, seconds=second)
    return -past_hour if found["short"] or found["short_after"] else past_hour


def _in_zone(reading: datetime, now: datetime) -> datetime | None:
    """None for a time that a change of the clocks skips or repeats."""
    moment = reading.replace(tzinfo=now.tzinfo)
    return moment if moment.utcoffset() == moment.replace(fold=1).utcoffset() else None
