"""A number with a currency or a unit of measure."""

import re
from fractions import Fraction
from typing import NamedTuple

from zici.values.resolve.numbers import HALF, read_integer, read_number
from zici.values.resolve.words import UNITS, UNITS_IN_FRONT, any_of

_UNIT_FIRST = re.compile(f"({any_of(UNITS_IN_FRONT)})(.+)")
# The 千 of 一万两千米 belongs to the number, and the 两 of 一万两千 is no unit.
_UNIT_LAST = re.compile(
    f"(.*万.*千(?=[米克])|.+?)({any_of(UNITS)})(半|[0-9零一二三四五六七八九]*|(?<=斤).两)整?"
)
_YUAN = re.compile("(?:(.+)[块元圆])?(?:零?(.)[毛角])?(?:零?([^钱整正])分?)?[钱整正]?")
_YUAN_AND_FEN = re.compile("([0-9]+)[块元]([0-9]{2})")
_TAKES_TENTHS = ("m", "度", "斤")
_GENERAL_UNITS = {"°C": "度", "°F": "度"}
"""What may follow the number when the unit leads it: 摄氏十八度. For a currency it is 元."""


class Amount(NamedTuple):
    value: Fraction
    unit: str | None


def read_amount(text: str) -> Amount | None:
    """三块五, 两百美元, ¥20, 一斤半, 零下五度, or a number with no unit."""
    if (value := read_number(text)) is not None:
        return Amount(value, None)
    if (value := _read_yuan(text)) is not None:
        return Amount(value, "CNY")
    if found := _UNIT_FIRST.fullmatch(text):
        unit, amount = UNITS_IN_FRONT[found[1]], read_amount(found[2])
        fits = amount and amount.unit in (None, unit, _GENERAL_UNITS.get(unit, "CNY"))
        return Amount(amount.value, unit) if amount and fits else None
    if not (found := _UNIT_LAST.fullmatch(text)) or (value := read_number(found[1])) is None:
        return None
    unit, tail = UNITS[found[2]], found[3]
    if unit == "斤":
        tail = tail.removesuffix("两") if len(tail) == 2 and tail != "两两" else tail
    if not tail:
        return Amount(value, unit)
    if value.denominator != 1:
        return None
    if tail == "半":
        part = HALF
    elif unit in _TAKES_TENTHS and (decimals := read_number(f"0.{tail}")):  # 一米七五
        part = decimals
    else:
        return None
    return Amount(value - part if value < 0 else value + part, unit)


def _read_yuan(text: str) -> Fraction | None:
    """Yuan, jiao and fen, of which the last may go unnamed: 三块五毛二, 三块五, 五毛."""
    if found := _YUAN_AND_FEN.fullmatch(text):  # 9块99
        return Fraction(f"{found[1]}.{found[2]}")
    found = _YUAN.fullmatch(text)
    if not found or not (found[1] or found[2] or text.endswith("分钱")):
        return None
    yuan, jiao, fen = (0 if part is None else read_integer(part) for part in found.groups())
    if yuan is None or jiao is None or fen is None or max(jiao, fen) > 9:
        return None
    if found[3] and not found[2] and "分" not in text and text[found.start(3) - 1] != "零":
        jiao, fen = fen, 0
    return yuan + Fraction(jiao, 10) + Fraction(fen, 100)
