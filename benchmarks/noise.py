"""Seeded mistakes of the kinds that typists and speech recognisers make."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from pypinyin import lazy_pinyin

from zici import Dataset, Utterance

_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def noisy(texts: Iterable[str], rate: float, seed: int = 0) -> list[str]:
    """`rate` is the chance of a mistake at each letter or Han character."""
    rng = random.Random(seed)
    return [with_typos(with_homophones(text, rate, rng), rate, rng) for text in texts]


def misheard(data: Dataset, rate: float, draws: int) -> Dataset:
    """Each sentence `draws` times over, with homophones, and with its labels."""
    rng = random.Random(0)
    return data.with_utterances(
        Utterance(with_homophones(u.text, rate, rng), u.intent, u.slots) for u in [*data] * draws
    )


def with_variants(data: Dataset) -> Dataset:
    """And a copy of each sentence with the slips that `fast` trains on, made by its own code."""
    from zici.nn.fast.augmentation import Variants
    from zici.text.script import current_script

    variants = Variants(data, current_script(), random.Random(0))
    return data.with_utterances([*data, *map(variants.misheard, data)])


def with_homophones(text: str, rate: float, rng: random.Random) -> str:
    """Common characters replaced by others of the same syllable. Offsets stay as they were."""
    homophones = _homophones()
    return "".join(
        rng.choice(homophones[c]) if c in homophones and rng.random() < rate else c for c in text
    )


def with_typos(text: str, rate: float, rng: random.Random) -> str:
    """Letters dropped, swapped with the one before, or doubled."""

    def mistype(word: re.Match[str]) -> str:
        typed = ""
        for letter in word[0]:
            if rng.random() >= rate:
                typed += letter
            else:
                typed = rng.choice([typed, typed[:-1] + letter + typed[-1:], typed + letter * 2])
        return typed or word[0]

    return _LATIN_WORD.sub(mistype, text)


@cache
def _homophones() -> dict[str, list[str]]:
    by_syllable = defaultdict(list)
    # The first level of GB 2312 is the 3,755 commonest characters.
    for row in range(0xB0, 0xD8):
        for cell in range(0xA1, 0xFA if row == 0xD7 else 0xFF):
            character = bytes([row, cell]).decode("gb2312")
            by_syllable[lazy_pinyin(character)[0]].append(character)
    return {
        character: [other for other in alike if other != character]
        for alike in by_syllable.values()
        if len(alike) > 1
        for character in alike
    }
