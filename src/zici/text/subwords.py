"""A pretrained encoder's inputs. Each position is tokenised alone, so none loses its offsets."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from zici.data.request import Request
from zici.text.characters import CharacterFeaturizer, CharacterState
from zici.text.featurizer import Encoded, Featurizer, Spans, packed
from zici.text.units import Splitter

FIRST_ID = 1
"""What is added to a tokenizer's ids, as 0 is padding here and a token there."""

_MAX_UNIT_CHARACTERS, _MAX_UNIT_SUBWORDS = 64, 16
_CACHED_UNITS = 1 << 15
# No vocabulary joins this private-use character to what follows it. Put first, it takes the
# word-start mark that a tokenizer may add, which leaves the text's own spaces to decide those.
_ANCHOR = "\ue000"


class Subwords(Struct, dict=True):
    tokenizer: str
    """As `tokenizer.json` has it."""
    opening: list[int]
    closing: list[int]
    """The ids around every text, such as those of [CLS] and [SEP]."""
    unknown: int
    max_length: int

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self.tokenizer)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _cached(self) -> Callable[[str, str, bool], list[int]]:
        return lru_cache(_CACHED_UNITS)(self._tokenise)

    def ids(self, written: str, plain: str, spaced: bool) -> list[int]:
        """At least one id for a unit: as written if the vocabulary has it, else in plain form."""
        return self._cached(written[:_MAX_UNIT_CHARACTERS], plain[:_MAX_UNIT_CHARACTERS], spaced)

    def rows(self, text: str, spans: Spans, plain_forms: Iterable[str]) -> tuple[bytes, bytes]:
        """The text's subwords, and the index among them of each span's first."""
        ids, firsts = list(self.opening), []
        for (start, end), plain in zip(spans, plain_forms, strict=True):
            firsts.append(len(ids))
            ids += self.ids(text[start:end], plain, not start or text[start - 1].isspace())
        return packed([FIRST_ID + each for each in ids + self.closing]), packed(firsts)

    def _tokenise(self, written: str, plain: str, spaced: bool) -> list[int]:
        ids: list[int] = []
        for form in dict.fromkeys([written, plain]):
            tokens = self._tokenizer.encode(_ANCHOR + " " * spaced + form, add_special_tokens=False)
            ids = [i for i, (_, end) in zip(tokens.ids, tokens.offsets, strict=True) if end > 1]
            if ids and self.unknown not in ids:
                break
        room = self.max_length - len(self.opening) - len(self.closing)
        return ids[: min(_MAX_UNIT_SUBWORDS, room)] or [self.unknown]


class UnitSubwordState(Struct):
    subwords: Subwords
    splitter: Splitter


class UnitSubwordFeaturizer(Featurizer):
    """Gives `subwords`, and `firsts`: for each unit, the index of its first subword."""

    kind = "unit-subwords"
    State = UnitSubwordState
    state: UnitSubwordState

    def __init__(self, state: UnitSubwordState) -> None:
        super().__init__(state)
        self.inputs = {"subwords": (), "firsts": ()}
        self.max_rows = state.subwords.max_length

    def encode(self, request: Request) -> Encoded:
        units = self.state.splitter.units(request.text)
        return Encoded(
            len(units), self.state.subwords.rows(request.text, self.spans(request), units)
        )

    def spans(self, request: Request) -> Spans:
        return self.state.splitter.spans(request.text)

    def holds(self) -> dict[str, int]:
        return {"words that a slot splits": len(self.state.splitter.cuts)}


class CharacterSubwordState(Struct):
    subwords: Subwords
    characters: CharacterState


class CharacterSubwordFeaturizer(Featurizer):
    """Gives `subwords` and each character's `firsts`, then what a CharacterFeaturizer gives."""

    kind = "character-subwords"
    State = CharacterSubwordState
    state: CharacterSubwordState

    def __init__(self, state: CharacterSubwordState) -> None:
        super().__init__(state)
        self._characters = CharacterFeaturizer(state.characters)
        self.inputs = {"subwords": (), "firsts": ()} | self._characters.inputs
        self.max_rows = state.subwords.max_length

    def encode(self, request: Request) -> Encoded:
        text = request.text
        rows = self.state.subwords.rows(text, self.spans(request), map(str.lower, text))
        return Encoded(len(text), rows + self._characters.encode(request).ids)

    def spans(self, request: Request) -> Spans:
        return self._characters.spans(request)

    def holds(self) -> dict[str, int]:
        return self._characters.holds()
