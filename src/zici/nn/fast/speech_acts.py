"""Teaching a project's model that its commands can also be forbidden, asked about or told of."""

import random
import re
from collections import Counter, defaultdict

from zici.data.utterance import Utterance
from zici.nn.fast.frozen import Analysis
from zici.pretrained.backbone import ACTS, Samples
from zici.training.tensors import IGNORED

COMMAND, NEGATED, STATE, REPORT, QUESTION = range(5)
"""Indices of `runtime.session.REASONS`."""
REFUSALS = {"forbid": NEGATED, "ask": QUESTION, "state": STATE, "report": REPORT, None: IGNORED}
REFUSALS |= dict.fromkeys(("request", "complain", "negative"), COMMAND)

_WRAPPED_ACTS = {"request": 4, "forbid": 3, "state": 1.2, "report": 1.2}
_ASKING_SHARE = 0.2  # An intent with more questions than this among its examples answers them.
_SURE_QUESTION = 0.9
_LONGEST_COMMAND = 30
_POLITENESS = re.compile(
    r"(?:请你?|麻烦你?|快点?|帮忙|[帮给替为]我们?|我(?:想要|想|要|需要)|你)*(.+?)(?:吧|呗|啊|呀|谢谢|\W)*"
)
_NOT_BARE = re.compile(r"^我|[\W不别没吗呢么太]|多少|哪|几|谁|啥")
_STOPS = (
    "停止",
    "取消",
    "暂停",
    "撤销",
    "终止",
    "等会儿再",
    "等一下再",
    "待会儿再",
    "以后再",
    "晚点再",
)
_HAS_STOP = re.compile("停|取消|撤|终止|结束|关|退|删|[会下后点]儿?再")
_STOPPED_SHARE = 0.25  # Of prohibitions.
_LOOKS_UP = re.compile("查|看[看一下]|告诉|搜|知道|问")

Labelled = tuple[Utterance, int]
"""A sentence and its refusal."""


class SpeechActs:
    asking: set[str | None]
    """The intents that answer questions."""
    asked_about: set[str | None]
    """Those with an example that asks how or what, as in 发票怎么开."""
    commanding: set[str]
    """Those whose examples mostly ask for something to be done."""

    def __init__(self, own: list[Utterance], analysis: Analysis, samples: Samples) -> None:
        self._wrappers = samples.wrappers
        questions = analysis.acts[:, [ACTS.index("ask"), ACTS.index("state")]].sum(1).tolist()
        shares = defaultdict(list)
        for utterance, probability in zip(own, questions, strict=True):
            shares[utterance.intent].append(1 if _LOOKS_UP.search(utterance.text) else probability)
        self.asking = {i for i, its in shares.items() if sum(its) > _ASKING_SHARE * len(its)}
        asks = (analysis.acts[:, ACTS.index("ask")] > _SURE_QUESTION).tolist()
        self.asked_about = {
            u.intent for u, is_question in zip(own, asks, strict=True) if is_question
        }
        # Where an intent stops something, such wording may well ask for it.
        self._can_stop = any(_HAS_STOP.search(utterance.text) for utterance in own)
        requests = (analysis.acts[:, ACTS.index("request")] > 0.5).tolist()
        self.commands = [
            b for u, r in zip(own, requests, strict=True) if r and (b := bare_command(u))
        ]
        orders = Counter(
            u.intent
            for u, r in zip(own, requests, strict=True)
            if r and not _LOOKS_UP.search(u.text)
        )
        self.commanding = {i for i, its in shares.items() if i and 2 * orders[i] > len(its)}

    def refusal(self, utterance: Utterance) -> int:
        """Of one of the project's own examples, which is to be acted on whatever it looks like."""
        is_plain = (
            utterance.intent not in self.asking or "不" in utterance.text or "别" in utterance.text
        )
        return COMMAND if is_plain else IGNORED

    def wrapped(self, command: Utterance, rng: random.Random) -> Labelled:
        """One of `commands` as a request, a prohibition, a question or a story."""
        [act] = rng.choices(list(_WRAPPED_ACTS), list(_WRAPPED_ACTS.values()))
        before, after = rng.choice(self._wrappers[act])
        if act == "forbid" and not self._can_stop and rng.random() < _STOPPED_SHARE:
            before, after = rng.choice(_STOPS), ""
        if command.text.endswith("了"):
            after = after.lstrip("了过")
        slots = tuple(slot.moved(len(before)) for slot in command.slots)
        return Utterance(before + command.text + after, command.intent, slots), REFUSALS[act]


def bare_command(utterance: Utterance) -> Utterance | None:
    """The verb phrase alone, if it plainly is one."""
    match = len(utterance.text) <= _LONGEST_COMMAND and _POLITENESS.fullmatch(utterance.text)
    if not match or _NOT_BARE.search(match[1]):
        return None
    start, end = match.span(1)
    if any(slot.start < start or slot.end > end for slot in utterance.slots):
        return None
    if sum(slot.end - slot.start for slot in utterance.slots) >= end - start:
        return None
    return Utterance(match[1], utterance.intent, tuple(s.moved(-start) for s in utterance.slots))
