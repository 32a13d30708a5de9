"""The words around a value in a reply, and the replies that hold none. Texts are in plain form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import rjieba

from zici.values.resolve.words import COUNTERS, UNITS, any_of

_MARKS = r"\s,.!?;:~。、…\"'“”‘’「」《》\u200b\ufeff"
_MAX_FILLERS = 6
_MY = "我的?(?:[爸妈哥姐弟妹爷奶姥舅叔姑姨家]|老[公婆板师]|儿子|女儿|朋友|同[事学]|媳妇)"

_TAKEN_BACK = re.compile(
    rf"(?P<said>.*)(?:不对|[说弄搞]错了|[哦噢啊]不(?!对))[{_MARKS}]*(?=[^{_MARKS}])"
    r"|不是.+?(?=[,，]?而?是)[,，]?而?"
)
_BEFORE = re.compile(
    rf"[{_MARKS}]+|那个|那么|应该|大概|好像|可能|当然|还是|好的|好(?=,)|对(?=,)|[嗯呃额哦噢啊唉那就是]"
    r"|(?:u[mh]+|well|oh|ok|okay|yes|maybe|just|it'?s|it is|that'?s|make it|the)\b"
)
_VERB_BEFORE = re.compile(
    rf"我的?名字|我们|咱们|[改换][成为到]|[定订选放][在到]|(?!{_MY})我|[想要去到在从选用来叫给找换]"
    r"|(?:i want|i'd like|to|from|in|on|at|for)\b"
)
_AFTER = re.compile(
    rf"(?:[{_MARKS}]+|就?(?:可以|好|行)了|就(?:可以|好|行)|谢谢你?|那个|这个|那边|[吧啊呀哈呗啦哦喔嘛的]"
    r"|\b(?:please|thanks|thank you))\Z"
)
_NO_VALUE = (
    "不(?:知道|晓得|清楚|确定|记得|想说|告诉你|需要|可以|好说|[要用是对行好必想]|)|说不[好准清]"
    "|没(?:想好|听清|听懂|关系|问题|[有事错]|)|记不[得清住]|想不起来?|忘记?|算了?|取消|退出|返回|放弃"
    "|随便|随意|都(?:行|可以|好)|无所谓|看着办|看情况|再说|以后|下次|待会儿?|回头|稍等|等等?|想想?|考虑"
    "|一下|一遍|[说问]?(?:什么|啥)(?:意思)?|哪个|好|行|可以|对|是|确[认定]|谢谢|多谢|再见|拜拜|你好|您好|(?:早上|[上中下]午|晚上)好|喂|这|别|停|太|暂时"
    "|[我你也还就那先真让都嗯呃额哦噢啊唉哎吧呀哈呗啦嘛呢的了]"
    r"|\b(?:i|do ?n[o']?t|know|care|no|not|nope|sure|idea|never ?mind|forget|it|cancel|stop|yes|ok"
    r"|okay|whatever|any|thanks|sorry|wait|what|hello|hi|bye|u[mh]+)\b"
)
# Possessive, as the alternatives overlap and a long text would be tried in every way.
has_no_value = re.compile(rf"(?:[{_MARKS}]|{_NO_VALUE})*+").fullmatch
"""Whether it is only words such as 不知道, 算了 and 好的."""
_IN_A_CLAUSE = re.compile(
    rf"(?!{_MY})我|[你您他她吗呢啥谁哪咋请,;!?。]|什么|怎么|多少|为何|是不是|有没有|一下|有点|了\Z"
    r"|^(?:不[是要用想去对行能在]|[别没](?!墅|药))|^(?:打开|关[闭掉]|播放|停止|取消|开始|退出|帮忙?)..."
    r"|\b(?:i|you|me|my|is|are|do|does|can|what|when|where|who|how|why|not|don)\b"
).search
is_order = re.compile(
    r"(?![给叫来]张)[买订定放来讲说写记挂叫打发点加给换查要][一两几]?[个张首杯份间段辆笔箱斤条]\w"
).match
"""As 来杯咖啡 is."""
_CLAUSE_WORDS = frozenset([*"把给让跟去到在是太真挺很刚还就", "好像", "应该", "可真", "真好"])
next_topic = re.compile(r"[，,。;； ]?(?:然[后後]|接[着著]|[顺順]便|另外)").search
"""Of a text as it came. What follows says nothing more of the value."""
is_question = re.compile(r"[吗呢?]\W*\Z|什么|怎么|多少|[啥谁哪咋]").search
is_negative = re.compile(
    r"(?!没问题|没错)[不别甭没]|算了|除了|以外|\b(?:no|not|don|except)\b"
).search
is_counter = re.compile(rf" ?(?:[{COUNTERS}晚天岁][^\W了吗呢]{{0,2}}|{any_of(UNITS)}|)").fullmatch
"""Of what follows a number: the 个人 of 三个人."""


class Core(NamedTuple):
    """A part of a reply that has only fillers around it."""

    start: int
    end: int
    after_verb: bool
    """As 北京 is in 去北京, which may also be a command."""


def cores(plain: str, offset: int = 0) -> list[Core]:
    """Longest first, as a value may begin or end like a filler: 就业中心, 酒吧."""
    ends = list(_ends(plain))
    found = (Core(offset + a, offset + b, v) for a, v in _starts(plain) for b in ends if a < b)
    return sorted(found, key=lambda core: core.start - core.end)


def is_clause(plain: str) -> bool:
    """Whether it reads as something said, rather than as a name."""
    has_marks = bool(_IN_A_CLAUSE(plain) or is_order(plain))
    return has_marks or not _CLAUSE_WORDS.isdisjoint(rjieba.cut(plain))


def taken_back(plain: str) -> str:
    """What comes before a 不对 or the like."""
    return back["said"] or "" if (back := _TAKEN_BACK.match(plain)) else ""


def clauses(plain: str) -> list[tuple[int, int]]:
    return [clause.span() for clause in re.finditer(r"[^,;!。]+", plain)]


def _starts(plain: str) -> Iterator[tuple[int, bool]]:
    at, after_verb = back.end() if (back := _TAKEN_BACK.match(plain)) else 0, False
    for _ in range(_MAX_FILLERS):
        if at < len(plain) and not plain[at].isspace():
            yield at, after_verb
        if not (filler := _BEFORE.match(plain, at)):
            if not (filler := _VERB_BEFORE.match(plain, at)):
                return
            after_verb = True
        at = filler.end()


def _ends(plain: str) -> Iterator[int]:
    at = len(plain)
    for _ in range(_MAX_FILLERS):
        if not plain[at - 1 : at].isspace():
            yield at
        if not (filler := _AFTER.search(plain, max(at - 12, 0), at)):
            return
        at = filler.start()
