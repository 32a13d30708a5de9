"""The places where one command could end and the next begin, and their hashed features."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

import numpy as np
import rjieba
from numpy.typing import NDArray

from zici.text.tags import places
from zici.text.units import Splitter

# Not 之后, which carries meaning: 十分钟之后关灯.
CHINESE_JOINING_WORDS = (
    *("然后", "再", "接着", "接下来", "随后", "最后"),
    *("并且", "并", "顺便", "同时", "另外", "还有", "而且", "以及"),
)
ENGLISH_JOINING_WORDS = "and", "then", "also", "after that", "afterwards"
_ALSO_JOIN_NOUNS = frozenset({"还有", "以及", "and"})
# Both are matched in the text's plain form. A point inside 3.5 or a.com is no pause.
_PAUSE = re.compile(r"[;!?。、…~\n\r]|,(?<![0-9],(?=[0-9]))|\.(?![a-z0-9])")
_JOINING_WORD = re.compile(
    "|".join(sorted(CHINESE_JOINING_WORDS + ENGLISH_JOINING_WORDS, reverse=True))
)
# Where 最后 means "last" and not "lastly": 最后一班车, 最后的战役, 快进到最后.
_MEANS_LAST = re.compile(
    r"(?<=[到在至的是])最后|最后(?:[的一两二三几那这个首面边排期]|[0-9]|\W*$)"
).match
_FIRST_HAN = "\u2e80"
_GLUED = re.compile(r"[!-~]{2}").match

# A feature is some of the columns of the units near a gap. Unit 0 is the first after the gap.
_COLUMNS = "unit", "word", "grammar", "pause", "joined", "joining word"
_REACH = 4
_FEATURES: list[Mapping[str, tuple[int, ...]]] = [
    *({"unit": (place,)} for place in range(-4, 4)),
    *({"unit": (place, place + 1)} for place in range(-4, 3)),
    *({"unit": (place, place + 1, place + 2)} for place in range(-3, 1)),
    *({"word": (place,)} for place in range(-3, 3)),
    *({"grammar": (place,)} for place in range(-3, 3)),
    *({"grammar": (place, place + 1)} for place in (-2, -1, 0)),
    *({"grammar": (place, place + 1, place + 2)} for place in range(-3, 1)),
    *({"grammar": (-1,), "unit": (place,)} for place in (-4, -3, -2, 0)),
    {"grammar": (0,), "unit": (-1,)},
    # Repeating a feature eases its regularisation, so that little data can give it a large weight.
    *[{"pause": (0,)}] * 3,
    *[{"joined": (0,)}] * 6,
    {"pause": (0,), "joined": (0,)},
    {"joining word": (0,)},
    {},  # The bias.
]
"""A model's weights mean something only with these features: a change needs a new file format."""

NGRAM_FEATURES = [i for i, its in enumerate(_FEATURES) if len(its.get("unit", ())) > 1]
"""Those that tell the order of a text's units."""

WEIGHT_STEP = 1 / 32
"""A weight is stored as one signed byte, in these steps."""


class Gaps(NamedTuple):
    """One gap between each two units, leaving out pauses and joining words: they are in gaps."""

    spans: list[tuple[int, int]]
    joined: list[bool]
    """Whether each has a word that joins only clauses."""
    hashes: NDArray[np.uint32]
    """(gaps, features)"""


def boundary_log_odds(weights: bytes, gaps: Gaps) -> NDArray[np.float64]:
    """For each gap, the log odds that it lies between two commands."""
    table = np.frombuffer(weights, np.int8)
    log_odds: NDArray[np.float64] = table[gaps.hashes % len(table)].sum(1) * WEIGHT_STEP
    return log_odds


def find_gaps(splitter: Splitter, text: str) -> Gaps:
    plain = text.translate(splitter.script.folding)
    tagged = rjieba.tag(plain, False)  # Guessing at new words would glue commands together.
    words = [ids for word in tagged for ids in _word_ids(*word)]
    filler = _filler(plain, {0, *accumulate(len(word) for word, _ in tagged)})
    rows, spans, usable, previous = [0] * (_REACH * len(_COLUMNS)), [], [], 0
    for start, end in splitter.spans(text):
        if start in filler:
            continue
        gap = _gap_ids(plain[previous:start], plain[previous - 1 : previous] < _FIRST_HAN)
        rows += (_id(plain[start:end]), *words[start], *gap)
        if previous and not (previous == start and _GLUED(plain, start - 1)):
            spans.append((previous, start))
            usable.append(len(rows) // len(_COLUMNS) - 1)
        previous = end
    table = np.array(rows + [0] * (_REACH * len(_COLUMNS)), np.uint64).reshape(-1, len(_COLUMNS))
    around = table[np.array(usable, int)[:, None] + _PLACES].reshape(-1, len(_MULTIPLIERS))
    joined = table[usable, _COLUMNS.index("joined")].astype(bool).tolist()
    return Gaps(spans, joined, ((around @ _MULTIPLIERS + _SALTS) >> 32).astype(np.uint32))


def _filler(plain: str, word_edges: set[int]) -> set[int]:
    """The offsets of pauses and joining words. 再 is one, but not in 再见."""
    offsets = {pause.start() for pause in _PAUSE.finditer(plain)}
    for word in _JOINING_WORD.finditer(plain):
        if word_edges.issuperset(word.span()) and not _MEANS_LAST(plain, word.start()):
            offsets.update(range(*word.span()))
    return offsets


def _id(piece: str) -> int:
    return crc32(piece.encode())


@lru_cache(maxsize=1 << 12)
def _word_ids(word: str, part_of_speech: str) -> Sequence[tuple[int, int]]:
    """For each character: the word and its part of speech, with the character's place in it."""
    return [(_id(f"{word}{p}"), _id(f"{part_of_speech}{p}")) for p in places(len(word))]


@lru_cache(maxsize=256)
def _gap_ids(gap: str, spaces_words: bool) -> tuple[int, int, int]:
    """A space is a slight pause, except in a script that has one after every word."""
    pause = 2 if _PAUSE.search(gap) else int(gap.isspace() and not spaces_words)
    words = _JOINING_WORD.findall(gap)
    return pause, not _ALSO_JOIN_NOUNS.issuperset(words), _id(words[0]) if words else 0


def _odd_number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) | 1


_PLACES = np.arange(-_REACH, _REACH)
_SALTS = np.array([_odd_number(str(index)) for index in range(len(_FEATURES))], np.uint64)
_MULTIPLIERS = np.array(
    [
        [
            _odd_number(f"{index} {column} {place}") if place in feature.get(column, ()) else 0
            for index, feature in enumerate(_FEATURES)
        ]
        for place in range(-_REACH, _REACH)
        for column in _COLUMNS
    ],
    np.uint64,
)
"""Multiplying the ids around a gap by this hashes all of its features at once."""
