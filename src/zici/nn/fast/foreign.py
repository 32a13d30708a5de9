"""A project's own wording about other things: 打开空调 gives 打开账户, which is out of scope."""

import random
from collections import Counter, defaultdict

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.nn.fast.frozen import FrozenBackbone
from zici.text.segmenter import Segmenter
from zici.values.matching import NUMERALS

_LONGEST, _MOST_THINGS = 40, 300
_NEW_VALUE_SHARE = 0.3  # A slot whose examples bring a new value less often is of a closed class.
_COMPOUND_SHARE = 0.2


class ForeignCommands:
    frames: list[list[str | None]]
    """The words of each example that names a thing, with None for each such name."""

    def __init__(
        self,
        data: Dataset,
        closed: set[str],
        own: list[Utterance],
        others: list[str],
        backbone: FrozenBackbone,
    ) -> None:
        """The other things are the nouns of `others` that are least like the project's."""
        self.frames = []
        ours = {value for name in closed for value in data.values.get(name, [])[:_MOST_THINGS]}
        for utterance in own:
            pieces = _pieces(utterance, closed) if len(utterance.text) <= _LONGEST else []
            if things := [word for word, is_thing in pieces if is_thing]:
                ours.update(things)
                frame = [None if is_thing else word for word, is_thing in pieces]
                # Where the wording is no more than a verb, only the thing can tell.
                self.frames += [frame] * (
                    3 if any(s.name in closed for s in utterance.slots) else 1
                )
        characters = set("".join(ours))
        found = {word for text in others for word, is_thing in _words(text) if is_thing}
        found |= {
            sample.text[start:end]
            for sample in backbone.samples.background[::8]
            for _, start, end in sample.slots
            if 1 < end - start < 5 and NUMERALS.isdisjoint(sample.text[start:end])
        }
        nouns = sorted(noun for noun in found if characters.isdisjoint(noun))
        if not (self.frames and nouns):
            self.frames = []
            return
        words = [*nouns, *sorted(word[:_LONGEST] for word in ours if word[:_LONGEST].strip())]
        meanings = backbone.analyse(list(map(Utterance, words))).meanings
        cosines = (meanings[: len(nouns)] @ meanings[len(nouns) :].t()).amax(1)
        self._nouns = [nouns[i] for i in cosines.argsort(stable=True)[: 1 + len(nouns) * 2 // 3]]

    def draw(self, rng: random.Random) -> Utterance:
        def thing() -> str:
            return "".join(rng.choices(self._nouns, k=1 + (rng.random() < _COMPOUND_SHARE)))

        return Utterance("".join(word or thing() for word in rng.choice(self.frames)), OUT_OF_SCOPE)


def closed_slots(data: Dataset) -> set[str]:
    """Those that name one of a few things, such as a device. A song's may hold anything."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for utterance in data:
        for slot in utterance.slots:
            counts[slot.name][utterance.text[slot.start : slot.end]] += 1
    closed = set(data.complete)
    for name in counts.keys() - data.slot_types.keys():
        values = counts[name]
        if sum(count == 1 for count in values.values()) < _NEW_VALUE_SHARE * values.total():
            nouns = sum(n for value, n in values.items() if Segmenter().tag(value)[-1][1] == "n")
            closed |= {name} if nouns > values.total() / 2 else set()
    return closed


def _pieces(utterance: Utterance, closed: set[str]) -> list[tuple[str, bool]]:
    pieces, done = [], 0
    for slot in utterance.slots:
        pieces += _words(utterance.text[done : slot.start])
        pieces.append((utterance.text[slot.start : slot.end], slot.name in closed))
        done = slot.end
    return pieces + _words(utterance.text[done:])


def _words(text: str) -> list[tuple[str, bool]]:
    return [(word, tag == "n" and len(word) > 1) for word, tag in Segmenter().tag(text)]
