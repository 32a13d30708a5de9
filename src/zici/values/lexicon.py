"""What a model knows of each slot's values."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from copy import deepcopy
from functools import cached_property
from itertools import chain
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from zici.data.utterance import Dataset
from zici.text.units import Splitter
from zici.values import examples
from zici.values.matching import Matcher, Patterns
from zici.values.synonyms import Synonyms, by_key, only_of, sayings_of

_MAX_HEARD = 64  # A longer value is matched only exactly, as its readings grow with its square.
_COMMONEST = 8
_SHARED_BY_KIN = 0.2

T = TypeVar("T")


class Lexicon(Struct, dict=True):
    """Values are compared by their `Splitter.key`."""

    splitter: Splitter
    listed: dict[str, list[str]] = {}
    patterns: dict[str, list[str]] = {}
    synonyms: Synonyms = {}
    """Those that name no slot."""
    labelled_values: dict[str, dict[str, str]] = {}
    """Slot to key to the value that training examples gave it, where unlike the text."""
    complete: list[str] = []
    marked: dict[str, dict[str, int]] = {}
    """Slot to key to how many training sentences mark it."""
    occurrences: dict[str, int] = {}
    """Key to how many training sentences contain it, marked or not."""
    wording: list[str] = []
    """The keys of words that several training sentences have outside their slots."""
    slot_synonyms: dict[str, Synonyms] = {}
    intent_synonyms: dict[str, dict[str, Synonyms]] = {}
    """Intent to slot to the values that it has under that intent."""
    spellings: dict[str, dict[str, str]] = {}
    """Slot to marked key to how an example wrote it. A key that is its own spelling has none."""
    hidden: dict[str, list[int]] = {}
    """Slot to the `hidden_form` of the examples' values that may not be kept."""
    unmarked: list[str] = []
    """The slots that no example marks, which are tagged wherever they match."""
    unrecorded: list[str] = []
    """The slots whose examples' values were not kept, in some models of format 1."""
    free_text: list[str] = []
    """The slots that hold phrases, such as a message."""

    @classmethod
    def fit(cls, data: Dataset, count_values: bool = True) -> Self:
        """Only a tagger that reads evidence needs to `count_values` in every sentence."""
        splitter = Splitter.fit(data)
        patterns = {name: kept for name, its in data.patterns.items() if (kept := _usable(its))}
        lexicon = cls(
            splitter,
            {name: list(values) for name, values in data.values.items()},
            patterns,
            dict(data.synonyms),
            complete=list(data.complete),
            slot_synonyms=dict(data.slot_synonyms),
            intent_synonyms=dict(data.intent_synonyms),
        )
        names = {*data.values, *patterns, *chain.from_iterable(lexicon._scoped_synonyms())}
        lexicon.unmarked = sorted(names - {name for name, _, _ in data.slot_labels})
        if data.slot_labels:
            lexicon._learn_from_examples(data)
            lexicon.wording = examples.wording(data, splitter)
        if count_values:
            keys = sorted(set().union(*lexicon.marked.values()))
            lexicon.occurrences = examples.count_occurrences(data, splitter, keys)
        return lexicon.without_listed_sayings(slotless=data.assistant)

    def _learn_from_examples(self, data: Dataset) -> None:
        splitter, key = self.splitter, self.splitter.key
        written = (u for u in data if not u.template)  # A template's values come from lists.
        inline = {(u.text[s.start : s.end], s.value) for u in written for s in u.slots if s.value}
        listed = set(map(key, chain.from_iterable(self.listed.values())))
        # Rasa's format copies the examples' own values among the synonyms.
        for synonyms in self.synonyms, *(s for by in self._scoped_synonyms() for s in by.values()):
            pairs = {(saying, value) for value, said in synonyms.items() for saying in said}
            listed.update(map(key, chain.from_iterable(pairs - inline)))
        sentences: dict[tuple[str, str], set[int]] = defaultdict(set)
        stands_for: dict[tuple[str, str], set[str]] = defaultdict(set)
        hidden: dict[str, set[int]] = defaultdict(set)
        texts: dict[str, set[str]] = defaultdict(set)
        for mention in examples.mentions(data, splitter, listed):
            name, text, value = mention.name, mention.text, mention.value
            if name not in data.slot_types:
                texts[name].add(text)
            if mention.is_hidden:
                hidden[name].add(examples.hidden_form(text, splitter))
            elif mention.key:
                sentences[name, mention.key].add(id(mention.utterance))
                if text != mention.key or has_letters(text):
                    self.spellings.setdefault(name, {}).setdefault(mention.key, text.strip())
            if value is not None and examples.keeps_label(mention, splitter, listed):
                stands_for[name, mention.key].add(value)
            elif value in self.synonyms:
                self.synonyms[value] = [said for said in self.synonyms[value] if said != text]
                if not self.synonyms[value]:
                    del self.synonyms[value]
        # Sorted, as their order would tell which values shared a sentence.
        for (name, its_key), its_sentences in sorted(sentences.items()):
            self.marked.setdefault(name, {})[its_key] = len(its_sentences)
        for (name, its_key), values in sorted(stands_for.items()):
            if len(values) == 1:
                self.labelled_values.setdefault(name, {})[its_key] = values.pop()
        self.spellings = {name: dict(sorted(its.items())) for name, its in self.spellings.items()}
        self.hidden = {name: sorted(forms) for name, forms in hidden.items()}
        self.free_text = examples.free_text_slots(texts, splitter)

    def without_listed_sayings(self, slotless: bool) -> Self:
        """For lists that were given with sayings among their values, as Rasa's lookups are.

        A listed value beats a synonym, so such an entry must become a synonym of its slot. With
        `slotless`, so does a saying in `synonyms`, unless its value is only another slot's.
        """
        key = self.splitter.key

        def stands_for(name: str, entry: str) -> str | None:
            for table in self.labelled_values, self.slot_synonym_values:
                if value := table.get(name, {}).get(entry):
                    return value
            value = self.synonym_values.get(entry) if slotless else None
            owners = self._slots_with([key(value)]) if value else ()
            return value if not owners or name in owners else None

        listed: dict[str, list[str]] = {name: [] for name in self.listed}
        synonyms = deepcopy(self.slot_synonyms)
        for name, entries in self.listed.items():
            for entry in entries:
                value = stands_for(name, key(entry))
                if value is None or value == entry:
                    listed[name].append(entry)
                elif entry not in (said := synonyms.setdefault(name, {}).setdefault(value, [])):
                    said.append(entry)
        return replace(self, listed=listed, slot_synonyms=synonyms)

    def with_values(
        self, name: str, values: Iterable[str], complete: bool | None, keep: bool
    ) -> Self:
        values = list(dict.fromkeys([*(self.listed.get(name, []) if keep else []), *values]))
        changed = replace(self) if keep else self._forgetting(name, values)
        changed.listed = self.listed | {name: values}
        if complete is not None:
            changed.complete = [slot for slot in self.complete if slot != name] + [name] * complete
        return changed

    def _forgetting(self, name: str, staying: list[str]) -> Self:
        """With no trace of a slot's values. Those that are `staying` keep their synonyms."""
        key = self.splitter.key
        kept = set(map(key, staying))

        def others(by_slot: dict[str, T]) -> dict[str, T]:
            return {slot: its for slot, its in by_slot.items() if slot != name}

        def trimmed(by_slot: dict[str, Synonyms]) -> dict[str, Synonyms]:
            own = only_of(by_slot.get(name, {}), lambda value: key(value) in kept)
            return others(by_slot) | ({name: own} if own else {})

        def is_still_used(value: str) -> bool:
            if self.synonym_slots[value] != {name}:
                return True
            return key(value) in kept

        changed = replace(
            self,
            listed=self.listed | {name: staying},
            synonyms=only_of(self.synonyms, is_still_used),
            labelled_values=others(self.labelled_values),
            marked=others(self.marked),
            slot_synonyms=trimmed(self.slot_synonyms),
            intent_synonyms={i: trimmed(its) for i, its in self.intent_synonyms.items()},
            spellings=others(self.spellings),
            hidden=others(self.hidden),
            unrecorded=[slot for slot in self.unrecorded if slot != name],
        )
        still_marked = set().union(*changed.marked.values())
        changed.occurrences = {k: n for k, n in self.occurrences.items() if k in still_marked}
        gone = self.keys_of(name) - kept - still_marked
        # A name that examples also had outside the slot may have been cut into several words.
        marked = self.marked.get(name, {}).items()
        loose = " ".join(k for k, count in marked if k in gone and self.occurrences.get(k) != count)
        changed.wording = [
            word
            for word in self.wording
            if not holds_any(word, gone) and not (len(word) > 1 and word in loose)
        ]
        cuts = {run: at for run, at in self.splitter.cuts.items() if not holds_any(run, gone)}
        if cuts != self.splitter.cuts:
            changed.splitter = replace(self.splitter, cuts=cuts)
        return changed

    def keys_of(self, name: str) -> set[str]:
        """Of every value and saying that the slot has."""
        scoped = (by_key(by.get(name, {}), self.splitter.key) for by in self._scoped_synonyms())
        return set().union(self.forms.get(name, ()), self.marked.get(name, ()), *scoped)

    def _scoped_synonyms(self) -> list[dict[str, Synonyms]]:
        return [self.slot_synonyms, *self.intent_synonyms.values()]

    @cached_property
    def listed_values(self) -> dict[str, dict[str, str | None]]:
        """Slot to key to listed value. None where two listed values share the key."""
        by_slot: dict[str, dict[str, str | None]] = {}
        for name, values in self.listed.items():
            known = by_slot[name] = {}
            for key, value in zip(map(self.splitter.key, values), values, strict=True):
                if known.setdefault(key, value) != value:
                    known[key] = None
            known.pop("", None)
        return by_slot

    @cached_property
    def synonym_values(self) -> dict[str, str]:
        """As in Rasa, what is both a value and another's saying stands for the other."""
        key = self.splitter.key
        values = {key(value): value for value in self.synonyms}
        return values | {key(s): value for value, said in self.synonyms.items() for s in said}

    @cached_property
    def slot_synonym_values(self) -> dict[str, dict[str, str]]:
        return {name: by_key(its, self.splitter.key) for name, its in self.slot_synonyms.items()}

    @cached_property
    def intent_values(self) -> dict[tuple[str | None, str], dict[str, str]]:
        """An intent and a slot to key to value."""
        return {
            (intent, name): by_key(synonyms, self.splitter.key)
            for intent, by_slot in self.intent_synonyms.items()
            for name, synonyms in by_slot.items()
        }

    @cached_property
    def synonym_slots(self) -> dict[str, set[str]]:
        """For each of `synonyms`, the slots that have its value, or else one of its sayings."""
        key = self.splitter.key
        return {
            value: self._slots_with([key(value)]) or self._slots_with(list(map(key, said)))
            for value, said in self.synonyms.items()
        }

    def _slots_with(self, keys: Collection[str]) -> set[str]:
        tables = self.listed_values, self.marked, self.slot_synonym_values, self._labels
        return {
            name
            for by_slot in tables
            for name, known in by_slot.items()
            if any(key in known for key in keys)
        }

    @cached_property
    def _labels(self) -> dict[str, set[str]]:
        key = self.splitter.key
        return {name: set(map(key, its.values())) for name, its in self.labelled_values.items()}

    @cached_property
    def kin(self) -> dict[str, set[str]]:
        """For each slot, those that share many of its values, as an origin and a destination do."""
        names = {*self.listed, *self.marked}
        keys = {n: {*self.listed_values.get(n, ()), *self.marked.get(n, ())} for n in names}
        return {
            name: {
                other
                for other, theirs in keys.items()
                if len(own & theirs) >= max(_SHARED_BY_KIN * min(len(own), len(theirs)), 1)
            }
            for name, own in keys.items()
        }

    @cached_property
    def forms(self) -> dict[str, dict[str, str | None]]:
        """For each slot, the keys of its listed values and of the other ways to say its values."""
        key, scoped = self.splitter.key, self._scoped_synonyms()
        forms: dict[str, dict[str, str | None]] = {}
        for name in sorted({*self.listed, *self.marked, *self.labelled_values, *chain(*scoped)}):
            listed, marked = self.listed_values.get(name, {}), self.marked.get(name, ())
            said = set().union(*(sayings_of(by_slot.get(name, {}), key) for by_slot in scoped))
            slotless = self.synonym_values.items()
            used = {value for k, value in slotless if k in listed or k in marked or k in said}
            said.update((k for k, v in slotless if v in used), self.labelled_values.get(name, ()))
            said.discard("")
            if said or listed:
                forms[name] = dict.fromkeys(sorted(said)) | listed if said else listed
        return forms

    @cached_property
    def listed_keys(self) -> list[Collection[str]]:
        """Every slot's `forms`, and what examples add to the complete slots."""
        return [*self.forms.values(), *(self.marked.get(name, {}) for name in self.complete)]

    @cached_property
    def by_sound(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """For each complete slot, a reading to the `forms` that have it."""
        return {name: self._by_sound(self.forms.get(name, ())) for name in self.complete}

    @cached_property
    def marked_by_sound(self) -> dict[str, dict[str, tuple[str, ...]]]:
        return {name: self._by_sound(self.marked.get(name, ())) for name in self.complete}

    @cached_property
    def commonest_marked(self) -> dict[str, list[str]]:
        return {
            name: [key for key, _ in Counter(counts).most_common(_COMMONEST)]
            for name, counts in self.marked.items()
        }

    def _by_sound(self, keys: Iterable[str]) -> dict[str, tuple[str, ...]]:
        sounds: dict[str, tuple[str, ...]] = {}
        for key in keys:
            for reading in self.readings(key):
                sounds[reading] = (*sounds.get(reading, ()), key)
        return sounds

    def readings(self, key: str) -> Iterable[str]:
        return self.splitter.script.readings(key) if len(key) <= _MAX_HEARD else ()

    @cached_property
    def regexes(self) -> Patterns:
        if not self.patterns:
            return []
        from zici.values.patterns import compile_pattern

        folding = self.splitter.script.folding
        return [(n, compile_pattern(p, folding)) for n, its in self.patterns.items() for p in its]

    @cached_property
    def matcher(self) -> Matcher:
        """Of the `unmarked` slots."""
        keys = {name: self.forms.get(name, {}) for name in self.unmarked}
        return Matcher(self.splitter, keys, [pair for pair in self.regexes if pair[0] in keys])

    @cached_property
    def has_lists(self) -> bool:
        return bool(self.forms or self.synonyms or self.patterns or self.complete)

    def holds(self) -> dict[str, int]:
        synonyms = [self.synonyms, *(s for by in self._scoped_synonyms() for s in by.values())]
        sayings = sum(len(said) for its in synonyms for said in its.values())
        return {
            "slot values from examples": sum(map(len, self.marked.values())),
            "hashes of slot values": sum(map(len, self.hidden.values())),
            "words outside slots": len(self.wording),
            "listed values": sum(map(len, self.listed.values())),
            "synonyms": sayings + sum(map(len, self.labelled_values.values())),
            "patterns": sum(map(len, self.patterns.values())),
        }


def has_letters(text: str) -> bool:
    """Of an alphabet, whose case and spaces a key loses."""
    return text.lower() != text.upper()


def holds_any(word: str, keys: Collection[str]) -> bool:
    """Whether a word is one of the keys, or has in it one of two characters or more."""
    ends = range(len(word) + 1)
    return word in keys or any(word[a:b] in keys for b in ends for a in range(b - 1))


def _usable(patterns: list[str]) -> list[str]:
    from zici.values.patterns import pattern_problem

    problems = {pattern: pattern_problem(pattern) for pattern in patterns}
    for pattern, problem in problems.items():
        if problem:
            warnings.warn(f"the pattern {pattern!r} is left out: {problem}", stacklevel=1)
    return [pattern for pattern, problem in problems.items() if not problem]
