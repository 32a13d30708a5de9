"""Units as integer codes, and the n-gram keys that a graph makes of them.

A unit is a row of codes, one for each plane. A network reads each unit's window: its own row,
the one before and the two after. One integer product then turns a window into a key for each
feature, so Python never builds or looks up an n-gram.
"""

import zlib
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zici.text.units import is_run

BEFORE, WINDOW = 1, 4
SYMBOL, SOUND = 0, 1
"""The planes that every model has."""
MAX_SPELLED = 32
_MAX_NAMED_DIGITS = 2  # A longer number may be someone's, so only its length shows.


class Feature(NamedTuple):
    """An n-gram of one plane. Its key is the dot product of its codes and `factors`."""

    plane: int
    first: int
    """Its first unit's place in the window."""
    factors: tuple[int, ...]


# The backbone's keys are made with these, so they cannot change. Each is from 2**28 to 2**29, so
# that no key overflows or is as small as an evidence id.
UNIT = Feature(SYMBOL, 1, (402_653_189,))
UNIT_SOUND = Feature(SOUND, 1, (311_527_861,))
WORDS = (
    Feature(SYMBOL, 1, (479_001_599, 287_654_341)),
    Feature(SYMBOL, 0, (373_587_883, 512_927_377, 334_214_459)),
    Feature(SYMBOL, 0, (433_494_437, 275_604_541, 492_876_847, 353_868_013)),
)
"""Dictionary words of two, three and four characters, each near the window's middle."""
PRETRAINED = UNIT, UNIT_SOUND, *WORDS
PAIR = Feature(SYMBOL, 0, (452_930_459, 295_075_153))
SOUND_PAIR = Feature(SOUND, 1, (393_342_739, 523_567_091))
ENDING_FACTOR, GIVEN_WORD_FACTOR = 344_800_741, 467_993_693


def factor_matrix(features: Sequence[Feature], n_planes: int) -> NDArray[np.int64]:
    """(window * planes, features)"""
    matrix = np.zeros((WINDOW, n_planes, len(features)), np.int64)
    for column, (plane, first, factors) in enumerate(features):
        matrix[first : first + len(factors), plane, column] = factors
    return matrix.reshape(-1, len(features))


def windows_of(codes: "bytes | array[int]", n_texts: int, n_planes: int) -> NDArray[np.int64]:
    """(texts, units, window * planes), of equally long texts that have their edge rows."""
    row, text = 8 * n_planes, memoryview(codes).nbytes // n_texts
    shape = n_texts, text // row - WINDOW + 1, WINDOW * n_planes
    return np.ndarray(shape, np.int64, codes, 0, (text, row, 8))


def find_keys(known: NDArray[np.int64], keys: NDArray[np.int64]) -> tuple[Any, Any]:
    """Where each key is among the sorted `known`, and whether it is there."""
    at = known.searchsorted(keys).clip(max=len(known) - 1)
    return at, known[at] == keys


def code(name: str) -> int:
    """A character's code point. For anything longer, a hash past every code point."""
    return ord(name) if len(name) == 1 else zlib.crc32(name.encode()) >> 2 | 1 << 30


def symbol(unit: str) -> str:
    return kind(unit) if len(unit) > _MAX_NAMED_DIGITS and unit.isdigit() else unit


def kind(run: str) -> str:
    """What a run of letters or digits shares with others like it."""
    return f"<{min(len(run), 7)} digits>" if run.isdigit() else "<letters>"


def sound(unit: str, sounds: list[int]) -> str:
    return kind(unit) if is_run(unit) else unit[0].translate(sounds)


def word_key(word: Sequence[str]) -> int:
    return sum(map(int.__mul__, WORDS[len(word) - 2].factors, map(code, word)))


def letter_grams(unit: str) -> list[str]:
    """What a misspelt or inflected word shares with its usual form."""
    if not is_run(unit):
        return []
    word = f"<{unit[:MAX_SPELLED]}>"
    return [word[i : i + n] for n in range(2, 6) for i in range(len(word) - n + 1)]
