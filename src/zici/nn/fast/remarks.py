"""A remark and then a command, as in 都38度了，打开空调. Only the command counts."""

import random
import re

from zici.data.utterance import Utterance
from zici.pretrained.backbone import Samples

_SHORT_TALK = re.compile(r"([^\W不别別没沒]{2,9})\W*")
_OPENINGS = "", "", "都", "已经", "唉，", "哎呀", "唉……", "今天"
_UNITS = "", "度", "℃", "%", "天", "次", "岁", "块"
_LONGEST = 40


class Remarks:
    def __init__(self, own: list[Utterance], samples: Samples) -> None:
        self.commands = [utterance for utterance in own if len(utterance.text) <= _LONGEST]
        talk = (_SHORT_TALK.fullmatch(s.text) for s in samples.background if s.intent is None)
        self._talk = [match[1] for match in talk if match]

    def draw(self, rng: random.Random) -> Utterance:
        remark, command = rng.choice(self._talk), rng.choice(self.commands)
        if rng.random() < 0.4:
            remark = f"{rng.choice(_OPENINGS)}{rng.randrange(1, 60)}{rng.choice(_UNITS)}了"
        slots = tuple(slot.moved(len(remark) + 1) for slot in command.slots)
        return Utterance(f"{remark}，{command.text}", command.intent, slots)
