"""One named day, week, month, quarter or year."""

import re
from collections.abc import Iterable
from datetime import MAXYEAR, date, timedelta
from typing import NamedTuple

from zici.values.resolve.durations import first_of_month, last_of_month, read_offset
from zici.values.resolve.lunar import LUNAR_MARK, is_lunar, lunar_day
from zici.values.resolve.numbers import DIGIT, NUMERAL, read_digits, read_integer
from zici.values.resolve.words import FESTIVALS

_NEAR_DAYS = {"前": -2, "昨": -1, "今": 0, "明": 1, "后": 2}
_NEAR_YEARS = {"大前": -3, "前": -2, "去": -1, "今": 0, "本": 0, "明": 1, "后": 2, "大后": 3}
_WEEKDAYS = {name: n for names in ("一二三四五六日", "123456天") for n, name in enumerate(names)}
_PARTS_OF_MONTH = {
    "上旬": (1, 10),
    "中旬": (11, 20),
    "下旬": (21, 31),
    "上半月": (1, 15),
    "下半月": (16, 31),
}
_HALF_YEARS = {"上半年": 1, "下半年": 7}
_REPUBLIC_YEAR_ZERO = 1911
LONGEST_YEAR = timedelta(385)  # a lunar one with a leap month
_LEAP_YEAR_GAP = 8
_SHORT_YEARS = range(-50, 21)
"""How far from this year one of two digits may lie."""

_STEP = "(?P<step>(?:上{1,3}|下{1,3}|这|本)一?个?)"
WEEK_WORD = "(?:周|星期|礼拜)"
_WEEKDAY = f"[{''.join(_WEEKDAYS)}]"
_NEAR_DAY = re.compile("(?:(?P<more>大{1,2})(?=[前后]))?(?P<day>[前昨今明后])(?:[天日]|儿个?)")
_WEEK = re.compile(f"(?:{_STEP}(?:{WEEK_WORD}的?)?)?{WEEK_WORD}(?P<weekday>{_WEEKDAY}|末|六日)?")
_A_WEEKDAY = f"[上下这本个]*{WEEK_WORD}{_WEEKDAY}"
_WEEKDAY_LAST = re.compile(f"(?P<day>.+[天日号节0-9])[,(]?(?P<weekday>{_A_WEEKDAY})\\)?")
_WEEKDAY_FIRST = re.compile(f"(?P<weekday>{_A_WEEKDAY})[,(]?(?P<day>.+[日号])\\)?")
_YEAR_FIRST = re.compile(r"([0-9]{4})(?:([-/. ])([0-9]{1,2})(?:\2([0-9]{1,2})[日号]?)?)")
_RUN_TOGETHER = re.compile("((?:19|20)[0-9]{2})(?:([0-9]{2})([0-9]{2}))?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4})")
_NO_YEAR = re.compile(r"([0-9]{1,2})(?:/|\.(?=.*[日号]))([0-9]{1,2})[日号]?")
_YEAR = re.compile(
    f"(?:(?P<lunar>{LUNAR_MARK})|[公阳]历)?(?P<year>{DIGIT}{{4}}|[两二]千{NUMERAL}*|"
    f"{'|'.join(_NEAR_YEARS)}|民国{NUMERAL}+|{DIGIT}{{2}})年度?的?(?P<rest>.*)"
)
_DECADE = re.compile(f"(?P<century>[上本]个?|{NUMERAL}+)世纪的?(?P<decade>{NUMERAL}+)年代")
_QUARTER = re.compile(f"(?:{_STEP}|第?(?P<number>[1-4一二三四])个?)季度|q(?P<q>[1-4])")
_MONTH = re.compile(f"(?:[公阳]历)?(?:{_STEP}|(?P<month>{NUMERAL}+|元))月份?的?(?P<rest>.*)")
_IN_MONTH = re.compile(
    f"(?P<day>{NUMERAL}+)[日号]?|(?P<end>月?[底末]|最后一天)|(?P<part>[上中下]旬|[上下]半月)|"
    f"(?:第(?P<nth>{NUMERAL})|最后一)个{WEEK_WORD}(?P<weekday>{_WEEKDAY})"
)
_IN_ANY_MONTH = re.compile(f"{NUMERAL}+[日号]|月[底末]|[上下]半月")
_COUNTED_IN_YEAR = re.compile(
    f"(?P<way>第|前|后|最后)(?:(?P<count>{NUMERAL}+)(?P<unit>个月|周|天)|半年)"
)


class Days(NamedTuple):
    first: date
    last: date


def read_period(text: str, today: date, earliest: date) -> Days | None:
    """If the name recurs, as 周五 does, the first that is not over by `earliest`."""
    if found := _NEAR_DAY.fullmatch(text):
        days = _NEAR_DAYS[found["day"]]
        return _days(today + timedelta(days + len(found["more"] or "") * days // 2))
    if found := _WEEK.fullmatch(text):
        return _read_week(found, today, earliest)
    if found := _WEEKDAY_LAST.fullmatch(text) or _WEEKDAY_FIRST.fullmatch(text):
        day = read_period(found["day"], today, earliest)
        return day if day and day == read_period(found["weekday"], today, day.first) else None
    if offset := read_offset(text):
        return None if offset.seconds else _days(offset.after_day(today))
    if found := _DECADE.fullmatch(text):
        return _read_decade(found, today)
    text = _spell_out_digits(text)
    if found := _YEAR.fullmatch(text):
        return _read_in_named_year(found, today)
    if (found := _QUARTER.fullmatch(text)) and found["step"]:
        return _months(first_of_month(today, 3 * _steps(found) - (today.month - 1) % 3), 3)
    if found or text in _HALF_YEARS:  # Reports look back, so these do not move on a year.
        return _read_in_year(text, today.year)
    if (found := _MONTH.fullmatch(text)) and found["step"]:
        return _read_in_month(found["rest"], first_of_month(today, _steps(found)))
    if text == "八月十五":  # as often Mid-Autumn as 15 August
        return None
    periods: Iterable[Days | None]
    if _IN_ANY_MONTH.fullmatch(text):
        periods = (_read_in_month(text, first_of_month(earliest, later)) for later in range(3))
    elif not (_festival(text) or "月" in text or "年" in text):
        return None
    else:
        # A lunar year runs into the next solar one, and 29 February is rare.
        last = min(earliest.year + _LEAP_YEAR_GAP, MAXYEAR)
        years = range(max(earliest.year - 1, 1), last + 1)
        periods = (_read_in_year(text, year) for year in years)
    coming = next((days for days in periods if days and days.last >= earliest), None)
    # 正月三十 in a year that has none is a mistake, and not a day some years on.
    is_far = coming and is_lunar(text) and coming.first - earliest > LONGEST_YEAR
    return None if is_far else coming


def _days(first: date, count: int = 1) -> Days:
    return Days(first, first + timedelta(count - 1))


def _months(first: date, count: int) -> Days:
    return Days(first, last_of_month(first_of_month(first, count - 1)))


def _steps(found: re.Match[str]) -> int:
    return found["step"].count("下") - found["step"].count("上")


def _spell_out_digits(text: str) -> str:
    """2026/4/5 as 2026年4月5日."""
    if found := _YEAR_FIRST.fullmatch(text):
        year, _, month, day = found.groups()
    elif found := _RUN_TOGETHER.fullmatch(text):
        year, month, day = found.groups()
    elif found := _NO_YEAR.fullmatch(text):
        year, month, day = None, *found.groups()
    elif (found := _YEAR_LAST.fullmatch(text)) and max(int(found[1]), int(found[3])) > 12:
        year, month, day = found[4], *sorted(found.group(1, 3), key=int)
    else:
        return text
    return "".join(n + mark for n, mark in zip((year, month, day), "年月日", strict=True) if n)


def _read_week(found: re.Match[str], today: date, earliest: date) -> Days | None:
    weekday = found["weekday"]
    if not weekday:
        start, count = 0, 7
    elif weekday in ("末", "六日"):
        start, count = 5, 2
    else:
        start, count = _WEEKDAYS[weekday], 1
    if found["step"]:
        return _days(today + timedelta(7 * _steps(found) + start - today.weekday()), count)
    last = earliest + timedelta((start + count - 1 - earliest.weekday()) % 7)
    return Days(last - timedelta(count - 1), last) if weekday else None


def _read_decade(found: re.Match[str], today: date) -> Days | None:
    this_century = today.year // 100 + 1
    near = {"上": this_century - 1, "本": this_century}
    century = near.get(found["century"][0]) or read_integer(found["century"])
    decade = read_integer(found["decade"])
    if not century or not 1 < century <= 100 or decade not in range(10, 100, 10):
        return None
    return _months(date(100 * (century - 1) + (decade or 0), 1, 1), 120)


def _read_year(name: str, today: date) -> int | None:
    if name in _NEAR_YEARS:
        return today.year + _NEAR_YEARS[name]
    if name.startswith("民国"):
        return (count := read_integer(name[2:])) and _REPUBLIC_YEAR_ZERO + count
    if len(name) == 2 and (digits := read_digits(name)) is not None:
        return next((y for n in _SHORT_YEARS if (y := today.year + n) % 100 == digits), None)
    return read_integer(name)


def _read_in_named_year(found: re.Match[str], today: date) -> Days | None:
    name, rest = found["year"], found["rest"]
    year = _read_year(name, today)
    if not year or not 1 <= year <= MAXYEAR:
        return None
    if not rest:
        could_be_a_length = len(name) == 2 and name.isascii() and name[0] != "0"  # 20年
        return None if found["lunar"] or could_be_a_length else _months(date(year, 1, 1), 12)
    if counted := _COUNTED_IN_YEAR.fullmatch(rest):
        return None if found["lunar"] else _read_counted(counted, year)
    if found["lunar"] and not is_lunar(_festival(rest) or rest):
        rest = "农历" + rest
    days = _read_in_year("年底" if rest in ("底", "末") else rest, year)
    if not days or days.first.year == year or found["lunar"]:
        return days
    # The lunar year ends in the next solar one, so there are two 除夕 that could be "this year's".
    earlier = _read_in_year(rest, year - 1)
    if name in _NEAR_YEARS:
        return earlier if name == "今" and earlier and earlier.first >= today else None
    if _festival(rest):
        return earlier if earlier and earlier.first.year == year else None
    return days


def _read_counted(found: re.Match[str], year: int) -> Days | None:
    """第三个月, 前十天, 最后两周. Weeks are ISO's."""
    unit, weeks = found["unit"] or "个月", date(year, 12, 28).isocalendar().week
    total = {"个月": 12, "周": weeks, "天": date(year, 12, 31).timetuple().tm_yday}[unit]
    count = read_integer(found["count"] or "6")
    if not count or count > total or (found["way"] == "第" and not found["unit"]):
        return None
    skip, count = {"第": (count - 1, 1), "前": (0, count)}.get(found["way"], (total - count, count))
    if unit == "个月":
        return _months(date(year, skip + 1, 1), count)
    if unit == "周":
        return _days(date.fromisocalendar(year, skip + 1, 1), 7 * count)
    return _days(date(year, 1, 1) + timedelta(skip), count)


def _festival(text: str) -> str | None:
    name = text.removeprefix("农历").removesuffix("当天").removesuffix("那天")
    return FESTIVALS.get(name) or FESTIVALS.get(name.removesuffix("节"))


def _read_in_year(text: str, year: int) -> Days | None:
    text = _festival(text) or text
    if is_lunar(text):
        day = lunar_day(text, year)
        return _days(day) if day else None
    if text in ("年底", "年末"):
        return _days(date(year, 12, 31))
    if text in _HALF_YEARS:
        return _months(date(year, _HALF_YEARS[text], 1), 6)
    if found := _QUARTER.fullmatch(text):
        quarter = read_integer(found["number"] or found["q"] or "")
        return _months(date(year, 3 * quarter - 2, 1), 3) if quarter else None
    if not (found := _MONTH.fullmatch(text)) or found["step"]:
        return None
    month = 1 if found["month"] == "元" else read_integer(found["month"])
    return _read_in_month(found["rest"], date(year, month, 1)) if month and month <= 12 else None


def _read_in_month(text: str, first: date) -> Days | None:
    last = last_of_month(first)
    if not text:
        return Days(first, last)
    if not (found := _IN_MONTH.fullmatch(text)):
        return None
    if found["end"]:
        return _days(last)
    if found["part"]:
        start, end = _PARTS_OF_MONTH[found["part"]]
        return Days(first.replace(day=start), first.replace(day=min(end, last.day)))
    if found["weekday"]:
        days = range(1 + (_WEEKDAYS[found["weekday"]] - first.weekday()) % 7, last.day + 1, 7)
        nth = read_integer(found["nth"]) if found["nth"] else len(days)
        day = days[nth - 1] if nth and nth <= len(days) else None
    else:
        day = read_integer(found["day"])
    return _days(first.replace(day=day)) if day and day <= last.day else None
