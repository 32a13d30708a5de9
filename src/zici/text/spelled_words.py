"""CAR's inputs: lower-case words, and the characters that spell each."""

import re

from msgspec import Struct

from zici.data.request import Request
from zici.text.featurizer import (
    PADDING,
    UNKNOWN,
    Encoded,
    Featurizer,
    Spans,
    numbered,
    packed,
)
from zici.text.privacy import masked
from zici.text.segmenter import Segmenter, word_spans

_UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u2e80-\uabff\ud7b0-\U0010ffff"  # Thai, Han, kana ...
# Two letters of a script that spaces its words. rjieba parts them unless both are ASCII.
_JOINED = re.compile(rf"(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f]){{2}}").match


class SpelledWordState(Struct):
    words: list[str]
    characters: str
    word_length: int
    segmenter: Segmenter


class SpelledWordFeaturizer(Featurizer):
    """Gives `words`, and `spellings`: each one's first `word_length` characters."""

    kind = "spelled-words"
    State = SpelledWordState
    state: SpelledWordState
    max_rows = 512

    def __init__(self, state: SpelledWordState) -> None:
        super().__init__(state)
        self.inputs = {"words": (), "spellings": (state.word_length,)}
        self._word_ids, self._character_ids = numbered(state.words), numbered(state.characters)
        self.n_characters = UNKNOWN + 1 + len(state.characters)

    def encode(self, request: Request) -> Encoded:
        found = [request.text[start:end].lower() for start, end in self.spans(request)]
        length, spellings = self.state.word_length, []
        for word in found:
            spellings += [self._character_ids.get(c, UNKNOWN) for c in word[:length]]
            spellings += [PADDING] * (length - len(word))
        ids = [self._word_ids.get(word, UNKNOWN) for word in found]
        return Encoded(len(found), (packed(ids), packed(spellings)))

    def spans(self, request: Request) -> Spans:
        return _spans(self.state.segmenter, request)

    def holds(self) -> dict[str, int]:
        return {"words": len(self.state.words), "characters": len(self.state.characters)}


def masked_words(segmenter: Segmenter, request: Request) -> list[str]:
    """For a vocabulary: in lower case, and with no private number."""
    text = masked(request.text)
    return [text[start:end].lower() for start, end in _spans(segmenter, request)]


def _spans(segmenter: Segmenter, request: Request) -> Spans:
    text, words = request.text, request.words
    spans: list[tuple[int, int]] = []
    for start, end in word_spans(segmenter.cut(text, words)):
        if words is None and start and _JOINED(text, start - 1):
            spans[-1] = spans[-1][0], end
        elif not text[start:end].isspace():
            spans.append((start, end))
    return spans
