"""Overlapping windows on a text that is longer than its network can take."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from zici.text.featurizer import ID_BYTES, Encoded, Featurizer, Words

_MARGIN = 24
_RUN_CHARACTERS = 100_000


class Window(NamedTuple):
    start: int
    text: str
    words: Words
    encoded: Encoded
    own: range
    """The offsets that this window answers for; the rest of it is context."""


def fits(featurizer: Featurizer, encoded: Encoded) -> bool:
    if featurizer.max_rows is None:
        return True
    row_bytes = ID_BYTES * prod(next(iter(featurizer.inputs.values())))
    return len(encoded.ids[0]) <= featurizer.max_rows * row_bytes


def windows(featurizer: Featurizer, text: str, words: Words = None) -> list[Window]:
    """Halves the text until every part fits. Most texts are one window."""

    def halves(start: int, part: str, part_words: Words, own: range) -> list[Window]:
        encoded = featurizer.encode(part, part_words)
        if fits(featurizer, encoded) or encoded.length < 2:
            return [Window(start, part, part_words, encoded, own)]
        spans = featurizer.spans(part, part_words)
        middle, margin = len(spans) // 2, min(_MARGIN, len(spans) // 8)
        cut = min(max(start + spans[middle][0], own.start), own.stop)
        left, right = spans[middle + margin - 1][1], spans[middle - margin][0]
        return [
            *halves(start, *cut_out(part, part_words, 0, left), range(own.start, cut)),
            *halves(start + right, *cut_out(part, part_words, right, None), range(cut, own.stop)),
        ]

    return halves(0, text, words, range(len(text)))


def runs(sizes: Iterable[int]) -> Iterator[slice]:
    """Consecutive texts that are few enough to hold encoded at once, given their characters."""
    start = end = held = 0
    for end, size in enumerate(sizes, 1):
        if (held := held + size) >= _RUN_CHARACTERS:
            yield slice(start, end)
            start, held = end, 0
    if start < end:
        yield slice(start, end)


def cut_out(text: str, words: Words, start: int, end: int | None) -> tuple[str, Words]:
    """A slice of a text, with the words and parts of words that spell it."""
    part = text[start:end]
    if words is None:
        return part, None
    skip, take = len("".join(text[:start].split())), len("".join(part.split()))
    kept = []
    for word in words:
        letters = "".join(word.split())
        kept.append(letters[max(skip, 0) : max(skip + take, 0)])
        skip -= len(letters)
    return part, [word for word in kept if word]
