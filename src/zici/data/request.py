"""What a model is asked about."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from zici.data.utterance import Utterance, text_problem
from zici.errors import InputError

Words = Sequence[str] | None


class Context(Struct, frozen=True, gc=False):
    """Where a dialogue stands."""

    asked: str | None = None
    """The slot that the text may be the answer for."""
    classes: tuple[int, ...] | None = None
    """The places, among a model's intents, of the only ones that can be meant."""


class Request(Struct, frozen=True, gc=False):
    """A text, with all that the caller says about it."""

    text: str
    words: Words = None
    """In place of the segmenter's."""
    context: Context | None = None
    """Of the requests in one batch, all have one or none has."""

    @classmethod
    def of(cls, utterance: Utterance) -> Self:
        return cls(utterance.text, utterance.words)

    def cut_out(self, start: int, end: int | None) -> Self:
        """A slice of the text, with the words and parts of words that spell it."""
        part = self.text[start:end]
        if self.words is None:
            return replace(self, text=part)
        skip, take = len("".join(self.text[:start].split())), len("".join(part.split()))
        kept = []
        for word in self.words:
            letters = "".join(word.split())
            kept.append(letters[max(skip, 0) : max(skip + take, 0)])
            skip -= len(letters)
        return replace(self, text=part, words=tuple(filter(None, kept)))


def check_text(text: str, words: Words = None) -> None:
    if problem := text_problem(text, words):
        raise InputError(problem)
