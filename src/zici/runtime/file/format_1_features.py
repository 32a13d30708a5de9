"""The inputs of a `fast` model of format 1: for each unit, a row of features."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import accumulate, repeat
from operator import add
from typing import Self

import numpy as np
from msgspec import Struct

from zici.data.request import Request
from zici.text.featurizer import (
    PADDING,
    Encoded,
    Featurizer,
    Inputs,
    Spans,
    numbered,
    packed,
    padded,
)
from zici.text.ngrams import letter_grams
from zici.text.segmenter import Segmenter, word_spans
from zici.text.tags import places
from zici.text.units import Splitter, is_run
from zici.values import evidence
from zici.values.evidence import Evidence
from zici.values.lexicon import Lexicon

COLUMNS = ("unit", "sound", "pair", "sound pair", "word", "grammar")
"""For a run of letters, the sound is its first letters and the grammar its last."""
UNIT, SOUND, PAIR, SOUND_PAIR, WORD, GRAMMAR = range(len(COLUMNS))

_EDGE = " "
_LETTER_RUN, _DIGIT_RUN = "\x01", "\x02"

Batch = Sequence[Sequence[str]]
"""Each text's units."""


class UnitState(Struct):
    splitter: Splitter
    segmenter: Segmenter
    slots: list[str]
    vocabularies: list[list[str]]
    """One for each of COLUMNS, and last one of letter n-grams."""


class UnitFeaturizer(Featurizer):
    """Gives `units`, and if training saw Latin text `letters`: the n-grams of unknown words.

    Ids run: PADDING, an unknown for each column, each vocabulary in turn, then value evidence.
    """

    kind = "units"
    State = UnitState
    state: UnitState
    reads_values = True

    def __init__(self, state: UnitState) -> None:
        super().__init__(state)
        *self.first_ids, self.first_evidence_id = accumulate(
            map(len, state.vocabularies), initial=1 + len(COLUMNS)
        )
        *self._ids, self._letter_ids = map(numbered, state.vocabularies, self.first_ids)
        self.size = self.first_evidence_id + evidence.n_evidence_ids(len(state.slots))
        self.width = len(COLUMNS) + (evidence.N_COLUMNS if state.slots else 0)
        self.inputs = {"units": (self.width,)} | ({"letters": ()} if self._letter_ids else {})
        self._evidence: Evidence | None = None
        self._lookups = [
            (slice(column, None, self.width), ids.get, repeat(1 + column))
            for column, ids in enumerate(self._ids)
        ]
        self._tag = state.segmenter.tag if state.segmenter.name == "rjieba" else None
        self._sounds = state.splitter.script.sounds
        self._describe = lru_cache(1 << 15)(partial(_describe, self._sounds))

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        changed = copy(self)
        if self.state.slots:
            changed._evidence = Evidence(lexicon, self.state.slots, self.first_evidence_id)
        return changed

    def encode(self, request: Request) -> Encoded:
        units = self.begin(request)
        rows = self._rows([units], [request]) if units else b""
        return Encoded(len(units), (rows, self._letters(units)) if self._letter_ids else (rows,))

    def begin(self, request: Request) -> Sequence[str]:
        return self.state.splitter.units(request.text)

    def finish(self, begun: Batch, requests: Sequence[Request]) -> Inputs:
        shape = len(begun), len(begun[0]), self.width
        inputs: Inputs = {"units": np.ndarray(shape, np.int64, self._rows(begun, requests))}
        if self._letter_ids:
            inputs["letters"] = padded(list(map(self._letters, begun)))
        return inputs

    def _rows(self, batch: Batch, requests: Sequence[Request]) -> bytes:
        """A column at a time for the whole batch, which leaves Python little to do a text."""
        size = len(batch[0]) * self.width
        rows = [PADDING] * (len(batch) * size)
        columns = self._columns(batch, requests)
        for (cells, get, unknown), column in zip(self._lookups, columns):  # noqa: B905
            rows[cells] = map(get, column, unknown)
        if self._evidence:
            for index, units in enumerate(batch):
                self._evidence.mark(
                    rows, index * size, self.width, requests[index].text, units, None
                )
        return packed(rows)

    def _letters(self, units: Sequence[str]) -> bytes:
        known = self._ids[UNIT]
        return packed([PADDING, *(i for u in units if u not in known for i in self.letter_ids(u))])

    def letter_ids(self, unit: str) -> Iterable[int]:
        return filter(None, map(self._letter_ids.get, letter_grams(unit)))

    def spans(self, request: Request) -> Spans:
        return self.state.splitter.spans(request.text)

    def holds(self) -> dict[str, int]:
        units, _, pairs, _, words, _, _ = map(len, self.state.vocabularies)
        return {"units": units, "pairs of units": pairs, "words": words}

    def _columns(self, batch: Batch, requests: Sequence[Request]) -> tuple[Iterable[str], ...]:
        """The features of texts of one length, end to end."""
        units: list[str] = []
        sounds: list[str] = []
        its_words: list[str] = []
        grammar: list[str] = []
        length, tag = len(batch[0]), self._tag
        for index, skeleton in enumerate(batch):
            units += skeleton
            endings: Sequence[str] = ()
            if isinstance(skeleton, str):
                sounds += skeleton.translate(self._sounds)
            else:
                symbols, its_sounds, endings = zip(*map(self._describe, skeleton), strict=True)
                sounds += its_sounds
                skeleton = "".join(symbols)  # A character a unit, so that words line up with them.
                if skeleton.isascii():
                    its_words += symbols
                    grammar += endings
                    continue
            tagged = tag(skeleton) if tag else self._given(skeleton, requests[index])
            for word, part_of_speech in tagged:
                roles = _roles(part_of_speech, len(word))
                grammar += roles
                its_words += [word] * len(roles)
            if endings:
                grammar[-length:] = [e or role for e, role in zip(endings, grammar[-length:])]  # noqa: B905
        before, after = [_EDGE, *units], sounds[1:] + [_EDGE]  # noqa: RUF005
        before[:-1:length] = after[length - 1 :: length] = [_EDGE] * len(batch)
        return units, sounds, map(add, before, units), map(add, sounds, after), its_words, grammar

    def _given(self, skeleton: str, request: Request) -> list[tuple[str, str]]:
        """The caller's words, cut from the skeleton, with no parts of speech."""
        starts = [start for start, _ in self.spans(request)]
        cuts = (
            slice(bisect_left(starts, start), bisect_left(starts, end))
            for start, end in word_spans(self.state.segmenter.cut(request.text, request.words))
        )
        return [(skeleton[cut], "") for cut in cuts if skeleton[cut]]


@lru_cache(maxsize=1024)
def _roles(part_of_speech: str, length: int) -> list[str]:
    return [f"{part_of_speech}{place}" for place in places(length)]


def _describe(sounds: list[int], unit: str) -> tuple[str, str, str]:
    """A unit's one-character placeholder, its sound and its ending."""
    if not is_run(unit):
        return unit[0], unit[0].translate(sounds), ""
    if unit.isdigit():
        return _DIGIT_RUN, "0" * min(len(unit), 6), "-0"
    return _LETTER_RUN, unit[:4], f"-{unit[-3:]}"
