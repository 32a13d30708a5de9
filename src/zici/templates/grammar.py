"""A template as a tree that can be drawn from, in time that one sentence's length bounds."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from zici.data.utterance import SlotLabel


class Piece(NamedTuple):
    text: str
    label: SlotLabel | None = None
    value: str | None = None
    is_number: bool = False


class Filler(Protocol):
    """What stands in a template's braces."""

    @property
    def size(self) -> int: ...

    @property
    def depth(self) -> int: ...

    def draw(self, rng: Random) -> tuple[str, str | None]:
        """A text, and what it stands for if not for itself."""


class Node:
    size = 1
    """No draw has more characters than this, or more pieces."""
    depth = 1
    labels: frozenset[SlotLabel] = frozenset()

    def draw(self, rng: Random) -> Iterator[Piece]:
        raise NotImplementedError


class Text(Node):
    def __init__(self, text: str) -> None:
        self.piece, self.size = Piece(text), max(len(text), 1)

    def draw(self, rng: Random) -> Iterator[Piece]:
        yield self.piece


class Blank(Node):
    def __init__(self, filler: Filler, label: SlotLabel | None, is_number: bool = False) -> None:
        self.filler, self.label, self.is_number = filler, label, is_number
        self.size, self.depth = filler.size, filler.depth + 1
        self.labels = frozenset([label] if label else [])

    def draw(self, rng: Random) -> Iterator[Piece]:
        text, value = self.filler.draw(rng)
        yield Piece(text, self.label, value, self.is_number)


class Series(Node):
    def __init__(self, items: Sequence[Node]) -> None:
        self.items = items
        self.size = sum(item.size for item in items) or 1
        self.depth = 1 + max((item.depth for item in items), default=0)
        self.labels = frozenset().union(*(item.labels for item in items))

    def chosen(self, rng: Random) -> Sequence[Node]:
        return self.items

    def draw(self, rng: Random) -> Iterator[Piece]:
        for item in self.chosen(rng):
            yield from item.draw(rng)


class Permutation(Series):
    def chosen(self, rng: Random) -> Sequence[Node]:
        return rng.sample(self.items, len(self.items))


class Choice(Series):
    def __init__(self, items: Sequence[Node]) -> None:
        super().__init__(items)
        self.size = max(item.size for item in items)

    def chosen(self, rng: Random) -> Sequence[Node]:
        return (rng.choice(self.items),)
