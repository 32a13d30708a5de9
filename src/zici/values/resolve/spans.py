"""Where numbers, dates and times start and end in a sentence.

These patterns know the shape of an expression and nothing of its value. They take in more than
the readers do: 二十三四 and 每天八点 are whole expressions, though neither has a single value.
"""

import re
from collections.abc import Iterable
from functools import cache

from zici.data.utterance import SlotType
from zici.values.resolve import words
from zici.values.resolve.words import NUMERALS, any_of

Span = tuple[int, int]

OF_TIME = ("date", "time", "duration")
HIDDEN = "\0"
"""Stands in for a character that is part of no expression."""

_N = f"[{NUMERALS}]"
# Every repeat that can fail is bounded, which keeps a search linear.
_INT = f" ?{_N}{{1,24}}+ ?"
_RUN = f"{_N}{{1,24}}+"
_REAL = f"{_RUN}(?:[.点]{_RUN})?+ ?"
_TO = f" ?{words.JOINT} ?"
_GAP = "(?:的|, ?| )?"

_NOT_ONE_OCLOCK = f"一点(?![{NUMERALS}半钟整])"
_BANKERS = "壹贰叁参肆伍陆柒捌玖拾佰仟万亿元圆角"
# Words that only look like numbers. After a numeral, their first character may well be one.
_WORDS = re.compile(
    f"(?=[一二三四五七八九十百千万零陆拾伍参肆几])(?<![{NUMERALS}])(?:"
    + "|".join(
        [
            f"(?<![周期拜初第])一(?:下(?!午{_N}|个[月星礼周])|点(?=[点儿也都]))",
            "(?<![周期拜初第])一(?=[起样直定些切般共旦边会同律致]|次性|卡通)|(?<=[统唯专逐])一",
            # 亮一点 and 晚一点, but not 定在一点 or 今晚一点.
            f"(?<=[一-鿿])(?<![午晨上里夜天日号末间晚早到至在从于是为成个的定设我约点负下之钟铃醒叫改订概第])"
            f"{_NOT_ONE_OCLOCK}|(?<=[早晚])(?<![今明昨傍夜].){_NOT_ONE_OCLOCK}",
            f"(?<![点时过差])十分(?=[一-鿿])(?![{NUMERALS}钟之半后前以内左的吧])",
            "万一|千万|百(?=[度货科姓事])|几(?=乎)|三(?=明治|文鱼|亚(?![马洲运])|门峡)|四(?=川(?!菜))",
            "(?<![周期拜点块度之])(?:三(?=星(?!期)|国演义)|四(?=季(?!度))|五(?=花肉|粮液|金店)"
            "|七(?=里香)|八(?=宝|达岭|卦)|九(?=寨|江|龙)|十(?=堰)|二(?=维码|手|锅头)|零(?=食|钱|售))",
            f"(?<![点之])[陆拾伍参肆](?![{_BANKERS}点])",
        ]
    )
    + ")"
)

_DAYS = "天(?![气津])"
_ROUGH = "(?:多(?![少云久大长远谢])|左右|上下(?![午班])|出头|[之以][上下])"
_BEFORE_OR_AFTER = (
    f"(?:[之以][前后]|前后|前(?![台往面门进去来厅方端]|{_DAYS})|后(?![台面门厨勤排备]|{_DAYS}))"
)
_BOUND = "(?:不到|不足|不超过|超过)?"

_SIGN = "(?:负|零下|(?<![0-9a-z])[-−](?=[0-9]))?"
_PLAIN = (
    f"{_N}++(?:(?:[.点/]|(?<=[0-9])e[-+]?(?=[0-9])|,(?=[0-9]{{3}}(?![0-9]))|分之|又|[多个](?=[万亿])"
    f"|(?<=[0-9]) (?=[万亿])){_N}++)*+(?:(?<=[0-9])[kw](?![a-z]))?"
)
_SOME = f"{_PLAIN}(?:{_TO}{_PLAIN})?(?:[多余](?![少云])|来(?=[个块度斤]))?"
_TAIL = f"(?:半(?![小个天价])|{_N}{{1,2}}+(?![{NUMERALS}{words.COUNTERS}点月日天周年分秒小折:]))"
_CHANGE = f"(?:{_RUN}[毛角](?:{_RUN}分?)?|{_RUN}分(?!钟))"
_UNIT = any_of(words.UNITS) + "(?![a-z])"
_SHARE = f"[百千万]分之{_SIGN}(?:{_SOME})?|百分百"

_DOZEN = "打(?![开扫印电车折包给])"
_NUMBER = (
    f"(?!百分[之百点]){_BOUND}{_SIGN}(?:(?<![0-9a-z.])[.])?{_SOME}(?:[度块米斤]{_TAIL}|[块元]{_CHANGE}"
    f"|[{words.COUNTERS}](?:半(?![小个])|左右)|{_DOZEN}|{_ROUGH})?"
    f"|半{_DOZEN}|一?半(?![{NUMERALS}小夜天年])"
)
_ORDINAL = f"(?:倒数第?|第) ?{_SOME} ?[{words.COUNTERS}]?|最后一[{words.COUNTERS}]?|{_SOME}"
_PERCENTAGE = (
    f"{_BOUND}(?:负?(?:{_SHARE})|一半|[对半]折|半成|{_SIGN}{_SOME}"
    f"(?: ?[%‰](?:{_TO}{_PLAIN}%)?|个?百分点|成(?:半|{_RUN})?|折)?){_ROUGH}?"
)
_AMOUNT = (
    f"(?!百分[之百]){_BOUND}(?:{any_of(words.UNITS_IN_FRONT)} ?)?{_SIGN}(?:{_SOME}|半(?={_UNIT}))"
    f"(?: ?{_UNIT}(?:(?<=[块元圆])(?:{_CHANGE}|{_TAIL})|(?<=[度米斤里吨升])(?:{_RUN}(?<=两)|{_TAIL}))?"
    f"|[毛角](?:{_RUN}分?)?|分(?=钱))?(?:钱|(?<=[元圆角])整)?{_ROUGH}?"
)

_LENGTH_UNIT = (
    "(?:个?半?多?(?:小时|钟头|星期|礼拜|季度)|个半?多?(?:月|钟)|刻钟?|分(?!之[^前后内])钟?|秒钟?|毫秒"
    f"|{_DAYS}|[日周年]|晚(?![上餐饭])|夜(?![里间宵])|个晚上|(?:hours?|hrs?|h|mins?|s)(?![a-z]))"
)
_LENGTH = (
    f"(?:{_RUN}{_TO})?(?:(?:{_REAL}[多来]?|半){_LENGTH_UNIT}(?:[零又 ](?={_N}))?){{1,6}}"
    "(?:半钟?(?![夜价]))?"
)
_DURATION = f"{_BOUND}{_LENGTH}(?:(?<=[时分钟]){_RUN}(?![{words.COUNTERS}点度]))?{_ROUGH}?"
_OFFSET = (
    f"{_LENGTH}(?:(?<=[时分钟]){_RUN})?(?:多|左右)?(?:{_BEFORE_OR_AFTER}|[之以]?内(?![容部存]))"
    f"|(?:再?(?<![不超经通])过|(?:过去|未来|接下来|今后|最近)的?|之?[前后]|近){_LENGTH}(?:[之以]?[后内])?"
)

_WEEK = "(?:周(?![杰董边围])|星期|礼拜)"
_STEP = "(?:(?<![早晚马])上{1,4}|下{1,4}|这|本|每)一?个?"
_WEEKDAY = "(?:六日(?![程本])|一三五(?![点十])|二四六(?![点十])|[一二三四五六七1-7末几]|日(?![程本报历期语])|天(?!气(?!温)|津))"
_EDGE = "(?:[底末初]|[上中下]旬|中(?![午国心])|最后一天|第一天)"
_YEAR = f"(?:{_RUN} ?|大?[前后]|[去今明本每]|[上下这]一?)年(?:度)?"
_MONTH_DAY = (
    f"(?:第{_RUN}个?|最后一个?){_WEEK}{_WEEKDAY}?|初{_RUN}|月?{_EDGE}|{_INT}[日号]"
    f"|{_RUN}(?![{words.COUNTERS}点时:度块元]|{_DAYS})"
)
_FESTIVAL = (
    f"(?!{_N}{{2,24}}+[{words.COUNTERS}点时:月日度块元分秒年小.]|{_N}{{2,24}}+{_DAYS}|{_N}{{3}}){any_of(words.FESTIVALS)}"
    f"(?:节(?![目日]))?(?:当天|那天|假期|期间|[前后]一?{_N}?天|前夕)?"
)
_IN_YEAR = (
    f"(?:[农阴旧]历的?)?(?:(?:闰?{_INT}|[正腊冬元]|{_STEP})月份?(?:的?(?:{_MONTH_DAY}))?"
    f"|(?:大年)?初{_RUN}|{_FESTIVAL})"
    f"|[上下]半年|(?:第?{_N}|{_STEP}|最后一)个?季度{_EDGE}?|q[1-4]"
)
_NAMED_WEEK = f"(?:{_STEP}(?:{_WEEK}的?(?={_WEEK}))?{_WEEK}(?:的?{_WEEKDAY})?|{_WEEK}{_WEEKDAY})"
_CALENDAR = (
    f"[0-9]{{4}}[-/.][0-9]{{1,2}}+(?![0-9])(?:[-/.][0-9]{{1,2}})?[日号]?"
    "|[0-9]{1,2}(?:/[0-9]{1,2}(?:/[0-9]{2,4})?[日号]?|[-.][0-9]{1,2}[-.][0-9]{4}|[.][0-9]{1,2}[日号])"
    f"|(?:[上本]个?|{_RUN})世纪(?:{_RUN}年代)?"
    f"|(?:[农阴公阳]历)?(?:{_YEAR}的?)?(?:{_IN_YEAR})|{_YEAR}(?:的?年?{_EDGE})?|[年月][底末初]"
    f"|{_RUN} ?(?:日|号(?![楼线门灯厅桌座床]|房间|会议室))"
    "|[昨今明][今明后]两?天|(?:大{1,3}[前后]|(?<![然最以之目提当])[前后]|[昨今明])(?:天|日|儿个?)"
    "|[昨今明每](?=[早晚晨夜])|(?:每个?)?工作日|每一?[天日]|第二天|[次隔当那][天日]"
)
_PART = f"(?:{words.PART_OF_DAY}|(?<=[昨今明每])[早晚晨夜])"
_DAY = (
    f"(?:{_RUN}{_TO})??(?:(?:{_OFFSET})(?:的(?:{_NAMED_WEEK}|今天))?|(?:{_CALENDAR})(?:[ ,(]{{0,2}}{_NAMED_WEEK}\\)?)?"
    f"|{_NAMED_WEEK}(?:[ ,(]{{0,2}}{_RUN}月{_RUN}[日号]\\)?)?)"
)
_HALF_DAY = r" ?[ap]\.?m(?![a-z])\.?"
_CLOCK = (
    f"(?:差{_RUN}[分刻]钟?)?(?:{_RUN}{_TO})?{_RUN} ?(?::[0-9]{{1,2}}+(?::[0-9]{{2}})?分?(?:{_HALF_DAY})?|{_HALF_DAY}"
    f"|(?:点|时(?![间候]))(?!{_RUN}(?:[度%元块倍折米斤]|个?小时|公[里斤]))(?:半(?![价糖])|(?:[过差]?{_INT}"
    f"(?:刻|分(?:{_RUN}秒)?|(?![{words.COUNTERS}楼])))|{_HALF_DAY})?(?:多(?![少云久]))?钟?(?:整(?![理个]))?)"
)
_DATE = f"{_DAY}(?:(?<=[昨今明每]){_PART})?"
_TIME = (
    f"(?:{_DAY}(?:{_GAP}{_PART}){{0,2}}|(?:{words.PART_OF_DAY}){{1,2}})(?:(?:{_GAP}|t)[早晚]?{_CLOCK})?"
    f"|[早晚]?{_CLOCK}|现在|此刻"
)

_SHAPES: dict[SlotType, str] = {
    "number": _NUMBER,
    "ordinal": _ORDINAL,
    "percentage": _PERCENTAGE,
    "amount": _AMOUNT,
    "duration": _DURATION,
    "date": _DATE,
    "time": _TIME,
}
_NUMBER_STARTS = f"{NUMERALS}不超半"
_DATE_STARTS = (
    f"{NUMERALS}半再之过未接今最近前后上下这本每周星礼大去明昨农阴旧公阳闰正腊冬元初年月双第q工次隔当那"
    + "".join(name[0] for name in words.FESTIVALS)
)
_STARTS: dict[SlotType, str] = {
    "number": f"{_NUMBER_STARTS}.负−\\-",
    "ordinal": f"{NUMERALS}倒第最",
    "percentage": f"{_NUMBER_STARTS}对负−\\-",
    "amount": f"{_NUMBER_STARTS}负−\\-" + "".join(name[0] for name in words.UNITS_IN_FRONT),
    "duration": _NUMBER_STARTS,
    "date": _DATE_STARTS,
    "time": f"{_DATE_STARTS}凌清早中午傍晚夜深差现此",
}
# A count does not start at the 五 of 周五两瓶.
_NOT_A_WEEKDAY = "(?!(?:(?<=[^每一两]周)|(?<=^周)|(?<=星期|礼拜))[一二三四五六])"
_JOINT = re.compile(_TO)
_OPEN_END = re.compile(f"{_BEFORE_OR_AFTER}|左右|之间")
# 去年的今天, 明年今天, 八点提前十分钟.
_LINK = re.compile("的|(?<=[年月周期拜])|提(?=前)|(?=之?[前后][^天])")
_LAST_WEEKDAY = re.compile(f"{_TO}[一二三四五六日](?![{NUMERALS}{words.COUNTERS}点月])")
_HAS_CLOCK = re.compile("[点:m]|(?<!小)时")


@cache
def _pattern(slot_type: SlotType) -> re.Pattern[str]:
    # The look ahead spares most characters all of the alternatives.
    return re.compile(f"(?=[{_STARTS[slot_type]}]){_NOT_A_WEEKDAY}(?:{_SHAPES[slot_type]})")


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
    for found in _pattern(slot_type).finditer(text):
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
