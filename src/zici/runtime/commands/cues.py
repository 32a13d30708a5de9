"""The words with which a speaker takes back what they have just said, in plain forms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STOP = r"\s,.;!?。、…~—"
PAUSE = f"[{_STOP}]"
_OH = "[哦噢喔啊呃嗯哎唉诶欸]"
_MISTAKE = "|".join(
    [
        "不对(?![劲称外头等])",
        f"(?<![是要])不是(?={PAUSE}|是|不是|$)",
        f"不{{2,8}}+(?![要用对是])|(?<={PAUSE})不(?={PAUSE}|$)",
        f"(?<=[哦噢喔啊呃])不(?![要用必能会行好想太需过错是对]|[^{_STOP}]{{1,4}}了)",
        "(?:我|刚才|刚刚){0,2}(?:[说讲]错了|口误了?)",
        f"(?<={PAUSE})(?:我是说|我的意思是)",
        f"(?<={PAUSE})(?:等等|等一下|慢着)(?={PAUSE}*(?:还是|[改换][成为到]))",
    ]
)
_SLIP = f"(?:(?<={PAUSE})|(?<={_OH}))我?[搞弄记]?错了(?:错了)?"  # Alone, it may be giving a reason.
_NEVER_MIND = (
    "(?:要不|那就?|我看|还是){0,2}(?<![计打预结核估运清换总就])算了(?![一下多吗没几])"
    "|就?当我没说|那就算了"
)
_DO_NOT = f"(?:别(?![忘的人墅])|不要(?!忘)|不用|不必|不需要|甭)(?!太|那么|这么)[^{_STOP}]{{0,8}}?"
_WILL_NOT = f"不[^{_STOP}]{{1,4}}?了"
_RATHER = "(?:还是|那就|就|先|暂时|我){0,3}"
_FILLER = f"(?:{PAUSE}|{_OH}|[呀吧啦]|等等|等一下|慢着|不好意思|抱歉|对不起)"
_CUE = re.compile(
    f"(?P<lead>{_FILLER}{{0,12}})"
    f"(?:(?P<first>{_MISTAKE}|{_SLIP}|{_NEVER_MIND})"
    f"|(?P<refusal>{_RATHER}(?:{_DO_NOT}了|{_WILL_NOT})))"
    f"(?:{_FILLER}{{0,12}}(?:{_MISTAKE}|错了|{_SLIP}|{_NEVER_MIND}"
    f"|{_RATHER}(?:{_DO_NOT}(?:了|(?={PAUSE}|$))|{_WILL_NOT}))){{0,8}}{_FILLER}*+"
    "(?P<instead>(?:那就|然后|(?:应该|我说的|我要的|而|还)?是(?!不是|否))?)"
)
_CONTRAST = re.compile(
    f"{PAUSE}{{0,4}}(?<![是要岂莫若])不是(?P<denied>[^{_STOP}是]{{1,20}}?)"
    f"(?:{PAUSE}{{0,4}}(?<![但就可还只于总要不])而?是(?!不是)|{PAUSE}*+$)"
)
_MARKS_A_BREAK = re.compile(f"{PAUSE}|{_OH}").search
_UNMISTAKABLE = re.compile("[说讲]错了|口误|不对不对|当我没说|算了.*(?:还是|别|不)|还是算了").search
_ONLY_LEADS_ON = re.compile(f"(?:{_SLIP}|我是说|我的意思是|不对[啊呀吧]){PAUSE}*$").match
_VERB = re.compile("(?:别|不要|不用|不必|不需要|甭|不)再?(.)")
_ENDS_SOMETHING = re.compile("取消|[退关停删撤收拿不别]").search
_QUOTED = re.compile(r'《[^《》]*》|“[^“”]*”|「[^「」]*」|"[^"]*"')


class Cue(NamedTuple):
    """`text[start:end]`, with the pauses and hesitation around it."""

    start: int
    end: int
    words: range
    """Where it lies without those."""
    is_marked: bool
    """Whether a pause or 哦 sets it off. If not, 不对 may be said of something: 金额不对."""
    is_unmistakable: bool = False
    can_end: bool = False
    """Whether it takes a command back when nothing follows."""
    announces_value: bool = False
    """Whether it ends in 是."""
    denied: range | None = None
    """The X of 不是X，是Y."""


def find_cues(plain: str) -> list[Cue]:
    """In order, and none inside quotation marks."""
    plain = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), plain)
    cues: list[Cue] = []
    for cue in sorted([*_retractions(plain), *_contrasts(plain)], key=lambda cue: cue.words.start):
        if not cues or cue.start >= cues[-1].end:
            cues.append(cue)
        elif cue.end > cues[-1].end:  # 不对，不是空调，是风扇
            cues[-1] = cues[-1]._replace(end=cue.end, announces_value=cue.announces_value)
    return cues


def _retractions(plain: str) -> Iterator[Cue]:
    at = 0
    while match := _CUE.search(plain, at):
        start, first = match.start(), match.end("lead")
        is_marked = bool(_MARKS_A_BREAK(match["lead"]))
        if (refusal := match["refusal"]) and not _refuses(refusal, plain[:start], is_marked):
            at = match.end("refusal")
            continue
        at = match.end()
        said = plain[first : match.start("instead")]
        words = range(first, first + len(re.sub(f"{PAUSE}+$", "", said)))
        is_plain = bool(refusal or _UNMISTAKABLE(plain[first:at]))
        can_end = (is_marked or is_plain) and not _ONLY_LEADS_ON(plain, first, words.stop)
        announces = match["instead"].endswith("是") and match["instead"] != "还是"
        yield Cue(start, at, words, is_marked, is_plain, can_end, announces)


def _refuses(refusal: str, before: str, is_marked: bool) -> bool:
    """别开了 takes back 打开空调, but agrees with 关掉空调."""
    verb = _VERB.search(refusal)
    repeats_verb = bool(verb and verb[1] != "了" and verb[1] in before[-30:])
    if "还是" in refusal:
        return repeats_verb or (is_marked and bool(re.search("别|不[要用必需]", refusal)))
    # A plain 不要了 is the reason for a command that ends something.
    is_plain = bool(verb and verb[1] == "了") and not _ENDS_SOMETHING(before[-30:])
    return is_marked and (repeats_verb or is_plain)


def _contrasts(plain: str) -> Iterator[Cue]:
    for match in _CONTRAST.finditer(plain):
        denied = range(*match.span("denied"))
        words = range(denied.start - len("不是"), match.end())
        is_marked = match.start() < words.start
        if is_marked or match.end() < len(plain):
            yield Cue(match.start(), match.end(), words, is_marked, False, False, True, denied)
