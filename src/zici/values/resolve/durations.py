"""Lengths of time."""

import calendar
import re
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from zici.values.resolve.numbers import HALF, NUMERAL, read_integer, read_unsigned

_DAY = 86_400
_MONTHS = {"年": 12, "季度": 3, "月": 1}
_SECONDS = {
    word: seconds
    for words, seconds in {
        "星期 礼拜 周": 7 * _DAY,
        "天 日 晚上 晚 夜": _DAY,
        "小时 钟头 钟 时 hours hour hrs hr h": 3600,
        "刻钟 刻": 900,
        "分钟 分 mins min": 60,
        "秒钟 秒 s": 1,
    }.items()
    for word in words.split()
}
_DAYS_IN_HALF_A_MONTH = 15
_NEEDS_COUNTER = ("月", "钟")  # 三月 is March
_PART = re.compile(
    f"(?P<count>.+?)(?P<counter>个半?)?(?P<unit>{'|'.join([*_MONTHS, *_SECONDS])})"
    "(?:(?P<half>半钟?$)|[零又])?"
)
_OFFSET = re.compile("再?过(?P<wait>.+?)[之以]?后?|(?P<length>.+?)[之以]?(?P<way>[前后])")
_UNNAMED_LAST = re.compile(f".*(时|分钟?)(?:[零0]{NUMERAL}|[二三四五]?十{NUMERAL}?|[1-5][0-9])")
_DAY_OF_MONTH = re.compile(f"({NUMERAL}+)日")


@dataclass(frozen=True, slots=True)
class Duration:
    """Kept in three parts, since a month has no fixed length, nor a day when the clocks change."""

    months: int
    days: int
    seconds: Fraction

    @property
    def total_seconds(self) -> Fraction | None:
        return None if self.months else self.days * _DAY + self.seconds

    @property
    def iso(self) -> str:
        years, months = divmod(self.months, 12)
        hours, minutes = divmod(self.seconds // 60, 60)
        seconds = self.seconds % 60
        days = _designated(Y=years, M=months, D=self.days)
        clock = _designated(H=hours, M=minutes, S=Decimal(seconds.numerator) / seconds.denominator)
        return f"P{days}T{clock or '0S'}" if clock or not days else f"P{days}"

    def __neg__(self) -> "Duration":
        return Duration(-self.months, -self.days, -self.seconds)

    def after_day(self, day: date) -> date:
        """Whole months and days only. A month after 31 January is the last day of February."""
        first = first_of_month(day, self.months)
        same_day = first.replace(day=min(day.day, last_of_month(first).day))
        return same_day + timedelta(self.days)

    def after_moment(self, moment: datetime) -> datetime:
        """Days keep the time on the clock; hours are hours that really pass."""
        start = datetime.combine(self.after_day(moment.date()), moment.timetz())
        end = start.astimezone(UTC) + timedelta(seconds=float(self.seconds))
        return end.astimezone(moment.tzinfo)


def _designated(**counts: int | Decimal) -> str:
    return "".join(f"{Decimal(count):f}{letter}" for letter, count in counts.items() if count)


def first_of_month(day: date, months_later: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    if not MINYEAR <= year <= MAXYEAR:
        raise OverflowError("date value out of range")
    return date(year, month + 1, 1)


def last_of_month(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def read_duration(text: str) -> Duration | None:
    """Counts of ever smaller units: 一个半小时, 1小时20分钟, 一分半, 一个月零两天."""
    if text == "个半钟":
        text = "一" + text
    if found := _UNNAMED_LAST.fullmatch(text):  # 一小时二十
        text += "分" if found[1] == "时" else "秒"
    months = long_seconds = seconds = Fraction(0)
    position, previous_size = 0, None
    while position < len(text):
        part = _PART.match(text, position)
        if not part or (count := _read_count(part)) is None:
            return None
        unit = part["unit"]
        size = _MONTHS.get(unit, 0), _SECONDS.get(unit, 0)
        # With nothing before it, 八时 is a time of day.
        if size >= previous_size if previous_size else unit == "时":
            return None
        months += count * size[0]
        if size[1] >= _DAY:
            long_seconds += count * size[1]
        else:
            seconds += count * size[1]
        position, previous_size = part.end(), size
    if not text or text.endswith(("零", "又")) or months % 1 not in (0, HALF):
        return None
    long_seconds += _DAYS_IN_HALF_A_MONTH * _DAY * bool(months % 1)
    days, spare_seconds = divmod(long_seconds, _DAY)
    return Duration(int(months), days, seconds + spare_seconds)


def _read_count(part: re.Match[str]) -> Fraction | None:
    said, unit = part["count"], part["unit"]
    if unit in _NEEDS_COUNTER and not part["counter"]:
        return None
    if "点" in said and (unit in ("分", "刻") or (unit == "分钟" and said[-2] != "点")):
        return None  # 十点五分 is a time of day
    count = HALF if said == "半" else read_unsigned(said)
    if count is None or (unit == "年" and (count >= 1000 or (count >= 1 and said[0] in "0零"))):
        return None  # 2027年 and 08年 are years
    halves = (part["counter"] == "个半") + bool(part["half"])
    if not halves:
        return count
    return count + HALF if halves == 1 and count.denominator == 1 else None


def read_offset(text: str) -> Duration | None:
    """A distance from now, negative for the past: 三天后, 半小时前, 过十分钟."""
    found = _OFFSET.fullmatch(text)
    if not found or not (length := read_duration(found["wait"] or found["length"])):
        return None
    if day := _DAY_OF_MONTH.fullmatch(found["length"] or ""):
        # 15日前 is as likely "before the 15th". Only a few days ahead is surely a length.
        count = read_integer(day[1]) or 0
        if count <= 31 and (found["way"] == "前" or count > 10):
            return None
    return -length if found["way"] == "前" else length
