"""Where numbers, dates and times start and end in a sentence."""

import re
from collections.abc import Iterable

from zici.data.utterance import SlotType
from zici.values.resolve import words
from zici.values.resolve.shapes import BEFORE_OR_AFTER, TO, shape
from zici.values.resolve.words import NUMERALS

Span = tuple[int, int]

OF_TIME = ("date", "time", "duration")
HIDDEN = "\0"
"""Stands in for a character that is part of no expression."""

_NOT_ONE_OCLOCK = f"一点(?![{NUMERALS}半钟整])"
_BANKERS = "壹贰叁参肆伍陆柒捌玖拾佰仟万亿元圆角"
# Words that only look like numbers. After a numeral, their first character may well be one.
_WORDS = re.compile(
    f"(?=[一二三四五七八九十百千万零陆拾伍参肆几])(?<![{NUMERALS}])(?:"
    + "|".join(
        [
            f"(?<![周期拜初第])一(?:下(?!午[{NUMERALS}]|个[月星礼周])|点(?=[点儿也都]))",
            "(?<![周期拜初第])一(?=[起样直定些切般共旦边会同律致]|次性|卡通)|(?<=[统唯专逐])一",
            # 亮一点 and 晚一点, but not 定在一点 or 今晚一点.
            f"(?<=[一-鿿])(?<![午晨上里夜天日号末间晚早到至在从于是为成个的定设我约点负下之钟铃醒叫改订概第])"
            f"{_NOT_ONE_OCLOCK}|(?<=[早晚])(?<![今明昨傍夜].){_NOT_ONE_OCLOCK}",
            f"(?<![点时过差])十分(?=[一-鿿])(?![{NUMERALS}钟之半后前以内左的吧])",
            "万一|千万|百(?=[度货科姓事])|几(?=乎)|三(?=明治|文鱼|亚(?![马洲运])|门峡)"
            "|四(?=川(?!菜))",
            "(?<![周期拜点块度之])(?:三(?=星(?!期)|国演义)|四(?=季(?!度))|五(?=花肉|粮液|金店)"
            "|七(?=里香)|八(?=宝|达岭|卦)|九(?=寨|江|龙)|十(?=堰)|二(?=维码|手|锅头)"
            "|零(?=[食钱售]))",
            f"(?<![点之])[陆拾伍参肆](?![{_BANKERS}点])",
        ]
    )
    + ")|(?<![十百千万零])几(?=[月号点])"
)

_JOINT = re.compile(TO)
_OPEN_END = re.compile(f"{BEFORE_OR_AFTER}|左右|之间")
# 去年的今天, 明年今天, 八点提前十分钟.
_LINK = re.compile("的|(?<=[年月周期拜])|提(?=前)|(?=之?[前后][^天])")
_LAST_WEEKDAY = re.compile(f"{TO}[一二三四五六日](?![{NUMERALS}{words.COUNTERS}点月])")
_HAS_CLOCK = re.compile("[点:m]|(?<!小)时")


def find_expressions(
    plain_text: str, slot_types: Iterable[SlotType]
) -> list[tuple[int, int, SlotType]]:
    """The whole expressions of each type, in order. Those of different types may overlap.

    `plain_text` is simplified, half-width and lower case. A number is left out where it is part
    of a date, time or duration that was also asked for.
    """
    text = hide_words(plain_text)
    found = [(*span, kind) for kind in set(slot_types) for span in find_spans(text, kind)]
    if len(found) < 2:
        return found
    found.sort(key=lambda expression: (expression[0], -expression[1], expression[2]))
    whole, around = [], (0, 0)
    for start, end, kind in found:
        if kind in OF_TIME:
            around = (start, end) if end > around[1] else around
        elif end <= around[1] and (start, end) != around:  # the 三 of 下午三点
            continue
        whole.append((start, end, kind))
    return whole


def hide_words(plain_text: str) -> str:
    """Blanks the numerals of words such as 一下 and 三明治. Offsets stay put."""
    return _WORDS.sub(lambda found: HIDDEN * len(found[0]), plain_text)


def find_spans(text: str, slot_type: SlotType) -> list[Span]:
    """The expressions of one type, in a text whose words are hidden."""
    spans: list[Span] = []
    for found in shape(slot_type).finditer(text):
        start, end = found.span()
        end -= text[end - 1] == " "
        if slot_type in ("date", "time"):
            if spans and _are_one(text, spans[-1], (start, end)):
                start = spans.pop()[0]
            if text[end - 1] in "一二三四五六" and (last := _LAST_WEEKDAY.match(text, end)):
                end = last.end()
            if open_end := _OPEN_END.match(text, end):
                end = open_end.end()
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
    return spans


def _are_one(text: str, first: Span, last: Span) -> bool:
    """Whether the two are a range, or one is counted from the other."""
    if (link := _LINK.match(text, first[1])) and link.end() == last[0]:
        return True
    if not _JOINT.fullmatch(text, first[1], last[0]):
        return False
    # In 三点到5号, 到 is "arrive".
    return bool(_HAS_CLOCK.search(text, *last)) or not _HAS_CLOCK.search(
        text, max(first[0], first[1] - 8), first[1]
    )
