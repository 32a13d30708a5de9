"""A number with a currency or a unit of measure."""

import re
from fractions import Fraction
from typing import NamedTuple

from zici.values.resolve.numbers import HALF, read_integer, read_number

_SPELLINGS = {
    "CNY": "元 圆 块 块钱 人民币 元人民币 块人民币 rmb cny ¥",
    "USD": "美元 美金 usd",
    "EUR": "欧元 eur €",
    "GBP": "英镑 gbp £",
    "JPY": "日元 jpy",
    "KRW": "韩元 krw",
    "HKD": "港元 港币 hkd",
    "TWD": "台币 新台币 twd",
    "$": "$",  # many countries' dollars
    "km": "公里 千米 km",
    "m": "米 m",
    "cm": "厘米 公分 cm",
    "mm": "毫米 mm",
    "m²": "平方米 平米 m2",
    "t": "吨",
    "kg": "公斤 千克 kg",
    "g": "克 g",
    "mg": "毫克 mg",
    "L": "升 公升 l",
    "mL": "毫升 ml",
    "°C": "摄氏度 ℃ °c",
    "°F": "华氏度 ℉ °f",
    "度": "度 °",  # of temperature, angle or electricity
    "斤": "斤",
    "两": "两",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_UNIT_WORDS = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))

_SIGN_FIRST = re.compile("(人民币|rmb|[¥€£$])(.+?)")
# The 千 of 一万两千米 belongs to the number, and the 两 of 一万两千 is no unit.
_UNIT_LAST = re.compile(f"(.*万.*千(?=[米克])|.+?)({_UNIT_WORDS})(半|[1-9一二三四五六七八九]*)")
_YUAN = re.compile("(?:(.+)[块元圆])?(?:零?(.)[毛角])?(?:零?([^钱整])分?)?[钱整]?")
_TAKES_TENTHS = ("m", "度", "斤")


class Amount(NamedTuple):
    value: Fraction
    unit: str | None


def read_amount(text: str) -> Amount | None:
    """三块五, 两百美元, ¥20, 一斤半, 零下五度, or a number with no unit."""
    if (value := read_number(text)) is not None:
        return Amount(value, None)
    if (value := _read_yuan(text)) is not None:
        return Amount(value, "CNY")
    if found := _SIGN_FIRST.fullmatch(text):
        unit = _UNITS[found[1]]
        value = read_number(found[2].removesuffix("元") if unit == "CNY" else found[2])
        return None if value is None else Amount(value, unit)
    if not (found := _UNIT_LAST.fullmatch(text)) or (value := read_number(found[1])) is None:
        return None
    unit, tail = _UNITS[found[2]], found[3]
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
    found = _YUAN.fullmatch(text)
    if not found or not (found[1] or found[2] or text.endswith("分钱")):
        return None
    yuan, jiao, fen = (0 if part is None else read_integer(part) for part in found.groups())
    if yuan is None or jiao is None or fen is None or max(jiao, fen) > 9:
        return None
    if found[3] and not found[2] and "分" not in text and text[found.start(3) - 1] != "零":
        jiao, fen = fen, 0
    return yuan + Fraction(jiao, 10) + Fraction(fen, 100)
