"""What training examples say of each slot's values, less what a model file must not keep."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from zici.data.utterance import Dataset, Utterance
from zici.text.privacy import fingerprint, has_private, masked, private_spans, without_digits
from zici.text.segmenter import Segmenter
from zici.text.units import Splitter
from zici.values.matching import find_on_units

# In units. A value this long that is most of its sentence would give the sentence away,
_LONG_VALUE = 7
_LONGEST_NAME = 12  # unless it is a name, which is no longer than this and is in other sentences.
_FREE_TEXT = 5  # The mean length of a slot's values,
_CLAUSES = 0.4  # or else the share of them that read as a clause.
_IN_A_CLAUSE = re.compile("[我你他她了吗吧,，]").search


class Mention(NamedTuple):
    """One slot of one sentence."""

    utterance: Utterance
    name: str
    text: str
    key: str
    value: str | None
    is_hidden: bool
    """Whether the model may not keep the text."""


def mentions(data: Dataset, splitter: Splitter, listed: Collection[str]) -> Iterator[Mention]:
    """Nothing is hidden whose key the user has `listed`."""
    sentences: dict[str, set[str]] = defaultdict(set)
    for utterance in data:
        for slot in utterance.slots:
            sentences[utterance.text[slot.start : slot.end]].add(utterance.text)
    for utterance in data:
        private = private_spans(utterance.text) if utterance.slots else []
        for slot in utterance.slots:
            text = utterance.text[slot.start : slot.end]
            key, length = splitter.key(text), len(splitter.units(text))
            is_name = length < _LONG_VALUE or (length <= _LONGEST_NAME and len(sentences[text]) > 1)
            hidden = any(start < slot.end and slot.start < end for start, end in private) or (
                not is_name and 2 * length > len(splitter.units(utterance.text))
            )
            yield Mention(utterance, slot.name, text, key, slot.value, hidden and key not in listed)


def hidden_form(text: str, splitter: Splitter) -> int:
    """All that is kept of a hidden value. Numbers and codes of one shape share it."""
    return fingerprint(without_digits(splitter.key(masked(text))))


def keeps_label(mention: Mention, splitter: Splitter, listed: Collection[str]) -> bool:
    """Whether the model may keep the value that an example gives its text."""
    value = mention.value or ""
    if not mention.is_hidden and (not has_private(value) or splitter.key(value) in listed):
        return True
    cause = "a model keeps no long number, address or sentence from an example"
    warnings.warn(
        f"{mention.utterance.place}: the value of {mention.name!r} is left out, as {cause}; "
        "to keep it, list it and its saying",
        stacklevel=1,
    )
    return False


def free_text_slots(values: Mapping[str, Collection[str]], splitter: Splitter) -> list[str]:
    """The slots whose values are phrases, such as messages, rather than names."""

    def are_phrases(its: Collection[str]) -> bool:
        is_long = sum(len(splitter.units(value)) for value in its) >= _FREE_TEXT * len(its)
        return is_long or sum(bool(_IN_A_CLAUSE(value)) for value in its) >= _CLAUSES * len(its)

    return sorted(name for name, its in values.items() if its and are_phrases(its))


def wording(data: Dataset, splitter: Splitter) -> list[str]:
    """The keys of words that several sentences have outside their slots."""
    counts: Counter[str] = Counter()
    for text, slots in {(utterance.text, utterance.slots) for utterance in data}:
        outside = list(text)
        for start, end in [*((slot.start, slot.end) for slot in slots), *private_spans(text)]:
            outside[start:end] = " " * (end - start)
        counts.update(set(map(splitter.key, Segmenter().cut("".join(outside)))))
    return sorted(word for word, count in counts.items() if word and count > 1)


def count_occurrences(data: Dataset, splitter: Splitter, keys: list[str]) -> dict[str, int]:
    if not keys:
        return {}
    automaton = AhoCorasick(keys)
    counts: Counter[int] = Counter()
    for utterance in data:
        found = find_on_units(automaton, splitter.units(utterance.text))
        counts.update({index for index, _, _ in found})
    return {key: counts[index] for index, key in enumerate(keys)}
