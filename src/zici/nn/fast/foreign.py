"""A project's own wording about other things: 打开空调 gives 打开账户, which is out of scope."""

import random

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.text.segmenter import Segmenter

_LONGEST = 40


class ForeignCommands:
    frames: list[list[str | None]]
    """The words of each example that names a thing, with None for each such name."""

    def __init__(self, data: Dataset, own: list[Utterance], others: list[str]) -> None:
        """The other things are the nouns of `others` that share no character with the project's."""
        ours = {c for name in data.complete for value in data.values.get(name, ()) for c in value}
        self.frames = []
        for utterance in own:
            pieces = _pieces(utterance, data.complete) if len(utterance.text) <= _LONGEST else []
            ours.update(*(word for word, is_thing in pieces if is_thing))
            if any(is_thing for _, is_thing in pieces):
                self.frames.append([None if is_thing else word for word, is_thing in pieces])
        nouns = {word for text in others for word, is_thing in _words(text) if is_thing}
        self._nouns = sorted(noun for noun in nouns if ours.isdisjoint(noun))
        self.frames = self.frames if self._nouns else []

    def draw(self, rng: random.Random) -> Utterance:
        words = (word or rng.choice(self._nouns) for word in rng.choice(self.frames))
        return Utterance("".join(words), OUT_OF_SCOPE)


def _pieces(utterance: Utterance, complete: list[str]) -> list[tuple[str, bool]]:
    """An open slot, such as a song's, may hold anything, so it stays as it is."""
    pieces, done = [], 0
    for slot in utterance.slots:
        pieces += _words(utterance.text[done : slot.start])
        pieces.append((utterance.text[slot.start : slot.end], slot.name in complete))
        done = slot.end
    return pieces + _words(utterance.text[done:])


def _words(text: str) -> list[tuple[str, bool]]:
    return [(word, tag == "n" and len(word) > 1) for word, tag in Segmenter().tag(text)]
