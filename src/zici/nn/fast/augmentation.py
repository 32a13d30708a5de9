"""Other ways that a labelled sentence might have come, and sentences that mean nothing."""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, starmap

from zici.data.utterance import MAX_TEXT_LENGTH, OUT_OF_SCOPE, Dataset, Slot, SlotType, Utterance
from zici.pretrained.backbone import load_backbone
from zici.text.script import Script
from zici.text.segmenter import Segmenter

_SLIP_RATE = 0.15
_NEW_WORD_RATE = 0.3
_GIBBERISH_RATE = 0.1
_FRESH_VALUE_RATE = 0.8
_SAMPLED_SENTENCES = 20_000
_ASIDE_SYMBOLS = "，。！？…～,.!?😀👍"


class Variants:
    def __init__(
        self,
        data: Dataset,
        script: Script,
        rng: random.Random,
        more_values: Mapping[tuple[str | None, str], list[str]] | None = None,
    ) -> None:
        """`more_values` are by intent and slot name, and mostly replace the slot's own."""
        self._more_values = more_values or {}
        self._rng, self._script, self._listed = rng, script, data.values
        self._slot_types = data.slot_types
        values: dict[str, set[str]] = defaultdict(set)
        for utterance in data:
            for slot in utterance.slots:
                values[slot.name].add(utterance.text[slot.start : slot.end])
        self._values = {name: sorted(texts) for name, texts in values.items()}

        sample = rng.sample(data.utterances, min(len(data), _SAMPLED_SENTENCES))
        self._sentences = [Segmenter().cut(utterance.text) for utterance in sample]
        intents: dict[str, Counter[str | None]] = defaultdict(Counter)
        for utterance, words in zip(sample, self._sentences, strict=True):
            for word in filter(str.strip, words):
                intents[word][utterance.intent] += 1
        self._words = list(intents)
        # Words that many intents share say least about any of them.
        self._word_weights = list(accumulate(len(seen) ** 2 for seen in intents.values()))
        # A recogniser picks common characters; for want of a frequency list, mostly seen ones.
        seen = set("".join(self._words))
        self._homophones = {
            group[0]: (group, list(accumulate(1 if c in seen else 0.03 for c in group)))
            for group in script.homophones
        }

    def sometimes(self, utterance: Utterance, probability: float) -> Utterance:
        """Each change by probability. With none, the utterance itself."""
        if utterance.slots and self._rng.random() < probability:
            utterance = self.with_other_values(utterance)
        if self._rng.random() < probability:
            utterance = self.misheard(utterance)
        if self._rng.random() < probability / 3:
            utterance = self.with_aside(utterance)
        return utterance

    def misheard(self, utterance: Utterance) -> Utterance:
        """With a few homophones and typing slips. Every offset stays."""
        rng, characters = self._rng, list(utterance.text)
        edges = {0, *(edge for slot in utterance.slots for edge in (slot.start, slot.end))}
        for index, character in enumerate(utterance.text):
            if rng.random() > _SLIP_RATE:
                continue
            sound = rng.choice(list(self._script.readings(character)))
            if sound in self._homophones:
                group, weights = self._homophones[sound]
                [characters[index]] = rng.choices(group, cum_weights=weights)
            elif index not in edges and rng.random() < 0.5:
                pair = "".join(characters[index - 1 : index + 1])
                if pair.isascii() and pair.isalpha():
                    characters[index - 1 : index + 1] = rng.choice([pair[::-1], pair[0] * 2])
        return Utterance(
            "".join(characters), utterance.intent, utterance.slots, labels=utterance.labels
        )

    def with_other_values(self, utterance: Utterance, invented: bool = False) -> Utterance:
        """An `invented` value could be anything, so only a value list would give it away."""
        if utterance.template and not invented:  # Only it knows which values fit its wording.
            return utterance
        text, slots, done = "", [], 0
        for slot in utterance.slots:
            listed = self._listed.get(slot.name)
            pool = listed if listed and self._rng.random() < 0.5 else self._values[slot.name]
            more = self._more_values.get((utterance.intent, slot.name))
            if more and self._rng.random() < (0.7 if listed else 0.9):
                pool = more
            value = self._rng.choice(pool).strip() or utterance.text[slot.start : slot.end]
            if slot_type := self._slot_types.get(slot.name):
                if self._rng.random() < _FRESH_VALUE_RATE:
                    said = utterance.text[slot.start : slot.end].translate(self._script.folding)
                    value = self._fresh_value(slot_type, said) or value
            elif invented:
                other = self._rng.choice(self._rng.choice(list(self._values.values())))
                parts = [other, self._common_word(), self._new_word(value), self._new_word(other)]
                value = " ".join(self._rng.sample(parts, self._rng.randint(1, 2)))
            text += utterance.text[done : slot.start]
            slots.append(Slot(slot.name, len(text), len(text + value), None, slot.role, slot.group))
            text, done = text + value, slot.end
        return _changed(utterance, text + utterance.text[done:], slots)

    def with_aside(self, utterance: Utterance) -> Utterance:
        """After a few words, numbers or symbols that have nothing to do with it."""
        rng = self._rng
        words = [
            self._new_word(rng.choice(self._words)),
            self._new_word("word"),
            self._common_word(),
            str(rng.randrange(100)) + rng.choice(_ASIDE_SYMBOLS),
            *rng.choices(_ASIDE_SYMBOLS, k=2),
        ]
        aside = " ".join(rng.sample(words, rng.randint(1, 4))) + rng.choice(" ，")
        slots = [slot.moved(len(aside)) for slot in utterance.slots]
        return _changed(utterance, aside + utterance.text, slots)

    def reworded(self, utterance: Utterance) -> Utterance:
        """Changed so freely that only a teacher can label it.

        Its slots mark the values that it was made from, and it has no intent.
        """
        rng = self._rng
        utterance = self.with_other_values(utterance) if rng.random() < 0.8 else utterance
        pieces: list[tuple[str, Slot | None]] = []  # Each a word, or a slot's text with its slot.
        done = 0
        for slot in utterance.slots:
            pieces += [(word, None) for word in Segmenter().cut(utterance.text[done : slot.start])]
            pieces.append((utterance.text[slot.start : slot.end], slot))
            done = slot.end
        pieces += [(word, None) for word in Segmenter().cut(utterance.text[done:])]
        for _ in range(rng.choice([0, 1, 1, 2])):
            other = rng.choice(self._sentences)
            first, start = rng.randrange(len(other)), rng.randrange(len(pieces) + 1)
            borrowed = [(word, None) for word in other[first : first + rng.randint(0, 3)]]
            pieces[start : start + rng.randint(0, 2)] = borrowed
        starts = accumulate((len(word) for word, _ in pieces), initial=0)
        slots = [s.moved(at - s.start) for (_, s), at in zip(pieces, starts, strict=False) if s]
        text = "".join(word for word, _ in pieces)
        if rng.random() < 0.25:
            text = "".join(starmap(self._word_like, Segmenter().tag(text)))
        return _changed(Utterance(utterance.text), text, slots)

    def nonsense(self) -> Utterance:
        """A real sentence's shape, filled with common and unknown words. Or pure gibberish."""
        if self._rng.random() < _GIBBERISH_RATE:
            shapes = self._rng.choices(["word", "字", "字词"], k=self._rng.randint(2, 4))
            return Utterance(" ".join(map(self._new_word, shapes)), OUT_OF_SCOPE)
        words = [
            word
            if word.isspace()
            else self._new_word(word)
            if self._rng.random() < _NEW_WORD_RATE
            else self._common_word()
            for word in self._rng.choice(self._sentences)
        ]
        return Utterance("".join(words).strip()[:MAX_TEXT_LENGTH], OUT_OF_SCOPE)

    def _fresh_value(self, slot_type: SlotType, like: str) -> str:
        from zici.values.resolve.sampling import sample

        return sample(slot_type, self._rng, like)

    def _word_like(self, word: str, part_of_speech: str) -> str:
        """Sometimes another, as long and of the same kind, so that a student meets new words."""
        others = _dictionary().get((part_of_speech, len(word))) if not word.isascii() else None
        return self._rng.choice(others) if others and self._rng.random() < _NEW_WORD_RATE else word

    def _common_word(self) -> str:
        return self._rng.choices(self._words, cum_weights=self._word_weights)[0]

    def _new_word(self, like: str) -> str:
        if like.isascii():
            return "".join(self._rng.choices(string.ascii_lowercase, k=self._rng.randint(3, 8)))
        return "".join(self._rng.choice(self._rng.choice(self._script.homophones)) for _ in like)


@cache
def _dictionary() -> dict[tuple[str, int], list[str]]:
    """Chinese words, by part of speech and length."""
    words = defaultdict(set)
    for sample in load_backbone().samples.background:
        for word, part_of_speech in Segmenter().tag(sample.text):
            words[part_of_speech, len(word)].add(word)
    return {kind: sorted(its) for kind, its in words.items()}


def _changed(utterance: Utterance, text: str, slots: list[Slot]) -> Utterance:
    if len(text) > MAX_TEXT_LENGTH or not text.strip():
        return utterance
    return Utterance(text, utterance.intent, tuple(slots), labels=utterance.labels)
