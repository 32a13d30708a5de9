"""One template, ready to give examples."""

from dataclasses import dataclass, field
from random import Random

from zici.data.utterance import MAX_TEXT_LENGTH, Utterance
from zici.templates.grammar import Node, Piece
from zici.templates.spelling import spell

_TRIES = 30
_SKIP_WORD_RATE = 0.08


@dataclass(eq=False, repr=False)
class Template:
    intent: str
    text: str
    place: str
    tree: Node
    skip_words: list[str] = field(default_factory=list)
    yielded: set[str] = field(default_factory=set)
    """The frames that it leaves to another intent."""
    ambiguous: set[tuple[str, str]] = field(default_factory=set)
    """Slots and sayings that stand for several values, and so are given none."""

    def draw(self, rng: Random) -> Utterance | None:
        for _ in range(_TRIES):
            pieces = [self._without_doubt(piece) for piece in self.tree.draw(rng)]
            example = self._example(pieces)
            if example is None or (self.yielded and example.frame in self.yielded):
                continue
            if self.skip_words and rng.random() < _SKIP_WORD_RATE:
                word = Piece(f" {rng.choice(self.skip_words)} ")
                return self._example([word, *pieces] if rng.random() < 0.7 else [*pieces, word])
            return example
        return None

    def _without_doubt(self, piece: Piece) -> Piece:
        if piece.label and (piece.label[0], piece.text) in self.ambiguous:
            return piece._replace(value=None)
        return piece

    def _example(self, pieces: list[Piece]) -> Utterance | None:
        text, slots = spell(pieces)
        if not 0 < len(text) <= MAX_TEXT_LENGTH:
            return None
        return Utterance(text, self.intent, tuple(slots), source=self.place, template=self)
