"""The papers' inputs: a token a character, and optionally the words, with no normalisation."""

from typing import Self

from msgspec import Struct

from zici.data.request import Request
from zici.data.utterance import Dataset
from zici.text.featurizer import UNKNOWN, Encoded, Featurizer, Spans, numbered, packed
from zici.text.privacy import masked
from zici.text.segmenter import Segmenter, word_spans


class CharacterState(Struct):
    vocabulary: list[str]
    """Characters and words together, so a one-character word has that character's id."""
    segmenter: Segmenter | None
    digits_as_zero: bool = False


class CharacterFeaturizer(Featurizer):
    """Gives `characters` and, with a segmenter, `words` and `alignment` (each one's word)."""

    kind = "characters"
    State = CharacterState
    state: CharacterState
    max_rows = 256

    def __init__(self, state: CharacterState) -> None:
        super().__init__(state)
        self._ids = numbered(state.vocabulary)
        self.size = UNKNOWN + 1 + len(self._ids)
        if state.digits_as_zero:
            self._ids |= dict.fromkeys("123456789", self._ids.get("0", UNKNOWN))
        names = ["characters", "words", "alignment"] if state.segmenter else ["characters"]
        self.inputs = dict.fromkeys(names, ())

    @classmethod
    def fit(
        cls, data: Dataset, segmenter: Segmenter | None = None, digits_as_zero: bool = False
    ) -> Self:
        tokens = {character for u in data for character in u.text}
        if segmenter:
            for u in data:
                text = masked(u.text)
                tokens |= {text[a:b] for a, b in word_spans(segmenter.cut(u.text, u.words))}
        if digits_as_zero:
            tokens.add("0")
        return cls(CharacterState(sorted(tokens), segmenter, digits_as_zero))

    def encode(self, request: Request) -> Encoded:
        text = request.text
        rows = [[self._ids.get(character, UNKNOWN) for character in text]]
        if self.state.segmenter:
            words = self.state.segmenter.cut(text, request.words)
            rows.append([self._ids.get(word, UNKNOWN) for word in words])
            rows.append([index for index, word in enumerate(words) for _ in word])
        return Encoded(len(text), tuple(map(packed, rows)))

    def spans(self, request: Request) -> Spans:
        return [(offset, offset + 1) for offset in range(len(request.text))]

    def holds(self) -> dict[str, int]:
        return {"characters and words": len(self.state.vocabulary)}
