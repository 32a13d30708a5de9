"""Moments, and ranges from one to another."""

import re
from datetime import date, datetime, time, timedelta

from zici.values.resolve.dates import PART_AT_END, range_ends, read_days, spell_out
from zici.values.resolve.durations import read_duration, read_offset
from zici.values.resolve.numbers import NUMERAL, read_integer
from zici.values.resolve.periods import Days, read_period
from zici.values.resolve.words import HOURS, PART_OF_DAY

_HALF_DAYS = {"a": range(12), "p": range(12, 24)}
_NAMED_MINUTES = {"半": 30, "一刻": 15, "1刻": 15, "三刻": 45, "3刻": 45}
_EARLIEST_PLAIN_HOUR = 6
"""明天六点 is in the morning, but 明天三点 could as well be in the afternoon."""

# Not in the middle of a number, except that 周五十点 divides after the weekday.
_HOUR_START = f"(?<![周期拜])(?:(?<!{NUMERAL})|(?<=[周期拜].))"
_TIME = re.compile(
    f"(?P<day>.*?)[ ,的从在t]?(?P<part>{PART_OF_DAY}|早|晚)?的?"
    "(?:差(?P<short>.刻|.+?(?=分))分?钟?)?"
    f"{_HOUR_START}(?P<hour>{NUMERAL}+)(?:"
    f":(?P<mm>[0-9]{{2}})(?::(?P<ss>[0-9]{{2}}))?|[点时](?:"
    f"差(?P<short_after>.+?)分?钟?|过?(?P<minute>半|[一1三3]刻|{NUMERAL}+)"
    f"(?:分(?:(?P<second>{NUMERAL}+)秒)?)?)?钟?整?|(?=[ap]))"
    r"(?:(?<=:..)分)?(?:(?P<half_day>[ap])\.?m\.?)?"
)
_ISO_WITH_ZONE = re.compile(r"[0-9-]{10}t[0-9:.]+(?:z|[-+][0-9]{2}:[0-9]{2})")
_WRITTEN_DATE = re.compile("[0-9][-/.][0-9]|[0-9]{8}")
_CALENDAR_DATE = re.compile("[年月]")
_ENDS_IN_HOUR = re.compile(f"[^点时:]*(?<![-/.0-9]){NUMERAL}{{1,3}}")
_MARKED_MINUTE = re.compile("[点时](?:[过零〇0]|.分)")
_WINDOW = re.compile(
    "(?P<way>过去|之前|未来|接下来|今后|之后)的?(?P<length>.+?)[之以]?内?"
    "|在?(?P<within>.+?)[之以]?内"
)


def read_moments(text: str, now: datetime) -> tuple[datetime, ...] | None:
    """One moment, or the two ends of a range such as 下午两点到四点, 过去一小时 or 明天."""
    if window := _WINDOW.fullmatch(text):
        if not (length := read_duration(window["length"] or window["within"])):
            return None
        if window["way"] in ("过去", "之前"):
            return (-length).after_moment(now), now
        return now, length.after_moment(now)
    text = spell_out(text)
    is_of_a_day = ":" in text or "点" in text or PART_AT_END.search(text)
    if not is_of_a_day and (days := read_days(text, now.date())):
        return _first_and_last_second(days, now)
    if _ISO_WITH_ZONE.fullmatch(text):
        try:
            return (datetime.fromisoformat(text.upper()).astimezone(now.tzinfo),)
        except ValueError:
            return None
    if moment := _read_moment(text, now, now):
        return (moment,)
    ranges = {found for ends in range_ends(text) if (found := _read_range(*ends, now))}
    return ranges.pop() if len(ranges) == 1 else None


def _read_range(first: str, last: str, now: datetime) -> tuple[datetime, datetime] | None:
    if _ENDS_IN_HOUR.fullmatch(first):  # 三到四点
        first += "点"
    opening, closing = _TIME.fullmatch(first), _TIME.fullmatch(last)
    hours = _read_start_hours(opening, closing) if opening and closing else None
    start = _read_moment(first, now, now, hours)
    end = start and _read_moment(last, now, start + timedelta(minutes=1))
    return (start, end) if start and end and start < end else None


def _read_start_hours(start: re.Match[str], end: re.Match[str]) -> list[int]:
    """An end whose half of the day is known settles the start's: 九点到下午五点."""
    hours, end_hours = _read_hours(start), _read_hours(end)
    if len(hours) != 2 or len(end_hours) != 1 or end["day"]:
        return hours
    minutes = (_read_past_hour(end) or timedelta()) - (_read_past_hour(start) or timedelta())
    day = timedelta(1)
    lengths = [(timedelta(hours=end_hours[0] - hour) + minutes) % day or day for hour in hours]
    if lengths[0] < lengths[1]:
        return hours[:1]
    if hours[0] < _EARLIEST_PLAIN_HOUR or not hours[1] <= end_hours[0] < 24:
        return hours[1:]
    # 八点到晚上十点 can last fourteen hours or two; 8:00-22:00 keeps to one clock.
    return [] if end["part"] or end["half_day"] else hours[:1]


def _first_and_last_second(days: Days, now: datetime) -> tuple[datetime, datetime]:
    return (
        datetime.combine(days.first, time.min, now.tzinfo),
        datetime.combine(days.last, time.max, now.tzinfo),
    )


def _read_moment(
    text: str, now: datetime, earliest: datetime, hours: list[int] | None = None
) -> datetime | None:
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
    hours, past_hour = _read_hours(found) if hours is None else hours, _read_past_hour(found)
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
    is_dated = _CALENDAR_DATE.search(found["day"]) or _WRITTEN_DATE.search(found["day"])
    # 周三上午, said on Wednesday evening, is next week's, but 3月11日上午 is not next year's.
    if day and readings(day)[-1] < clock and not is_dated:
        day = _read_day(found["day"], now.date(), clock.date() + timedelta(1))
    if not day:
        return None
    first, last = readings(day)[0], readings(day)[-1]
    if first < clock <= last and not (is_dated and hours[0] >= _EARLIEST_PLAIN_HOUR):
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
    if found["part"] or found["half_day"]:
        readings = range(hour % 12, 36, 12) if 1 <= hour <= 12 else (hour, hour + 24)
        limits = HOURS.get(found["part"]), _HALF_DAYS.get(found["half_day"])
        return [h for h in readings if all(h in hours for hours in limits if hours)]
    is_timestamp = found["ss"] or (found["mm"] and _WRITTEN_DATE.search(found["day"]))
    is_24_hour = is_timestamp or not 1 <= hour <= 12 or found["hour"].startswith("0")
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
