"""Known values and patterns found in a text, as evidence for the tagger to weigh in context."""

from array import array
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation

from zici.data.utterance import SlotType
from zici.text.tags import places
from zici.values.lexicon import Lexicon
from zici.values.matching import find_on_units, find_patterns, in_units

N_COLUMNS = 3
"""The longest matches without their slot, the same with it, and the runners-up."""
_LENGTHS = 5
_OUTVOTED = 5  # A reading is doubtful when another has this many times its examples.

Kinds = tuple[int, ...]
"""What a value may be, likeliest first: twice a slot's index, plus 1 if it is doubtful."""
Match = tuple[int, int, Kinds]
"""Minus its length, so that the longest sorts first; its first unit; and its kinds."""
Mark = tuple[Kinds, int, "tuple[tuple[array[int], array[int]], ...]"]
"""A match's kinds, a bit for each of its units, and for each kind its units' ids without the slot
and with it."""


class Own(NamedTuple):
    """A training sentence's own answers, which must not reach it as evidence unless `listed`."""

    values: Collection[tuple[str, str]]
    """The (slot, key) pairs that it marks."""
    listed: Sequence[tuple[str, int, int]] = ()
    """The slots, with their first and last units, to show as if a value list had them."""


def n_evidence_ids(n_slots: int) -> int:
    return 4 * 2 * (_LENGTHS + n_slots)


class Evidence:
    def __init__(
        self,
        lexicon: Lexicon,
        slots: list[str],
        first_id: int,
        slot_types: Mapping[str, SlotType] = {},
    ) -> None:
        """For slots that have `slot_types`, the grammar proposes values too."""
        self._lexicon, self._mark_of = lexicon, partial(_mark_of, first_id)
        self._slots = {name: index for index, name in enumerate(slots)}
        self._wording = set(lexicon.wording) if lexicon.forms else set()
        kinds: dict[str, Kinds] = {}
        shared = set(lexicon.occurrences)
        for name in self._slots.keys() & lexicon.forms.keys():
            listed = lexicon.forms[name].keys()
            shared |= (kinds.keys() & listed) | (self._wording & listed)
            shared |= {key for key in listed if len(key) == 1}
            kinds |= dict.fromkeys(listed, (2 * self._slots[name],))
        kinds |= {key: self._kinds_of(key, None) for key in shared}
        self._typed: dict[SlotType, Kinds] = {}
        for name, slot_type in slot_types.items():
            self._typed.setdefault(slot_type, (2 * self._slots[name],))
        if slot_types:
            from zici.values.resolve.spans import find_expressions

            self._find_expressions = find_expressions
            # An example's 四十 says nothing about 四十五.
            for name in slot_types:
                for key in lexicon.marked.get(name, ()):
                    if find_expressions(key, self._typed):
                        kinds.pop(key, None)
        self._keys, self._kinds = list(kinds), list(kinds.values())
        self._marks = list(map(self._mark_of, self._kinds, map(len, self._keys)))
        self._automaton = AhoCorasick(self._keys, implementation=Implementation.ContiguousNFA)
        heard = [
            (reading, (2 * self._slots[name],))
            for name in sorted(self._slots.keys() & lexicon.by_sound.keys())
            for reading in lexicon.by_sound[name]
            if len(reading) > 1  # Too many characters sound like any one.
        ]
        self._heard_kinds = [kinds for _, kinds in heard]
        self._heard = AhoCorasick([reading for reading, _ in heard]) if heard else None
        self._patterns = [pair for pair in lexicon.regexes if pair[0] in self._slots]
        self._has_only_keys = not (self._heard or self._patterns or self._typed)

    def _kinds_of(self, key: str, own: Own | None) -> Kinds:
        """With `own`, as if that sentence had not been in the training data."""
        lexicon = self._lexicon
        marked = {
            name: counts[key] - (own is not None and (name, key) in own.values)
            for name, counts in lexicon.marked.items()
            if key in counts
        }
        unmarked = lexicon.occurrences.get(key, 0) - (own is not None) - sum(marked.values())
        listed = [name for name, forms in lexicon.forms.items() if key in forms]
        votes = Counter(marked)
        votes.update(name for name in listed if name in self._slots)
        ranked = (+votes).most_common(2)

        def is_doubtful(name: str, count: int) -> bool:
            if count * _OUTVOTED < ranked[0][1]:
                return True
            if name in listed:  # What turns up everywhere needs examples to back it.
                return (len(key) == 1 or key in self._wording) and not marked.get(name)
            return unmarked > sum(marked.values())

        return tuple(2 * self._slots[name] + is_doubtful(name, count) for name, count in ranked)

    def mark(
        self,
        rows: Any,
        offset: int,
        width: int,
        text: str,
        units: Sequence[str],
        own: Own | None,
    ) -> None:
        """Writes ids into the last N_COLUMNS of a flat (units, width) table at `rows[offset]`."""
        if self._has_only_keys and own is None and isinstance(units, str):
            known, found = self._marks, self._automaton.find_matches_as_indexes(units, True)
            marks = [(start - end, start, known[index]) for index, start, end in found]
        else:
            matches = self._matches(text, units, own)
            marks = [(minus, at, self._mark_of(kinds, -minus)) for minus, at, kinds in matches]
        marks.sort()
        first = second = 0  # The units that each column has given out, as bits.
        offset += width - N_COLUMNS
        for negative_length, start, (_, bits, ids) in marks:
            span, cell = bits << start, offset + start * width
            end = cell - negative_length * width
            for general, particular in ids:
                if not first & span:
                    first |= span
                    rows[cell:end:width] = general
                    rows[cell + 1 : end : width] = particular
                elif not second & span:
                    second |= span
                    rows[cell + 2 : end : width] = particular

    def _matches(self, text: str, units: Sequence[str], own: Own | None) -> list[Match]:
        found = find_on_units(self._automaton, units)
        if own is None:
            kinds = self._kinds
            matches = [(start - end, start, kinds[index]) for index, start, end in found]
        else:
            matches = [(s - e, s, self._kinds_of(self._keys[index], own)) for index, s, e in found]
            matches += [(a - b - 1, a, (2 * self._slots[name],)) for name, a, b in own.listed]
        if self._heard:
            matches += self._misheard_matches(self._heard, units, {m[:2] for m in matches})
        if self._patterns:
            matches += self._pattern_matches(text)
        if self._typed:
            matches += self._typed_matches(text, units)
        return matches

    def _misheard_matches(
        self, automaton: AhoCorasick, units: Sequence[str], exact: set[tuple[int, int]]
    ) -> list[Match]:
        sounds = [unit.translate(self._lexicon.splitter.script.sounds) for unit in units]
        found = find_on_units(automaton, sounds)
        return [(s - e, s, self._heard_kinds[i]) for i, s, e in found if (s - e, s) not in exact]

    def _pattern_matches(self, text: str) -> list[Match]:
        found = find_patterns(self._patterns, self._lexicon.splitter, text)
        return [(start - end, start, (2 * self._slots[name],)) for name, start, end in found]

    def _typed_matches(self, text: str, units: Sequence[str]) -> list[Match]:
        splitter = self._lexicon.splitter
        plain = units if isinstance(units, str) else text.translate(splitter.script.folding)
        found = [
            (self._typed[its], a, b) for a, b, its in self._find_expressions(plain, self._typed)
        ]
        found = found if plain is units else in_units(found, splitter, text)
        return [(start - end, start, kinds) for kinds, start, end in found]


@lru_cache(maxsize=4096)
def _mark_of(first_id: int, kinds: Kinds, length: int) -> Mark:
    def ids(first: int) -> "array[int]":
        return array("q", [first_id + 4 * first + place for place in places(length)])

    of_length = 2 * (min(length, _LENGTHS) - 1)
    pairs = tuple((ids(of_length + kind % 2), ids(2 * _LENGTHS + kind)) for kind in kinds)
    return kinds, (1 << length) - 1, pairs
