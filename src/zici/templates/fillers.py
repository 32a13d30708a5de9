"""What a template's braces are filled with: listed values, numbers, dates and free text."""

import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from random import Random

from hassil.numbers import get_rbnf_engine

from zici.data.utterance import SlotType
from zici.templates.grammar import Node, Text
from zici.templates.library import Range
from zici.templates.spelling import spell
from zici.values.resolve.sampling import sample

_FREE_SIZE = 60
_MAX_SPELLED, _MAX_NUMBER_SAYINGS = 10**9, 1001
_MAX_SAYINGS, _PATIENCE = 200, 60


class Values:
    def __init__(self, entries: Sequence[tuple[Node, str | None]]) -> None:
        self.entries = entries
        self.size = max(node.size for node, _ in entries)
        self.depth = max(node.depth for node, _ in entries)

    def draw(self, rng: Random) -> tuple[str, str | None]:
        node, value = rng.choice(self.entries)
        return _said(node, rng), value

    @cached_property
    def sayings(self) -> list[tuple[str, str]]:
        """Each with what it stands for. A value with very many gives only some."""
        rng = Random(0)
        return [
            (said, value or said)
            for node, value in self.entries
            for said in _distinct(node, rng)
            if said
        ]


def _said(node: Node, rng: Random) -> str:
    """A plain value keeps its own spacing."""
    return node.piece.text.strip() if isinstance(node, Text) else spell(node.draw(rng))[0]


def _distinct(node: Node, rng: Random) -> Iterator[str]:
    seen: set[str] = set()
    repeats, patience = 0, 0 if isinstance(node, Text) else _PATIENCE
    while not seen or (repeats < patience * len(seen) ** 0.5 and len(seen) < _MAX_SAYINGS):
        said = _said(node, rng)
        repeats = repeats + 1 if said in seen else 0
        if not repeats:
            seen.add(said)
            yield said


@dataclass(frozen=True)
class Numbers:
    range: Range
    language: str
    size = _FREE_SIZE
    depth = 1

    @cached_property
    def sayings(self) -> list[tuple[str, str]]:
        """The resolver reads only digits and Chinese, so other words are synonyms of digits."""
        if not self._needs_sayings:
            return []
        numbers = [n + part for n in self.range.numbers for part in (0, *self.range.fractions)]
        pairs = ((_in_words(number, self.language), str(number)) for number in numbers)
        return [(words, digits) for words, digits in pairs if words != digits]

    @property
    def _needs_sayings(self) -> bool:
        is_short = not self.range.numbers[_MAX_NUMBER_SAYINGS:]
        return self.range.words and is_short and not self.language.startswith("zh")

    def draw(self, rng: Random) -> tuple[str, str | None]:
        numbers, fractions = self.range.numbers, self.range.fractions
        count = (numbers[-1] - numbers[0]) // numbers.step + 1
        # People mostly say small numbers, which an even draw from a long range would miss.
        index = rng.randrange(count) if rng.random() < 0.6 else int(count ** rng.random()) - 1
        number: float = numbers[min(index, count - 1)]
        if fractions and number >= 0 and number != numbers[-1] and rng.random() < 0.2:
            number += rng.choice(fractions)
        in_words = self.range.words and (not self.range.digits or rng.random() < 0.5)
        if not in_words or abs(number) >= _MAX_SPELLED:
            return str(number), None
        words = _in_words(number, self.language)
        if self._needs_sayings:
            return words, str(number)
        return "两" if words == "二" and rng.random() < 0.7 else words, None


@lru_cache(4096)
def _in_words(number: float, language: str) -> str:
    with suppress(ValueError):  # A language with no rules for numbers has only digits.
        words = get_rbnf_engine(language).format_number(number).text
        return words.replace("-", " ").replace("\N{SOFT HYPHEN}", "")
    return str(number)


@dataclass(frozen=True)
class Typed:
    type: SlotType
    known: Sequence[str]
    size = _FREE_SIZE
    depth = 1

    def draw(self, rng: Random) -> tuple[str, None]:
        like = rng.choice(self.known) if self.known else None
        return like if like and rng.random() < 0.3 else sample(self.type, rng, like), None


@dataclass
class Material:
    """From the templates that have no wildcard."""

    sentences: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class FreeText:
    """So varied that only the wording around it can tell where it is."""

    known: Sequence[str]
    material: Material
    is_chinese: bool
    size = _FREE_SIZE
    depth = 1

    def draw(self, rng: Random) -> tuple[str, None]:
        if self.known and rng.random() < 0.5:
            return rng.choice(self.known), None
        # A command inside another, as in 五分钟后关灯, must not be taken for the command itself.
        if self.material.sentences and rng.random() < 0.2:
            return rng.choice(self.material.sentences), None
        words = [self._word(rng) for _ in range(rng.choice([1, 1, 1, 2, 2, 3]))]
        return ("" if self.is_chinese else " ").join(words), None

    def _word(self, rng: Random) -> str:
        kind = rng.random()
        if self.is_chinese and kind < 0.7:
            return rng.choice(_everyday_words())
        if self.is_chinese and kind < 0.95:
            return "".join(rng.choice(rng.choice(_everyday_words())) for _ in range(2))
        if self.material.words and kind < 0.35:
            return rng.choice(self.material.words)
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 8)))


@cache
def _everyday_words() -> list[str]:
    return files(__package__).joinpath("everyday_words.txt").read_text("utf-8").split()
