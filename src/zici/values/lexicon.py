"""What is known of each slot's values, and the listed value that a slot's text stands for."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Self

from ahocorasick_rs import AhoCorasick
from msgspec import Struct
from msgspec.structs import replace

from zici.data.utterance import Dataset
from zici.text.segmenter import Segmenter
from zici.text.units import Splitter

_MAX_HEARD = 64  # A longer value is matched only exactly, as its readings grow with its square.


class Lexicon(Struct, dict=True):
    """Values are compared by their `Splitter.key`."""

    splitter: Splitter
    listed: dict[str, list[str]] = {}
    patterns: dict[str, list[str]] = {}
    synonyms: dict[str, list[str]] = {}
    labelled_values: dict[str, dict[str, str]] = {}
    """Slot to key to the value that training examples gave it, where unlike the text."""
    complete: list[str] = []
    marked: dict[str, dict[str, int]] = {}
    """Slot to key to how many training sentences mark it."""
    occurrences: dict[str, int] = {}
    """Key to how many training sentences contain it, marked or not."""
    wording: list[str] = []
    """The keys of words that several training sentences have outside their slots."""

    @classmethod
    def fit(cls, data: Dataset, count_values: bool) -> Self:
        splitter = Splitter.fit(data)
        names = {name for name, _, _ in data.slot_labels}
        marked: dict[str, Counter[str]] = defaultdict(Counter)
        stands_for: dict[tuple[str, str], set[str]] = defaultdict(set)
        for utterance in data:
            slots = [(s, splitter.key(utterance.text[s.start : s.end])) for s in utterance.slots]
            for name, key in dict.fromkeys((slot.name, key) for slot, key in slots):
                if key and count_values:
                    marked[name][key] += 1
            for slot, key in slots:
                if slot.value is not None:
                    stands_for[slot.name, key].add(slot.value)
        labelled_values: dict[str, dict[str, str]] = defaultdict(dict)
        for (name, key), values in stands_for.items():
            if len(values) == 1:
                labelled_values[name][key] = values.pop()
        return cls(
            splitter,
            {name: list(values) for name, values in data.values.items() if name in names},
            {name: _usable(patterns) for name, patterns in data.patterns.items() if name in names},
            dict(data.synonyms),
            dict(labelled_values),
            list(data.complete),
            {name: dict(counts) for name, counts in marked.items()},
            _count_occurrences(data, splitter, sorted({k for c in marked.values() for k in c})),
            _wording(data, splitter) if marked else [],
        )

    def with_values(
        self, name: str, values: Iterable[str], complete: bool | None, keep: bool
    ) -> Self:
        kept = self.listed.get(name, []) if keep else []
        changed = replace(self, listed=self.listed | {name: list(dict.fromkeys([*kept, *values]))})
        if not keep:
            changed.marked = {slot: keys for slot, keys in self.marked.items() if slot != name}
            changed.labelled_values = self.labelled_values | {name: {}}
            still_marked = set().union(*changed.marked.values())
            changed.occurrences = {k: n for k, n in self.occurrences.items() if k in still_marked}
        if complete is not None:
            changed.complete = [slot for slot in self.complete if slot != name] + [name] * complete
        return changed

    @cached_property
    def synonym_values(self) -> dict[str, str]:
        """The key of each synonym, and of each value that has synonyms, to the value."""
        key = self.splitter.key
        values = {key(value): value for value in self.synonyms}
        return values | {key(s): value for value, said in self.synonyms.items() for s in said}

    @cached_property
    def forms(self) -> dict[str, dict[str, str | None]]:
        """Slot to key to listed value. None where two listed values share the key."""
        forms: dict[str, dict[str, str | None]] = {}
        for name in sorted({*self.listed, *self.marked, *self.labelled_values}):
            known: dict[str, str | None] = {}
            values = self.listed.get(name, [])
            for key, value in zip(map(self.splitter.key, values), values, strict=True):
                if known.setdefault(key, value) != value:
                    known[key] = None
            used = {
                value
                for key, value in self.synonym_values.items()
                if key in known or key in self.marked.get(name, ())
            }
            known |= {key: value for key, value in self.synonym_values.items() if value in used}
            known |= self.labelled_values.get(name, {})
            known.pop("", None)
            if known:
                forms[name] = known
        return forms

    @cached_property
    def by_sound(self) -> dict[str, dict[str, str | None]]:
        """For each complete slot, a reading to its listed value, or None where two share it."""
        by_sound: dict[str, dict[str, str | None]] = {}
        for name in self.complete:
            sounds = by_sound[name] = {}
            for key, value in self.forms.get(name, {}).items():
                for reading in self._readings(key):
                    if sounds.setdefault(reading, value) != value:
                        sounds[reading] = None
        return by_sound

    def value(self, name: str, text: str) -> str:
        """An exact match wins, then in a complete list a homophone. A tie is left alone."""
        forms = self.forms.get(name)
        if forms is None and not self.synonyms:
            return text
        key = self.splitter.key(text)
        if forms and key in forms:
            return forms[key] or text
        if key in self.synonym_values:
            return self.synonym_values[key]
        sounds = self.by_sound.get(name, {})
        for reading in self._readings(key) if sounds else ():
            if reading in sounds:
                return sounds[reading] or text
        return text

    def _readings(self, key: str) -> Iterable[str]:
        return self.splitter.script.readings(key) if len(key) <= _MAX_HEARD else ()

    def holds(self) -> dict[str, int]:
        return {
            "slot values from examples": sum(map(len, self.marked.values())),
            "words outside slots": len(self.wording),
            "listed values": sum(map(len, self.listed.values())),
            "synonyms": sum(map(len, [*self.synonyms.values(), *self.labelled_values.values()])),
            "patterns": sum(map(len, self.patterns.values())),
        }


def _usable(patterns: list[str]) -> list[str]:
    from zici.values.patterns import pattern_problem

    problems = {pattern: pattern_problem(pattern) for pattern in patterns}
    for pattern, problem in problems.items():
        if problem:
            warnings.warn(f"the pattern {pattern!r} is left out: {problem}", stacklevel=1)
    return [pattern for pattern, problem in problems.items() if not problem]


def _wording(data: Dataset, splitter: Splitter) -> list[str]:
    counts: Counter[str] = Counter()
    for text, slots in {(utterance.text, utterance.slots) for utterance in data}:
        edges = [0, *sorted(edge for slot in slots for edge in (slot.start, slot.end)), None]
        between = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        counts.update(set(map(splitter.key, Segmenter().cut(" ".join(between)))))
    return sorted(word for word, count in counts.items() if word and count > 1)


def _count_occurrences(data: Dataset, splitter: Splitter, keys: list[str]) -> dict[str, int]:
    if not keys:
        return {}
    automaton = AhoCorasick(keys)
    counts: Counter[int] = Counter()
    for utterance in data:
        found = find_on_units(automaton, splitter.units(utterance.text))
        counts.update({index for index, _, _ in found})
    return {key: counts[index] for index, key in enumerate(keys)}


def find_on_units(automaton: AhoCorasick, units: Sequence[str]) -> list[tuple[int, int, int]]:
    """Every match that starts and ends between units: its pattern, first unit and end unit."""
    if isinstance(units, str):
        return automaton.find_matches_as_indexes(units, True)
    found = automaton.find_matches_as_indexes("".join(units), True)
    if not found:
        return found
    edges = {offset: index for index, offset in enumerate(accumulate(map(len, units), initial=0))}
    return [
        (p, edges[start], edges[end]) for p, start, end in found if start in edges and end in edges
    ]
