"""The words that limit a command: when, on what condition, except what, and by how much.

A program that never hears of one does the wrong thing: 十分钟后打开空调 turns it on now.
The patterns are narrow, as the same words also tell of other things: 等了三天, 明天的会议.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from zici.data.utterance import QualifierKind, SlotType
from zici.values.resolve import words
from zici.values.resolve.spans import Span, find_expressions

QUALIFYING_TYPES: tuple[SlotType, ...] = "time", "duration", "percentage", "amount"

_STOP = ",;!?。…~\n"
_CLAUSE = re.compile(f"[^{_STOP}]+")
_WITHIN = f"[^{_STOP}]"
_ORDER = (
    f"(?:请|麻烦|记得|自动|准时|[帮替]我|给(?![了的过])|把(?!{_WITHIN}{{0,10}}[错坏丢忘漏])|打开|启动|停止|取消|提醒"
    "|开(?![不会始了心])|关(?![不于系了键心注])|[播调浇](?![不了])|放(?![不了假学弃心在到])"
    "|送(?![不了的到达错])|叫(?!做))"
)
"""How a command starts."""
_ORDER_FOLLOWS = re.compile(f",?再?{_ORDER}|再").match

_IF_YOU_PLEASE = "(?:你们?|您)?(?:可以|可能|方便|有空|有时间|不麻烦|不忙|行|能行)"
# Each first look ahead spares most characters all of the alternatives.
_CONDITION = re.compile(
    "(?=[如假倘若一每除要只的等以之时就回到上下睡出进起离饭完超低高大小达了])"
    f"(?:(?:如果|假如|倘若|若是|一旦|每当|除非|(?<![主只需重想就还不])要是)(?!{_IF_YOU_PLEASE})"
    f"(?:{_WITHIN}{{1,20}}?就)?"
    f"|只要{_WITHIN}{{1,20}}?就"
    f"|(?<={_WITHIN}{{2}})(?<!可以|可能|方便|有空|时间|麻烦|不忙|.行|.[说讲我你他她])"
    f"的话(?=,?就?{_ORDER})"
    f"|等(?!一?下|等|了){_WITHIN}{{1,12}}?再(?!见)"
    f"|(?<!{_WITHIN})等(?!一?下|等|了|半天|不){_WITHIN}{{2,12}}?(?:了|[以之]后)(?=,?{_WITHIN}{{2}})"
    f"|(?:超过|[低高大小]于|达到){_WITHIN}{{1,12}}?(?:就|的话|的时候)"
    f"|(?<={_WITHIN})(?:完了?{_WITHIN}{{0,2}}?[再就]|[以之]后再)(?![没不也坏出])"
    f"|(?<![算好行对错])了{_WITHIN}{{0,3}}?再(?={_ORDER})"
    f"|(?<={_WITHIN}{{2}})(?<!方便|有空|时间|现在|.[那这我你]|马上|立刻|直接|.[早晚])"
    f"(?:[以之]后|的时候|(?<![小分暂同按准及随顺定临平限计])时|就)(?=,?再?就?{_ORDER})"
    f"|(?:[回到]家|[上下]班|睡觉|睡|[出进]门|起床|离开|饭|完)[以之]?[前后](?=,?再?{_ORDER}))"
)
_EXCEPTION = re.compile(
    "(?=[除以之留保只别不都,])"
    "(?:(?<![删解清排消去扣免拆切移废撤摘开根剔])除(?!了.{1,12}还)(?:了|开|去"
    f"|(?![湿雾霜夕尘菌草虫非以]){_WITHIN}{{1,12}}?[以之]?外(?![卖面套语国汇出]))"
    f"|(?<={_WITHIN})(?:除外|[以之]外(?=,?[的都全其别]))"
    f"|(?:留着|保留|只[留开关要]|[别不]要?[动关开]){_WITHIN}{{0,8}},?把?(?:其[他它余]|别的|剩下)"
    f"|,{_WITHIN}{{1,8}}不要(?![一-鿿])"
    "|都.{2,20}?(?:留着|保留|[别不][要用]?[动变关开])(?:了|吧|就[好行])?(?![一-鿿]))"
)

_REPEATS = re.compile("每隔")
_NOT_AHEAD = re.compile("[昨前去]|上[周个星礼]|[内近]|过去|^(?:现在|此刻|今[天日儿]个?)$").search
_IS_MOMENT = re.compile("[点:]|(?<!小)时|后$|^再?过").search
_IS_DAY = re.compile("[后每月号早晚午夜晨]|明[天日儿年]|[周期拜][一二三四五六末日天]").search
_IS_SO_ALREADY = re.compile("了|已经|[都才快有是]$|现在").search
_IS_TOLD_OF = re.compile("[^,的]{1,2}的|了").match
_SETS_TO = re.compile(f"(?:[调设开关升降改加减转]{_WITHIN}{{0,2}}[到成为至]|设置?)$").search
_HAS_UNIT = re.compile(f"[^{words.NUMERALS}.点 半-]|一半").search
_STEP = re.compile("个?[档挡格级]").match
_NOTHING_MORE = re.compile(r"(?:[吧啊呀哈呗]|就[好行]了?|谢谢|\W)*").fullmatch
_NEAR = 12  # How far back the words that decide are looked for.


class Qualifier(NamedTuple):
    kind: QualifierKind
    start: int
    end: int
    clause: Span | None = None
    """Set if it only counts when this clause is the command, and no remark beside one."""


def find_qualifiers(plain: str) -> list[Qualifier]:
    """In order. `plain` is simplified, half-width and lower case."""
    found = [Qualifier("exception", *match.span()) for match in _EXCEPTION.finditer(plain)]
    found += [Qualifier("time", *match.span()) for match in _REPEATS.finditer(plain)]
    expressions = list(_longest_expressions(plain))
    # The 以后 of 十分钟以后 and the 的时候 of 八点的时候 are no conditions.
    of_times = {i for e in expressions if e.kind == "time" for i in range(e.start + 1, e.end + 1)}
    found += [
        Qualifier("condition", *match.span())
        for match in _CONDITION.finditer(plain)
        if match.start() not in of_times or len(match[0]) > len("的时候")
    ]
    clauses = [match.span() for match in _CLAUSE.finditer(plain)]
    for kind, start, end, _ in expressions:
        first, last = clauses[bisect_right(clauses, start, key=lambda span: span[0]) - 1]
        limits = _is_when if kind == "time" else _is_how_much
        is_delay = kind == "time" and plain.endswith("后", start, end)
        is_so = not is_delay and _IS_SO_ALREADY(plain, max(first, start - _NEAR), start)
        if limits(plain, start, end) and not is_so:
            is_alone = first == start and _NOTHING_MORE(plain, end, max(end, last))
            clause = None if is_alone or len(clauses) == 1 else (first, last)
            found.append(Qualifier(kind, start, end, clause))
    return sorted(found, key=lambda qualifier: qualifier.start)


def _longest_expressions(plain: str) -> Iterator[Qualifier]:
    """二十一点五度 has no time in it, and 十分钟后 no duration."""
    found = find_expressions(plain, QUALIFYING_TYPES)
    done = 0
    for start, end, kind in sorted(found, key=lambda e: (e[0], -e[1], e[2] != "time")):
        if start >= done:
            yield Qualifier("time" if kind == "time" else "amount", start, end)
            done = end


def _is_when(plain: str, start: int, end: int) -> bool:
    said = plain[start:end]
    after = end + len("的时候") * plain.startswith("的时候", end)
    if _NOT_AHEAD(said.replace("提前", "")) or _IS_TOLD_OF(plain, after):
        return False
    return bool(_IS_MOMENT(said) or (_IS_DAY(said) and _ORDER_FOLLOWS(plain, after)))


def _is_how_much(plain: str, start: int, end: int) -> bool:
    """What something is set to, or a measure, at the end of its clause: 调到30, 开两个小时."""
    step = _STEP(plain, end)
    rest = _CLAUSE.match(plain, step.end() if step else end, end + _NEAR)
    if rest and not _NOTHING_MORE(rest[0]):
        return False
    return bool(step or _HAS_UNIT(plain, start, end) or _SETS_TO(plain, max(start - 4, 0), start))
