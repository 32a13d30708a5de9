"""Hashes of the training sentences, by which a model knows one again without holding it.

A hash confirms a guess, and a model's features suggest guesses: strings of the pairs and words that
it knows. So a sentence that is made of little else has a hash only if the model needs one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.text.privacy import fingerprint, masked
from zici.text.segmenter import Segmenter
from zici.text.units import Splitter

SURE = 0.8
"""No threshold that training chooses is higher."""
_SHORT = 4  # In units. Such a phrase, as 打开空调, can be guessed with no help from the file.
_RARE_PAIRS = 2

AreSure = Callable[[list[Utterance]], Iterable[bool]]
"""Whether a model that knows no sentence by its hash would still take each one."""


def sentence_fingerprints(data: Dataset, splitter: Splitter, are_sure: AreSure) -> frozenset[int]:
    """Sentences that differ only in private runs are one. For those that are out of scope or have
    several intents, the last bit is flipped."""
    intents: dict[str, set[str]] = defaultdict(set)
    first: dict[str, Utterance] = {}
    for utterance in data:
        if utterance.intent is not None:
            intents[key := splitter.key(masked(utterance.text))].add(utterance.intent)
            first.setdefault(key, utterance)
    in_scope = {key for key, its in intents.items() if len(its) == 1 and OUT_OF_SCOPE not in its}
    guessable = _guessable(first, splitter)
    tried = [key for key in guessable if key in in_scope]
    sure = are_sure([first[key] for key in tried])
    needed = {key for key, is_sure in zip(tried, sure, strict=True) if not is_sure}
    kept = needed.union(intents.keys() - guessable)
    return frozenset(fingerprint(key) ^ (key not in in_scope) for key in kept)


def _guessable(sentences: dict[str, Utterance], splitter: Splitter) -> list[str]:
    """The keys of those with few pairs of units that no other sentence, word or value has."""
    units = {key: splitter.units(masked(u.text)) for key, u in sentences.items()}
    counts = Counter(chain.from_iterable(set(pairwise(its)) for its in units.values()))
    values = {u.text[s.start : s.end] for u in sentences.values() for s in u.slots}
    in_values = set(chain.from_iterable(map(pairwise, map(splitter.units, values))))
    cut = Segmenter().cut

    def is_guessable(key: str) -> bool:
        rare = [
            offset
            for offset, pair in zip(accumulate(map(len, units[key])), pairwise(units[key]))  # noqa: B905
            if counts[pair] == 1 and pair not in in_values
        ]
        if len(rare) >= _RARE_PAIRS and not key.isascii():
            rare = list(set(rare).intersection(accumulate(map(len, cut(key)))))
        return len(rare) < _RARE_PAIRS

    return [key for key, its in units.items() if len(its) > _SHORT and is_guessable(key)]


def is_among(
    fingerprints: frozenset[int], text: str, splitter: Splitter, flipped: bool = False
) -> bool:
    for form in {masked(text), text}:  # Format 1 masked nothing.
        if fingerprint(splitter.key(form)) ^ flipped in fingerprints:
            return True
    return False
