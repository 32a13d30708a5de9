"""What a model knows of characters: their plain forms and their sounds.

The tables travel in the model, so parsing needs neither OpenCC nor pypinyin, and a result does
not move with their versions.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator
from functools import cache, cached_property, lru_cache

from msgspec import Struct

_TABLE_SIZE = 0x20000
_HAN = range(0x4E00, 0xA000)
_NEAR_SOUNDS = [(r"^([zcs])h", r"\1"), (r"^n", "l"), (r"([aei]n)g$", r"\1")]


class Script(Struct, dict=True):
    variants: str
    plain: str
    """The plain form of each of `variants`. One character for one, so offsets stay put."""
    homophones: list[str]
    """Groups of characters that sound alike, taking z/zh, n/l and in/ing as the same."""
    second_readings: dict[str, str]
    """For a character with two readings, such as 调, the sound of its other one."""

    @cached_property
    def folding(self) -> list[int]:
        """For `str.translate`: to half-width, lower-case and simplified forms."""
        return _table(self.variants, self.plain)

    @cached_property
    def sounds(self) -> list[int]:
        """For `str.translate`: each Han character to the first that sounds like it."""
        firsts = "".join(group[0] * len(group) for group in self.homophones)
        return _table("".join(self.homophones), firsts)

    def readings(self, text: str) -> Iterator[str]:
        """How a text may sound: as usual, then with one character read its other way."""
        usual = text.translate(self.sounds)
        yield usual
        for index, character in enumerate(text):
            if other := self.second_readings.get(character):
                yield usual[:index] + other + usual[index + 1 :]


@lru_cache(maxsize=4)
def _table(sources: str, targets: str) -> list[int]:
    # A list, as `str.translate` pays for an exception on each character that a dict lacks.
    table = list(range(_TABLE_SIZE))
    for source, target in zip(map(ord, sources), map(ord, targets), strict=True):
        table[source] = target
    return table


@cache
def current_script() -> Script:
    """From the installed libraries; needs the train extra."""
    plain_forms = _plain_forms()
    return Script("".join(plain_forms), "".join(plain_forms.values()), *_sounds(plain_forms))


def _plain_forms() -> dict[str, str]:
    from opencc import OpenCC

    han = [chr(code) for code in range(0x3400, _HAN.stop)]
    converted = OpenCC("t2s").convert("\n".join(han)).split("\n")
    simplified = {old: new for old, new in zip(han, converted, strict=True) if ord(new) in _HAN}
    plain_forms = {}
    for character in map(chr, range(_TABLE_SIZE)):
        narrow = unicodedata.normalize("NFKC", character)
        plain = (narrow if len(narrow) == 1 else character).lower()[0]
        plain = simplified.get(plain, plain)
        if plain != character:
            plain_forms[character] = plain
    return plain_forms


def _sounds(variants: Container[str]) -> tuple[list[str], dict[str, str]]:
    from pypinyin.contrib.tone_convert import to_normal
    from pypinyin.phrases_dict import phrases_dict
    from pypinyin.pinyin_dict import pinyin_dict

    @cache
    def sound(reading: str) -> str:
        syllable = to_normal(reading)
        for pattern, merged in _NEAR_SOUNDS:
            syllable = re.sub(pattern, merged, syllable)
        return syllable

    usual = {
        chr(code): sound(pinyin_dict[code].partition(",")[0])
        for code in _HAN
        if code in pinyin_dict and chr(code) not in variants
    }
    groups: dict[str, list[str]] = {}
    for character, syllable in usual.items():
        groups.setdefault(syllable, []).append(character)
    # The dictionary lists many dead readings; one that several phrases use is alive.
    uses = Counter(
        (character, sound(readings[0]))
        for phrase, syllables in phrases_dict.items()
        for character, readings in zip(phrase, syllables, strict=False)
    )
    second_readings: dict[str, str] = {}
    for (character, syllable), count in uses.most_common():
        if count >= 3 and syllable in groups and usual.get(character, syllable) != syllable:
            second_readings.setdefault(character, groups[syllable][0])
    return ["".join(group) for group in groups.values()], second_readings
