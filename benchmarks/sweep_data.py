"""Made-up Chinese of any shape, the same for the same seed."""

import random
from dataclasses import dataclass
from itertools import accumulate

from zici import Dataset, Slot, Utterance

WRONG_LABELS = 0.05
"""So that `check` has findings and the report has errors."""

_COMMON_CHARACTERS = [
    bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)
]
_N_WORDS, _WORDS_AN_INTENT, _VALUES_A_SLOT, _SLOTS_AN_INTENT = 20_000, 3, 500, 3
_CLAUSE_LENGTH = 12


@dataclass(frozen=True)
class Shape:
    examples: int = 2_000
    intents: int = 10
    slots: int = 10
    characters: int = _CLAUSE_LENGTH


class Language:
    """Each intent has its own words and slots, among words that all share, by Zipf's law."""

    def __init__(self, shape: Shape) -> None:
        self.shape, rng = shape, random.Random(0)
        self._words = words(_N_WORDS, rng)
        self._weights = list(accumulate(1 / rank for rank in range(1, _N_WORDS + 1)))
        self._cues = [words(_WORDS_AN_INTENT, rng) for _ in range(shape.intents)]
        self._leads = words(shape.slots, rng)
        self._values = [words(_VALUES_A_SLOT, rng, (2, 3, 4)) for _ in range(shape.slots)]

    def data(self, seed: int = 0) -> Dataset:
        rng, shape = random.Random(seed), self.shape
        return Dataset(
            [
                self._utterance(row % shape.intents, shape.characters, rng)
                for row in range(shape.examples)
            ]
        )

    def _utterance(self, intent: int, length: int, rng: random.Random) -> Utterance:
        """Exactly `length` characters, in clauses that have a slot each."""
        text, slots = "", []
        while len(text) < length:
            text += "，" * bool(text)
            end = len(text) + _CLAUSE_LENGTH
            text += self._word(rng) + rng.choice(self._cues[intent])
            if self.shape.slots:
                its_own = max(_SLOTS_AN_INTENT, self.shape.slots // self.shape.intents)
                slot = (intent * its_own + rng.randrange(its_own)) % self.shape.slots
                start = len(text := text + self._leads[slot])
                text += rng.choice(self._values[slot])
                if len(text) <= length:
                    slots.append(Slot(f"slot{slot}", start, len(text)))
            while len(text) < end:
                text += self._word(rng)
        if rng.random() < WRONG_LABELS:
            intent = rng.randrange(self.shape.intents)
        return Utterance(text[:length], f"intent{intent}", tuple(slots))

    def _word(self, rng: random.Random) -> str:
        return rng.choices(self._words, cum_weights=self._weights)[0]


def words(count: int, rng: random.Random, lengths: tuple[int, ...] = (1, 2, 2)) -> list[str]:
    return ["".join(rng.choices(_COMMON_CHARACTERS, k=rng.choice(lengths))) for _ in range(count)]
