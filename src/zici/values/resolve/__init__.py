"""Slot text to a value that a program can use. docs/resolved-values.md states the rules."""

import re
from datetime import datetime
from fractions import Fraction
from typing import Any, assert_never, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from zici.data.utterance import SlotType
from zici.errors import InputError, SettingError, expect
from zici.text.script import current_script
from zici.values.resolve.amounts import read_amount
from zici.values.resolve.dates import read_days
from zici.values.resolve.durations import read_duration
from zici.values.resolve.numbers import read_number, read_ordinal, read_percentage
from zici.values.resolve.times import read_moments

MAX_LENGTH = 64
"""Longer than any real value. It bounds what the patterns' backtracking can cost."""

Resolved = int | float | str | dict[str, Any]

# A space between digits means something, as in `2027-01-05 15:30`; no other space does.
_LOOSE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_INNER_UNIT = re.compile("[度块元斤米][^钱整]")


def resolve(
    slot_type: SlotType,
    text: str,
    reference_time: datetime | None = None,
    timezone: str = "Asia/Shanghai",
) -> Resolved | None:
    """What a slot of that type and text would have as `resolved`, or None. Needs no model.

    `reference_time` is when the text was said, by default now. With no zone it is in `timezone`.
    """
    if slot_type not in get_args(SlotType):
        raise SettingError(
            f"unknown slot type {slot_type!r}; use one of {', '.join(get_args(SlotType))}"
        )
    expect(text, str, "a text must be a string")
    expect(reference_time, datetime | None, "reference_time must be a datetime")
    now = local_time(reference_time, timezone)
    return resolve_plain(slot_type, text[: MAX_LENGTH + 1].translate(current_script().folding), now)


def local_time(moment: datetime | None, timezone: str) -> datetime:
    """The moment, or now, on that zone's clocks."""
    try:
        zone = ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        raise SettingError(
            f"unknown time zone {timezone!r}; use a name such as Asia/Shanghai"
        ) from None
    moment = moment or datetime.now(zone)
    try:
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except OverflowError:
        raise InputError(f"the reference time {moment} is out of range in {timezone}") from None


def resolve_plain(slot_type: SlotType, text: str, reference: datetime) -> Resolved | None:
    """The JSON-ready value of the whole text, or None if it has no single one.

    `text` is simplified, half-width and lower case. `reference` is "now" in the model's zone.
    """
    if len(text) > MAX_LENGTH:
        return None
    text = _LOOSE_SPACE.sub("", " ".join(text.split())).removesuffix("的")
    try:
        return _resolve(slot_type, text, reference)
    except OverflowError:  # a day before the year 1 or after 9999
        return None


def _resolve(slot_type: SlotType, text: str, reference: datetime) -> Resolved | None:
    match slot_type:
        case "number":
            return _plain(_read_count(text))
        case "ordinal":
            return read_ordinal(text)
        case "percentage":
            return _plain(read_percentage(text))
        case "amount":
            amount = read_amount(text)
            return amount and {"value": _plain(amount.value), "unit": amount.unit}
        case "duration":
            if not (duration := read_duration(text)):
                return None
            return {"iso": duration.iso, "seconds": _plain(duration.total_seconds)}
        case "date":
            days = read_days(text, reference.date())
            return days and "/".join(day.isoformat() for day in sorted(set(days)))
        case "time":
            if not (moments := read_moments(text, reference)):
                return None
            return "/".join(moment.isoformat("T", "seconds") for moment in moments)
        case _:
            assert_never(slot_type)


def _read_count(text: str) -> Fraction | None:
    """A number, which a unit may interrupt: 三十六度五, 两斤半."""
    if (number := read_number(text)) is not None or not _INNER_UNIT.search(text):
        return number
    amount = read_amount(text)
    return amount.value if amount else None


def _plain(number: Fraction | None) -> int | float | None:
    if number is None:
        return None
    return number.numerator if number.denominator == 1 else float(number)
