"""The plain forms and sounds of characters, which the backbone's keys depend on."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from functools import cache

from opencc import OpenCC
from pypinyin.contrib.tone_convert import to_normal
from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

from zici.text.script import TABLE_SIZE, Script

_HAN = range(0x4E00, 0xA000)
_NEAR_SOUNDS = [(r"^([zcs])h", r"\1"), (r"^n", "l"), (r"([aei]n)g$", r"\1")]


def make_script() -> Script:
    plain_forms = _plain_forms()
    return Script("".join(plain_forms), "".join(plain_forms.values()), *_sounds(plain_forms))


def _plain_forms() -> dict[str, str]:
    han = [chr(code) for code in range(0x3400, _HAN.stop)]
    converted = OpenCC("t2s").convert("\n".join(han)).split("\n")
    simplified = {old: new for old, new in zip(han, converted, strict=True) if ord(new) in _HAN}
    plain_forms = {}
    for character in map(chr, range(TABLE_SIZE)):
        narrow = unicodedata.normalize("NFKC", character)
        plain = (narrow if len(narrow) == 1 else character).lower()[0]
        plain = simplified.get(plain, plain)
        if plain != character:
            plain_forms[character] = plain
    return plain_forms


def _sounds(variants: Container[str]) -> tuple[list[str], dict[str, str]]:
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
