"""Complaints, made from a project's own commands: 音量调大 gives 音量太小了, and not 音量太大了.

A complaint has the words of the opposite command, so without these it would get that intent.
"""

import random
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from zici.data.utterance import OUT_OF_SCOPE, Utterance
from zici.text.segmenter import Segmenter

_MORE, _LESS = "高大亮快多热暖强长湿响", "低小暗慢少冷凉弱短干轻"
_ANTONYMS = dict(zip(_MORE + _LESS, _LESS + _MORE, strict=True))
_DEGREE = re.compile(
    rf"(?<=[调开放弄变提升抬加增降减压缩再更])([{_MORE}{_LESS}])|([{_MORE}{_LESS}])[和快声]?(?=一?[点些])"
)
_VERBS = {
    "湿": "[加增]湿",
    "干": "[除排抽]湿",
    "高": "上调|往上|升(?!级)|抬|增加|提额|加[一点热温]",
}
_VERBS |= {"低": "下调|往下|降|放下|减[一点]"}
_NOT_A_REQUEST = re.compile("[太不别]|有点|快点")
_DIRECTED_SHARE = 0.4
_TOO_MUCH = [
    "{}太{}了",
    "{}太{}了",
    "{}太{}了",
    "{}太{}",
    "{}有点{}",
    "{}有点儿{}",
    "{}好{}啊",
    "{}这么{}",
    "{}怎么这么{}",
    "{}也太{}了吧",
    "{}还是太{}",
    "{}调得太{}了",
    "{}不要太{}",
    "{}别太{}",
    "{}不要那么{}",
    "{}别这么{}",
    "{}{}得受不了",
    "{}{}死了",
    "{}偏{}",
]
_NOT_ENOUGH = ["{}不够{}", "{}还是不够{}", "{}不太{}"]


class _Direction(NamedTuple):
    intent: str
    adjectives: list[str]
    subjects: list[str]
    characters: set[str]

    @property
    def is_more(self) -> bool:
        return self.adjectives[0] in _MORE


class Complaints:
    def __init__(self, own: list[Utterance]) -> None:
        texts = defaultdict(list)
        for utterance in own:
            texts[utterance.intent or ""].append(utterance)
        self.directions = [d for pair in texts.items() if (d := _direction(*pair))]

    def draw(self, rng: random.Random) -> Utterance:
        """With the intent that mends it, or out of scope if there is none."""
        direction = rng.choice(self.directions)
        adjective, subject = rng.choice(direction.adjectives), rng.choice([*direction.subjects, ""])
        if not subject and adjective in "高低大小多少":
            subject = rng.choice(direction.subjects or [""])
        if rng.random() < 0.15:
            return Utterance(rng.choice(_NOT_ENOUGH).format(subject, adjective), direction.intent)
        frame = rng.choice(_TOO_MUCH)
        if rng.random() < 0.5:
            return Utterance(frame.format(subject, _ANTONYMS[adjective]), direction.intent)
        return Utterance(frame.format(subject, adjective), self._opposite(direction))

    def _opposite(self, direction: _Direction) -> str:
        def likeness(other: _Direction) -> float:
            shared = direction.characters & other.characters
            return len(shared) / len(direction.characters | other.characters)

        others = [other for other in self.directions if other.is_more != direction.is_more]
        best = max(others, key=likeness, default=None)
        return best.intent if best and likeness(best) > 0.2 else OUT_OF_SCOPE


def _direction(intent: str, utterances: list[Utterance]) -> _Direction | None:
    """If the intent asks for more of something, or for less."""
    found: list[tuple[str, Utterance]] = []
    for utterance in utterances:
        text = utterance.text
        said = [a or b for a, b in _DEGREE.findall(text)]
        said += [adjective for adjective, verbs in _VERBS.items() if re.search(verbs, text)]
        found += [(said[0], utterance)] if said and not _NOT_A_REQUEST.search(text) else []
    more, less = ([pair for pair in found if pair[0] in side] for side in (_MORE, _LESS))
    agreeing = max(more, less, key=len)
    if abs(len(more) - len(less)) < _DIRECTED_SHARE * len(utterances):
        return None
    nouns = Counter(
        word
        for _, utterance in agreeing
        for word, tag in Segmenter().tag(utterance.text)
        if tag.startswith("n") and _ANTONYMS.keys().isdisjoint(word[-1]) and word[0] not in "调点"
    )
    adjectives = [adjective for adjective, _ in agreeing]
    adjectives += [
        same for a in adjectives[:2] for same in {"高": "多大", "低": "少小"}.get(a, "")
    ][:2]
    characters = set("".join(utterance.text for _, utterance in agreeing)) - _ANTONYMS.keys()
    return _Direction(intent, adjectives, list(nouns.elements()), characters)
