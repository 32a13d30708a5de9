"""Numbers in Chinese, in digits or in both, read exactly."""

import re
from fractions import Fraction

from zici.values.resolve import words

DIGIT = "[0-9零〇一幺二三四五六七八九]"
NUMERAL = "[0-9零〇一幺二两三四五六七八九十百千万廿卅]"
"""Character classes for patterns that then hand what they match to a reader here."""

HALF = Fraction(1, 2)

_TO_ASCII = str.maketrans("零〇一幺二三四五六七八九点", "001123456789.")
_VARIANTS = str.maketrans(
    dict(zip("壹贰叁参肆伍陆柒捌玖拾佰仟俩仨", "一二三三四五六七八九十百千两三", strict=True))
    | {"廿": "二十", "卅": "三十"}
)
_SCALES = {"兆": 10**12, "亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_MULTIPLES = {"k": 1000, "w": 10**4, "打": 12}
_COUNTERS = tuple(words.COUNTERS.replace("双", ""))  # 两双 is two or four

_SIGN = re.compile(r"(?:(负|零下|-|−)|正|\+)?(.*)")
_DIGITS = re.compile(f"{DIGIT}+")
_ONE_DIGIT = re.compile("[1-9一二三四五六七八九]")
_ROUGH_PAIR = re.compile("[一二三四五六七八九]{2}")
_GROUPED = re.compile("[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_DECIMAL = re.compile(f"([^点.]+)[点.]({DIGIT}+)")
_SCIENTIFIC = re.compile(r"[0-9]+(?:\.[0-9]+)?e[-+]?[0-9]{1,2}|\.[0-9]+")
_FRACTION = re.compile(
    "(?:(?P<whole>.+?)[又 ])?(?:(?P<below>.+)分之(?P<above>.+)|(?P<top>.+)/(?P<bottom>.+))"
)
_AND_A_HALF = re.compile(f"(.+)[{words.COUNTERS}]半")
_TENTHS = re.compile("(?P<count>.+?)(?:(?P<off>折)|成(?P<rest>.)?)")


def read_number(text: str) -> Fraction | None:
    """A signed number or fraction, with or without a counter: 负三, 三分之一, 两位."""
    if not (signed := _SIGN.fullmatch(text)):
        return None
    minus, text = signed[1], re.sub("(?<=个)人$", "", signed[2])
    if text.endswith(_COUNTERS):
        text = text[:-1]
    if text in ("半", "一半"):
        number: Fraction | None = HALF
    elif found := _FRACTION.fullmatch(text):
        number = _read_fraction(found)
    elif found := _AND_A_HALF.fullmatch(text):
        whole = read_integer(found[1])
        number = whole + HALF if whole else None
    elif multiple := _MULTIPLES.get(text[-1:]):
        count = HALF if text == "半打" else read_unsigned(text[:-1])
        number = count and count * multiple
    else:
        number = Fraction(text) if _SCIENTIFIC.fullmatch(text) else read_unsigned(text)
    return -number if minus and number else number


def _read_fraction(found: re.Match[str]) -> Fraction | None:
    above, below = found["above"] or found["top"], found["below"] or found["bottom"]
    whole = read_integer(found["whole"] or "0")
    numerator = Fraction(100) if above == below == "百" else read_number(above)
    denominator = _SCALES.get(below) or read_integer(below)
    if whole is None or numerator is None or not denominator or above.endswith(("半", *_COUNTERS)):
        return None
    return None if "/" in above or "分之" in above else whole + numerator / denominator


def read_digits(text: str) -> int | None:
    """Digit by digit, as years and discounts are said: 二六, 八五."""
    return int(text.translate(_TO_ASCII)) if _DIGITS.fullmatch(text) else None


def read_unsigned(text: str) -> Fraction | None:
    """A whole or decimal number: 两百五, 3万5, 一点五万, 二零二七, 1,000, 一个亿."""
    text = text.translate(_VARIANTS).replace("万万", "亿").replace("个亿", "亿")
    if text == "两":
        return Fraction(2)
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
            # Alone, 兆 is a million on the mainland and a million million in Taiwan.
            return None if mark == "兆" and "亿" not in tail else _scaled(head, scale, tail)
    return None


def _scaled(head: str, scale: int, tail: str) -> Fraction | None:
    """The value of a number split at its largest scale word, such as 三 | 百 | 零五."""
    count = Fraction(1) if scale == 10 and not head else read_unsigned(head)
    # Only 万 and 亿 take a count over nine: 二十五万, 三万亿, and in digits 25000万.
    too_many = 10 if scale < 10**4 else 10**8 if head.isascii() else scale
    if not count or count >= too_many:
        return None
    if count.denominator != 1 and (tail or scale < 1000):
        return None
    if not tail:
        return count * scale
    if _ONE_DIGIT.fullmatch(tail):  # 两百五 leaves out its last scale word
        return count * scale + int(tail.translate(_TO_ASCII)) * scale // 10
    if scale == 10 or tail == "两":
        return None
    if scale == 10**8 and "万" not in tail and not tail.startswith("零"):
        if tail[1:] != "千":
            return None
        tail += "万"  # as 一亿五千 leaves out its 万
    rest = read_unsigned(tail.removeprefix("零"))
    return count * scale + rest if rest and rest < scale else None


def read_integer(text: str) -> int | None:
    """A whole number with no sign."""
    number = read_unsigned(text)
    return number.numerator if number is not None and number.denominator == 1 else None


def read_ordinal(text: str) -> int | None:
    """A position from 1, or counted back from -1: 第三首, 倒数第二个, 最后一个."""
    if text.endswith(tuple(words.COUNTERS)):
        text = text[:-1]
    if text in ("最后", "最后一"):
        return -1
    position = read_integer(text.removeprefix("倒数").removeprefix("第"))
    if not position:
        return None
    return -position if text.startswith("倒数") else position


def read_percentage(text: str) -> Fraction | None:
    """How many in a hundred: 百分之五十, 50%, 五成, 五折, 一半 and a bare 五十 are all 50."""
    if text == "百分百":
        return Fraction(100)
    if text in ("一半", "对折", "半折"):
        return Fraction(50)
    if found := _TENTHS.fullmatch(text):
        return _read_tenths(found)
    number = text.removesuffix("%").removesuffix("‰").removesuffix("个百分点")
    if number.endswith(("半", "打", *_COUNTERS)) or (value := read_number(number)) is None:
        return None
    if "分之" in text or "/" in text:
        return value * 100 if number == text else None
    return value / 10 if text.endswith("‰") else value


def _read_tenths(found: re.Match[str]) -> Fraction | None:
    """七成五 and 七五折 are both 75: a discount names the share that is left to pay."""
    text, rest = found["count"].translate(_VARIANTS), found["rest"]
    if found["off"] and len(text) == 2 and (digits := read_digits(text)):
        return Fraction(digits) if digits > 10 else None
    count = HALF if text == "半" else read_unsigned(text)
    units = 0 if not rest else 5 if rest == "半" else read_integer(rest)
    if count is None or units is None or units > 9 or (rest and count.denominator != 1):
        return None
    return count * 10 + units if count * 10 + units <= 100 else None
