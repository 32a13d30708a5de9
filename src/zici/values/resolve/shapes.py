"""What an expression of each type looks like.

These patterns know the shape of an expression and nothing of its value. They take in more than
the readers do: 二十三四 and 每天八点 are whole expressions, though neither has a single value.
"""

import re
from functools import cache

from zici.data.utterance import SlotType
from zici.values.resolve import words
from zici.values.resolve.words import NUMERALS, any_of

_N = f"[{NUMERALS}]"
# Every repeat that can fail is bounded, which keeps a search linear.
_INT = f" ?{_N}{{1,24}}+ ?"
_RUN = f"{_N}{{1,24}}+"
_REAL = f"{_RUN}(?:[.点]{_RUN})?+ ?"
TO = f" ?{words.JOINT} ?"
# Before one of these, a numeral is a new count. The others are also common as verbs or adverbs.
_COUNTING = re.sub("[把只听本包]", "", words.COUNTERS)
_GAP = "(?:[的从在]|, ?| )?"

_DAYS = "天(?![气津])"
# Each look ahead lists words that start with the same character: 多少, 前台, 天气.
_ROUGH = "(?:多(?![少云久大长远谢])|左右|上下(?![午班])|出头|[之以][上下])"
BEFORE_OR_AFTER = (
    f"(?:[之以][前后]|前后|前(?![台往面门进去来厅方端]|{_DAYS})|后(?![台面门厨勤排备]|{_DAYS}))"
)
_BOUND = "(?:不到|不足|不超过|超过)?"

# Numbers, and what may lead or follow them.
_SIGN = "(?:负|零下|(?<![0-9a-z])[-−](?=[0-9]))?"
_PLAIN = (
    f"{_N}++(?:(?:[.点/]|(?<=[0-9])e[-+]?(?=[0-9])|,(?=[0-9]{{3}}(?![0-9]))|分之|又"
    "|[多个](?=[万亿])"
    f"|(?<=[0-9]) (?=[万亿])){_N}++)*+(?:(?<=[0-9])[kw](?![a-z]))?"
)
_SOME = f"{_PLAIN}(?:{TO}{_PLAIN})?(?:[多余](?![少云])|来(?=[个块度斤]))?"
# The 五 of 三块五.
_TAIL = f"(?:半(?![小个天价])|{_N}{{1,2}}+(?![{NUMERALS}{_COUNTING}点月日天周年分秒小折:]))"
_CHANGE = f"(?:{_RUN}[毛角](?:{_RUN}分?)?|{_RUN}分(?!钟))"
_UNIT = any_of(words.UNITS) + "(?![a-z])"
_SHARE = f"[百千万]分之{_SIGN}(?:{_SOME})?|百分百"

_DOZEN = "打(?![开扫印电车折包给])"
_NUMBER = (
    f"(?!百分[之百点]){_BOUND}{_SIGN}(?:(?<![0-9a-z.])[.])?{_SOME}"
    f"(?:[度块米斤]{_TAIL}|[块元]{_CHANGE}"
    f"|[{words.COUNTERS}](?:半(?![小个])|左右)|{_DOZEN}|{_ROUGH})?"
    f"|半{_DOZEN}|一?半(?![{NUMERALS}小夜天年])"
)
_ORDINAL = f"(?:倒数第?|第) ?{_SOME} ?[{words.COUNTERS}]?|最后一[{words.COUNTERS}]?|{_SOME}"
_PERCENTAGE = (
    f"{_BOUND}(?:负?(?:{_SHARE})|一半|[对半]折|半成|{_SIGN}{_SOME}"
    f"(?: ?[%‰](?:{TO}{_PLAIN}%)?|个?百分点|成(?:半|{_RUN})?|折)?){_ROUGH}?"
)
_AMOUNT = (
    f"(?!百分[之百]){_BOUND}(?:{any_of(words.UNITS_IN_FRONT)} ?)?{_SIGN}(?:{_SOME}|半(?={_UNIT}))"
    f"(?: ?{_UNIT}(?:(?<=[块元圆])(?:{_CHANGE}|{_TAIL})"
    f"|(?<=[度米斤里吨升])(?:{_RUN}(?<=两)|{_TAIL}))?"
    f"|[毛角](?:{_RUN}分?)?|分(?=钱))?(?:钱|(?<=[元圆角])整)?{_ROUGH}?"
)

# Lengths of time, and distances from now.
_LENGTH_UNIT = (
    "(?:个?半?多?(?:小时|钟头|星期|礼拜|季度)|个半?多?(?:月|钟)"
    "|刻钟?|分(?!之[^前后内])钟?|秒钟?|毫秒"
    f"|{_DAYS}|[日周年]|晚(?![上餐饭])|夜(?![里间宵])|个晚上|(?:hours?|hrs?|h|mins?|s)(?![a-z]))"
)
_LENGTH = (
    f"(?:{_RUN}{TO})?(?:(?:{_REAL}[多来]?|半){_LENGTH_UNIT}(?:[零又 ](?={_N}))?){{1,6}}"
    "(?:半钟?(?![夜价]))?"
)
_DURATION = f"{_BOUND}{_LENGTH}(?:(?<=[时分钟]){_RUN}(?![{_COUNTING}点度]))?{_ROUGH}?"
_OFFSET = (
    f"{_LENGTH}(?:(?<=[时分钟]){_RUN})?(?:多|左右)?(?:{BEFORE_OR_AFTER}|[之以]?内(?![容部存]))"
    f"|(?:再?(?<![不超经通])过|(?:过去|未来|接下来|今后|最近)的?|之?[前后]|近)"
    f"{_LENGTH}(?:[之以]?[后内])?"
)

# Days and longer periods.
_WEEK = "(?:周(?![杰董边围])|星期|礼拜)"
_STEP = "(?:(?<![早晚马])上{1,4}|下{1,4}|这|本|每)一?个?"
_WEEKDAY = (
    "(?:六日(?![程本])|一三五(?![点十])|二四六(?![点十])|[一二三四五六七1-7末]"
    "|日(?![程本报历期语])|天(?!气(?!温)|津))"
)
_EDGE = "(?:[底末初]|[上中下]旬|[上下]半月|中(?![午国心])|最后一天|第一天)"
_YEAR = f"(?:(?:民国)?{_RUN} ?|大?[前后]|[去今明本每]|[上下这]一?)年(?:度)?"
_MONTH_DAY = (
    f"(?:第{_RUN}个?|最后一个?){_WEEK}{_WEEKDAY}?|初{_RUN}|月?{_EDGE}|{_INT}[日号]"
    f"|{_RUN}(?![{_COUNTING}点时:度块元]|{_DAYS})"
)
_FESTIVAL = (
    f"(?!{_N}{{2,24}}+[{_COUNTING}点时:月日度块元分秒年小.]|{_N}{{2,24}}+{_DAYS}"
    f"|{_N}{{3}}){any_of(words.FESTIVALS)}"
    f"(?:节(?![目日]))?(?:当天|那天|假期|期间|[前后]一?{_N}?天|前夕)?"
)
_IN_YEAR = (
    f"(?:[农阴旧]历的?)?(?:(?:闰?{_INT}|[正腊冬元]|{_STEP})月份?(?:的?(?:{_MONTH_DAY}))?"
    f"|(?:大年)?初{_RUN}|{_FESTIVAL})"
    f"|[上下]个?半[年月周]|(?:第?{_N}|{_STEP}|最后一)个?季度{_EDGE}?|q[1-4]"
)
_NAMED_WEEK = f"(?:{_STEP}(?:{_WEEK}的?(?={_WEEK}))?{_WEEK}(?:的?{_WEEKDAY})?|{_WEEK}{_WEEKDAY})"
_CALENDAR = (
    f"[0-9]{{4}}[-/.][0-9]{{1,2}}+(?![0-9])(?:[-/.][0-9]{{1,2}})?[日号]?"
    "|[0-9]{1,2}(?:/[0-9]{1,2}(?:/[0-9]{2,4})?[日号]?|[-.][0-9]{1,2}[-.][0-9]{4}"
    "|[.][0-9]{1,2}[日号])"
    f"|(?:[上本]个?|{_RUN})世纪(?:{_RUN}年代)?"
    f"|(?:[农阴公阳]历)?(?:{_YEAR}的?)?(?:{_IN_YEAR})"
    f"|{_YEAR}(?:代|的?年?{_EDGE}|的?(?:第|最?后|前){_LENGTH})?|[年月][底末初]"
    f"|{_RUN} ?(?:日|号(?![楼线门灯厅桌座床]|房间|会议室))"
    "|[昨今明][今明后]两?天|(?:大{1,3}[前后]|(?<![然最以之目提当])[前后]|[昨今明])(?:天|日|儿个?)"
    "|[昨今明每](?=[早晚晨夜])|(?:每个?)?工作日|每一?[天日]|第二天|[次隔当那][天日]"
)
_PART = f"(?:{words.PART_OF_DAY}|(?<=[昨今明每])[早晚晨夜])"
_DAY = (
    f"(?:{_RUN}{TO})??(?:(?:{_OFFSET})(?:的(?:{_NAMED_WEEK}|今天))?"
    f"|(?:{_CALENDAR})(?:[ ,(]{{0,2}}{_NAMED_WEEK}\\)?)?"
    f"|{_NAMED_WEEK}(?:[ ,(]{{0,2}}{_RUN}月{_RUN}[日号]\\)?)?)"
)

# Times of day.
_HALF_DAY = r" ?[ap]\.?m(?![a-z])\.?"
_CLOCK = (
    f"(?:差{_RUN}[分刻]钟?)?(?:{_RUN}{TO})?{_RUN} ?"
    f"(?::[0-9]{{1,2}}+(?::[0-9]{{2}})?分?(?:{_HALF_DAY})?|{_HALF_DAY}"
    f"|(?:点|时(?![间候]))(?!{_RUN}(?:[度%元块倍折米斤]|个?小时|公[里斤]))(?:半(?![价糖])"
    f"|(?:[过差]?(?![百千万亿]){_INT}"
    f"(?:刻|分(?:{_RUN}秒)?|(?![{_COUNTING}楼])))"
    f"|{_HALF_DAY})?(?:多(?![少云久]))?钟?(?:整(?![理个]))?)"
)
_DATE = f"{_DAY}(?:(?<=[昨今明每]){_PART})?"
_TIME = (
    f"(?:{_DAY}(?:{_GAP}{_PART}){{0,2}}|(?:{words.PART_OF_DAY}){{1,2}})"
    f"(?:(?:{_GAP}|t)[早晚]?{_CLOCK})?|[早晚]?{_CLOCK}|现在|此刻"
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
    f"{NUMERALS}半再之过未接今最近前后上下这本每周星礼大去明昨农阴旧公阳闰正腊冬元初年月双第q民工次隔当那"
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


@cache
def shape(slot_type: SlotType) -> re.Pattern[str]:
    # The look ahead spares most characters all of the alternatives.
    return re.compile(f"(?=[{_STARTS[slot_type]}]){_NOT_A_WEEKDAY}(?:{_SHAPES[slot_type]})")
