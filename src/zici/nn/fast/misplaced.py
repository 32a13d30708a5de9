"""A project's own values in other commands: 给团子喂粮 gives 给团子拍照, which is out of scope."""

import random
from itertools import takewhile

from zici.data.utterance import OUT_OF_SCOPE, Utterance
from zici.nn.fast.speech_acts import bare_command
from zici.pretrained.backbone import Sample
from zici.text.segmenter import Segmenter

_LONGEST_OPENING, _LONGEST_DEED = 16, 8
_OPENING_SHARE = 0.5
_FUNCTION_WORDS = "p", "r", "u", "d", "c"  # The first letters of their parts of speech.
_LEADING = {"给", "把", "帮", "让", "请", "替", "为"}


class MisplacedValues:
    def __init__(self, own: list[Utterance], others: list[Sample], slots: set[str]) -> None:
        """Only the values of `slots` are moved, as a song's name may well tell the intent."""
        self.values = [u.text[s.start : s.end] for u in own for s in u.slots if s.name in slots]
        self._frames = [sample for sample in others if sample.slots]
        self._openings = [opening for u in own if (opening := _opening(u, slots))]
        commands = (bare_command(Utterance(s.text)) for s in others if s.act == "request")
        self._deeds = [u.text for u in commands if u and len(u.text) <= _LONGEST_DEED]
        if not self._frames:
            self.values = []

    def draw(self, rng: random.Random) -> Utterance:
        if self._openings and self._deeds and rng.random() < _OPENING_SHARE:
            return Utterance(rng.choice(self._openings) + rng.choice(self._deeds), OUT_OF_SCOPE)
        frame = rng.choice(self._frames)
        _, start, end = rng.choice(frame.slots)
        return Utterance(
            frame.text[:start] + rng.choice(self.values) + frame.text[end:], OUT_OF_SCOPE
        )


def _opening(utterance: Utterance, slots: set[str]) -> str:
    """Up to the end of the last value that no word with a meaning of its own comes before."""

    def says_nothing(text: str) -> bool:
        return all(
            w in _LEADING or tag.startswith(_FUNCTION_WORDS) for w, tag in Segmenter().tag(text)
        )

    end = 0
    for slot in takewhile(lambda s: s.name in slots and s.end <= _LONGEST_OPENING, utterance.slots):
        if not says_nothing(utterance.text[end : slot.start]):
            break
        end = slot.end
    return utterance.text[:end]
