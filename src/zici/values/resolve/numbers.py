"""Numbers in Chinese, in digits or in both, read exactly."""

import re
from fractions import Fraction

DIGIT = "[0-9零〇一幺二三四五六七八九]"
NUMERAL = "[0-9零〇一幺二两三四五六七八九十百千万]"
"""Character classes for patterns that then hand what they match to a reader here."""

HALF = Fraction(1, 2)

_TO_ASCII = str.maketrans("零〇一幺二三四五六七八九点", "001123456789.")
_BANKERS = str.maketrans("壹贰叁肆伍陆柒捌玖拾佰仟", "一二三四五六七八九十百千")
_SCALES = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_COLLOQUIAL = {"两": 2, "俩": 2, "仨": 3}
_COUNTERS = "个位名人次遍张份件只条本杯瓶间首集章页层楼号档台"

_SIGN = re.compile(r"(?:(负|零下|-|−)|正|\+)?(.*)")
_DIGITS = re.compile(f"{DIGIT}+")
_ONE_DIGIT = re.compile("[1-9一二三四五六七八九]")
_ROUGH_PAIR = re.compile("[一二三四五六七八九]{2}")
_GROUPED = re.compile("[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_DECIMAL = re.compile(f"([^点.]+)[点.]({DIGIT}+)")


def read_number(text: str) -> Fraction | None:
    """A signed number or fraction, with or without a counter: 负三, 三分之一, 两位."""
    if not (signed := _SIGN.fullmatch(text)):
        return None
    minus, text = signed.groups()
    if text.endswith(tuple(_COUNTERS)):
        text = text[:-1]
    if text in ("半", "一半"):
        number: Fraction | None = HALF
    elif "分之" in text:
        below, _, above = text.partition("分之")
        denominator, numerator = _SCALES.get(below) or read_integer(below), read_unsigned(above)
        number = numerator / denominator if denominator and numerator is not None else None
    else:
        number = read_unsigned(text)
    return -number if minus and number else number


def read_unsigned(text: str) -> Fraction | None:
    """A whole or decimal number: 两百五, 3万5, 一点五万, 二零二七, 1,000."""
    text = text.translate(_BANKERS)
    if text in _COLLOQUIAL:
        return Fraction(_COLLOQUIAL[text])
    if _DIGITS.fullmatch(text):
        # 三四 is "three or four", not 34.
        return None if _ROUGH_PAIR.fullmatch(text) else Fraction(text.translate(_TO_ASCII))
    if _GROUPED.fullmatch(text):
        return Fraction(text.replace(",", ""))
    if decimal := _DECIMAL.fullmatch(text):
        whole = read_unsigned(decimal[1])
        return None if whole is None else whole + Fraction("." + decimal[2].translate(_TO_ASCII))
    for mark, scale in _SCALES.items():
        head, found, tail = text.rpartition(mark)
        if found:
            return _scaled(head, scale, tail)
    return None


def _scaled(head: str, scale: int, tail: str) -> Fraction | None:
    """The value of a number split at its largest scale word, such as 三 | 百 | 零五."""
    count = Fraction(1) if scale == 10 and not head else read_unsigned(head)
    # Only 万 and 亿 take a count over nine: 二十五万, 三万亿.
    if not count or count >= (10 if scale < 10**4 else scale):
        return None
    if count.denominator != 1 and (tail or scale < 1000):
        return None
    if not tail:
        return count * scale
    if _ONE_DIGIT.fullmatch(tail):  # 两百五 leaves out its last scale word
        return count * scale + int(tail.translate(_TO_ASCII)) * scale // 10
    if scale == 10 or tail in _COLLOQUIAL:
        return None
    rest = read_unsigned(tail.removeprefix("零"))
    return count * scale + rest if rest and rest < scale else None


def read_integer(text: str) -> int | None:
    """A whole number with no sign."""
    number = read_unsigned(text)
    return number.numerator if number is not None and number.denominator == 1 else None


def read_ordinal(text: str) -> int | None:
    """A position from 1, or counted back from -1: 第三首, 倒数第二个, 最后一个."""
    if text.endswith(tuple(_COUNTERS)):
        text = text[:-1]
    if text in ("最后", "最后一"):
        return -1
    position = read_integer(text.removeprefix("倒数").removeprefix("第"))
    if not position:
        return None
    return -position if text.startswith("倒数") else position


def read_percentage(text: str) -> Fraction | None:
    """How many in a hundred: 百分之五十, 50%, 五成, 一半 and a bare 五十 are all 50."""
    if text in ("百分百", "百分之百"):
        return Fraction(100)
    if "分之" in text or text == "一半":
        share = read_number(text)
        return None if share is None else share * 100
    tenths, found, tail = text.partition("成")
    if found:
        count = read_integer(tenths)
        rest = 0 if not tail else 5 if tail == "半" else read_integer(tail)
        if count is None or rest is None or count > 10 or rest > 9:
            return None
        return Fraction(count * 10 + rest)
    number = text.removesuffix("%")
    return None if number.endswith(("半", *_COUNTERS)) else read_number(number)
