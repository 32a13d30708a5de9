"""The inputs of `fast`: for each unit, a row of features."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import accumulate, chain, repeat
from operator import add
from typing import Self

from msgspec import Struct

from zici.text import evidence
from zici.text.evidence import Evidence, Own
from zici.text.featurizer import PADDING, Encoded, Featurizer, Spans, Words, numbered, packed
from zici.text.lexicon import Lexicon
from zici.text.segmenter import Segmenter, word_spans
from zici.text.tags import places
from zici.text.units import Splitter, is_run
from zici.utterance import Dataset

COLUMNS = ("unit", "sound", "pair", "sound pair", "word", "grammar")
"""For a run of letters, the sound is its first letters and the grammar its last."""
UNIT, SOUND, PAIR, SOUND_PAIR, WORD, GRAMMAR = range(len(COLUMNS))

_EDGE = " "
_LETTER_RUN, _DIGIT_RUN = "\x01", "\x02"
_NO_LETTERS = packed([PADDING])
_MAX_SPELLED = 32
_SPELLED_SHARE = 0.05  # With fewer Latin words than this, spelling them costs more than it gives.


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
        self._sounds = state.splitter.script.sounds
        self._describe = lru_cache(1 << 15)(partial(_describe, self._sounds))

    @classmethod
    def fit(
        cls, data: Dataset, splitter: Splitter, segmenter: Segmenter, max_features: int
    ) -> Self:
        plain = tuple(splitter.key(word) for word in segmenter.dictionary)
        segmenter = Segmenter(segmenter.name, plain)
        slots = sorted({name for name, _, _ in data.slot_labels})
        blank = cls(UnitState(splitter, segmenter, slots, [[] for _ in range(len(COLUMNS) + 1)]))
        counts: list[Counter[str]] = [Counter() for _ in blank.state.vocabularies]
        for u in data:
            columns = blank._columns(splitter.units(u.text), u.text, u.words)
            for counter, column in zip(counts, columns, strict=False):
                counter.update(column)
        words = {u: count for u, count in counts[UNIT].items() if is_run(u) and not u.isdigit()}
        if sum(words.values()) > _SPELLED_SHARE * counts[UNIT].total():
            for word, count in words.items():
                for gram in letter_grams(word):
                    counts[-1][gram] += count
        # The rarest go first. Sorting what is left hides which features shared a sentence.
        frequencies = sorted(chain.from_iterable(c.values() for c in counts), reverse=True)
        too_rare = frequencies[max_features] if len(frequencies) > max_features else 0
        kept = [sorted(f for f, count in counter.items() if count > too_rare) for counter in counts]
        return cls(UnitState(splitter, segmenter, slots, kept))

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        changed = copy(self)
        if self.state.slots:
            changed._evidence = Evidence(lexicon, self.state.slots, self.first_evidence_id)
        return changed

    def encode(self, text: str, words: Words = None, own: Own | None = None) -> Encoded:
        """In training, `own` keeps a sentence from finding its answers among the known values."""
        units = self.state.splitter.units(text)
        rows = [PADDING] * (len(units) * self.width)
        if units:
            columns = self._columns(units, text, words)
            for (cells, get, unknown), column in zip(self._lookups, columns):  # noqa: B905
                rows[cells] = map(get, column, unknown)
            if self._evidence:
                self._evidence.mark(rows, self.width, text, units, own)
        if not self._letter_ids:
            return Encoded(len(units), (packed(rows),))
        letters = _NO_LETTERS
        if not isinstance(units, str):
            known = self._ids[UNIT]
            letters += packed([i for u in units if u not in known for i in self.letter_ids(u)])
        return Encoded(len(units), (packed(rows), letters))

    def letter_ids(self, unit: str) -> Iterable[int]:
        return filter(None, map(self._letter_ids.get, letter_grams(unit)))

    def spans(self, text: str, words: Words = None) -> Spans:
        return self.state.splitter.spans(text)

    def holds(self) -> dict[str, int]:
        units, _, pairs, _, words, _, _ = map(len, self.state.vocabularies)
        return {"units": units, "pairs of units": pairs, "words": words}

    def _columns(self, units: Sequence[str], text: str, words: Words) -> tuple[Iterable[str], ...]:
        if isinstance(units, str):
            its_words, grammar = self._words(units, text, words)
            # As lists, each character is made and hashed once.
            units, sounds = [*units], [*units.translate(self._sounds)]
        else:
            its_words, sounds, grammar = map(list, zip(*map(self._describe, units), strict=True))
            skeleton = "".join(its_words)  # A character a unit, so that words line up with them.
            if not skeleton.isascii():
                its_words, roles = self._words(skeleton, text, words)
                grammar = [ending or role for ending, role in zip(grammar, roles, strict=True)]
        pairs = map(add, [_EDGE, *units], units)
        sound_pairs = map(add, sounds, [*sounds[1:], _EDGE])
        return units, sounds, pairs, sound_pairs, its_words, grammar

    def _words(self, skeleton: str, text: str, words: Words) -> tuple[list[str], list[str]]:
        """For each unit: its word, and that word's part of speech with the unit's place in it."""
        segmenter = self.state.segmenter
        if segmenter.name == "rjieba":
            tagged = segmenter.tag(skeleton)
        else:
            starts = [start for start, _ in self.spans(text)]
            cuts = (
                slice(bisect_left(starts, start), bisect_left(starts, end))
                for start, end in word_spans(segmenter.cut(text, words))
            )
            tagged = [(skeleton[cut], "") for cut in cuts if skeleton[cut]]
        its_words: list[str] = []
        grammar: list[str] = []
        for word, part_of_speech in tagged:
            length = len(word)
            its_words += [word] * length
            grammar += _roles(part_of_speech, length)
        return its_words, grammar


@lru_cache(maxsize=1024)
def _roles(part_of_speech: str, length: int) -> list[str]:
    return [f"{part_of_speech}{place}" for place in places(length)]


def _describe(sounds: list[int], unit: str) -> tuple[str, str, str]:
    """A unit's one-character stand-in, its sound and its ending."""
    if not is_run(unit):
        return unit[0], unit[0].translate(sounds), ""
    if unit.isdigit():
        return _DIGIT_RUN, "0" * min(len(unit), 6), "-0"
    return _LETTER_RUN, unit[:4], f"-{unit[-3:]}"


def letter_grams(unit: str) -> list[str]:
    """What a misspelt or inflected word shares with its usual form."""
    if not is_run(unit):
        return []
    word = f"<{unit[:_MAX_SPELLED]}>"
    return [word[i : i + n] for n in range(2, 6) for i in range(len(word) - n + 1)]
