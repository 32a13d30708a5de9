"""Days of the Chinese calendar, from Borax, which covers the years 1900 to 2100."""

import re
from datetime import date, timedelta

from zici.values.resolve.numbers import NUMERAL, read_integer
from zici.values.resolve.words import SOLAR_TERMS

LUNAR_MARK = "[农阴旧]历的?"

_MONTH_NAMES = {"正": 1, "大年": 1, "冬": 11, "腊": 12}
_LUNAR_DAY = re.compile(
    f"(?P<mark>{LUNAR_MARK})?(?P<leap>闰)?(?:(?P<month>{NUMERAL}+|[正冬腊])月的?|(?P<new>大年))"
    f"(?P<early>初)?(?P<day>{NUMERAL}+)[日号]?"
)


def is_lunar(text: str) -> bool:
    """Whether only the Chinese calendar has such a day: 正月十五 and 八月初三, but not 五月二十."""
    if not (found := _LUNAR_DAY.fullmatch(text)):
        return text == "除夕" or text in SOLAR_TERMS
    return any(found.group("mark", "leap", "new", "early")) or found["month"] in _MONTH_NAMES


def lunar_day(text: str, year: int) -> date | None:
    """In the lunar year that starts in `year`, so the last months may fall in the next."""
    from borax.calendars.lunardate import LunarDate, TermUtils

    day: date | None = None
    try:
        if text in SOLAR_TERMS:
            day = TermUtils.nth_term_day(year, term_name=text)
        elif text == "除夕":
            day = LunarDate(year + 1, 1, 1).to_solar_date() - timedelta(1)
        elif found := _LUNAR_DAY.fullmatch(text):
            name = found["month"] or found["new"]
            month, number = _MONTH_NAMES.get(name) or read_integer(name), read_integer(found["day"])
            if month and number and not (found["early"] and number > 10):
                day = LunarDate(year, month, number, bool(found["leap"])).to_solar_date()
    except ValueError:  # no such day in that year, or a year outside the tables
        return None
    return day
