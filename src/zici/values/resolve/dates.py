"""Days, and runs of days such as a week or a month."""

import re
from collections.abc import Iterable
from datetime import MAXYEAR, date, timedelta
from typing import NamedTuple

from zici.values.resolve.durations import first_of_month, last_of_month, read_offset
from zici.values.resolve.numbers import DIGIT, NUMERAL, read_integer

RANGE = re.compile("从?(?P<first>.+?)[到至~](?P<last>.+?)(?:之间)?")
PART_OF_DAY = (
    "凌晨|清晨|早晨|早上|上午|中午|正午|下午|午后|傍晚|晚上|晚间|夜里|夜间|夜晚|深夜|半夜|午夜"
)
PART_AT_END = re.compile(f"的?(?:{PART_OF_DAY})$")

_NEAR_DAYS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_NEAR_YEARS = {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_HOLIDAYS = {
    "元旦": "1月1日",
    "情人节": "2月14日",
    "妇女节": "3月8日",
    "劳动节": "5月1日",
    "儿童节": "6月1日",
    "教师节": "9月10日",
    "国庆节": "10月1日",
    "平安夜": "12月24日",
    "圣诞节": "12月25日",
}
_WEEKDAYS = {name: n for names in ("一二三四五六日", "123456天") for n, name in enumerate(names)}
_LEAP_YEAR_GAP = 8

_STEP = "(?P<step>(?:上{1,2}|下{1,2}|这|本)一?个?)"
_WEEK_WORD = "(?:周|星期|礼拜)"
_NEAR_DAY = re.compile(f"({'|'.join(_NEAR_DAYS)})[天日]")
_WEEK = re.compile(
    f"(?:{_STEP}(?:{_WEEK_WORD}的?)?)?{_WEEK_WORD}(?P<weekday>[{''.join(_WEEKDAYS)}末])?"
)
_CALENDAR = re.compile(
    f"(?:(?P<year>{DIGIT}{{4}}|[两二]千{NUMERAL}*|[{''.join(_NEAR_YEARS)}])年的?)?"
    f"(?:(?:{_STEP}|(?P<month>{NUMERAL}+))月份?的?)?"
    f"(?:(?P<day>{NUMERAL}+)(?P<mark>[日号])?|(?P<end>(?<=月)[底末]|月[底末]|最后一天))?"
)
_DAY_ALONE = re.compile(f"{NUMERAL}+[日号]")
_NUMERIC = re.compile(r"([0-9]{4})([-/.])([0-9]{1,2})\2([0-9]{1,2})")
_WITH_WEEKDAY = re.compile(f"(.+[天日号]),?{_WEEK_WORD}([{''.join(_WEEKDAYS)}])")
_SHORT_PART = re.compile("([昨今明])(早上?|晨|晚上?|夜)")
_FULL_PARTS = {"早": "早上", "晨": "早上", "晚": "晚上", "夜": "夜里"}


class Days(NamedTuple):
    first: date
    last: date


def spell_out(text: str) -> str:
    """今晚 as 今天晚上, so that the day and the part of it can be read apart."""
    return _SHORT_PART.sub(lambda found: f"{found[1]}天{_FULL_PARTS[found[2][0]]}", text)


def read_days(text: str, today: date) -> Days | None:
    """A day, a week, a month, a year, or a range from one to another."""
    text = PART_AT_END.sub("", spell_out(text))
    if not (ends := RANGE.fullmatch(text)):
        return read_period(text, today, today)
    start = read_period(ends["first"], today, today)
    end = start and read_period(ends["last"], today, start.first)
    if not start or not end or end.last < start.first:
        return None
    if _DAY_ALONE.fullmatch(ends["last"]) and end.last >= first_of_month(start.first, 1):
        # 1月28日到3日 runs into February, but 2月1日到30日 is a mistake.
        return Days(start.first, end.last) if end.last.day <= start.first.day else None
    return Days(start.first, end.last)


def read_period(text: str, today: date, earliest: date) -> Days | None:
    """One named period. If the name recurs, as 周五 does, the first not over by `earliest`."""
    if found := _NEAR_DAY.fullmatch(text):
        return _days(today + timedelta(_NEAR_DAYS[found[1]]))
    if found := _WEEK.fullmatch(text):
        return _read_week(found, today, earliest)
    if found := _WITH_WEEKDAY.fullmatch(text):
        days = read_period(found[1], today, earliest)
        return days if days and days.first.weekday() == _WEEKDAYS[found[2]] else None
    if offset := read_offset(text):
        return None if offset.seconds else _days(offset.after_day(today))
    if found := _NUMERIC.fullmatch(text):
        text = f"{found[1]}年{found[3]}月{found[4]}日"
    for holiday, day in _HOLIDAYS.items():
        if text == holiday or text.endswith((f"年{holiday}", f"年的{holiday}")):
            text = text.replace(holiday, day)
    found = _CALENDAR.fullmatch(text)
    return _read_calendar(found, today, earliest) if found and text else None


def _days(first: date, count: int = 1) -> Days:
    return Days(first, first + timedelta(count - 1))


def _steps(words: str) -> int:
    return words.count("下") - words.count("上")


def _read_week(found: re.Match[str], today: date, earliest: date) -> Days | None:
    step, weekday = found["step"], found["weekday"]
    if not weekday:
        start, count = 0, 7
    elif weekday == "末":
        start, count = 5, 2
    else:
        start, count = _WEEKDAYS[weekday], 1
    if step:
        return _days(today + timedelta(7 * _steps(step) + start - today.weekday()), count)
    last = earliest + timedelta((start + count - 1 - earliest.weekday()) % 7)
    return Days(last - timedelta(count - 1), last) if weekday else None


def _read_calendar(found: re.Match[str], today: date, earliest: date) -> Days | None:
    year, step, month = found["year"], found["step"], found["month"]
    if found["day"] and not (found["mark"] or step or month):  # a bare number
        return None
    if step:
        return None if year else _in_month(found, first_of_month(today, _steps(step)))
    if year:
        number = today.year + _NEAR_YEARS[year] if year in _NEAR_YEARS else read_integer(year)
        if not number or number > MAXYEAR:
            return None
        if not month:
            whole_year = Days(date(number, 1, 1), date(number, 12, 31))
            return None if found["day"] or found["end"] else whole_year
        years = range(number, number + 1)
    else:
        years = range(earliest.year, min(earliest.year + _LEAP_YEAR_GAP, MAXYEAR) + 1)

    months: Iterable[date]
    if month:
        if not (number := read_integer(month)) or number > 12:
            return None
        months = (date(candidate, number, 1) for candidate in years)
    elif found["end"] == "最后一天":  # of what?
        return None
    else:
        months = (first_of_month(earliest, later) for later in range(3))
    periods = (_in_month(found, first) for first in months)
    return next((days for days in periods if days and (year or days.last >= earliest)), None)


def _in_month(found: re.Match[str], first: date) -> Days | None:
    last = last_of_month(first)
    if found["end"]:
        return _days(last)
    if not found["day"]:
        return Days(first, last)
    day = read_integer(found["day"])
    return _days(first.replace(day=day)) if day and day <= last.day else None
