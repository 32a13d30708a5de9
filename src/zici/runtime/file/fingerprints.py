"""Hashes of the training sentences, by which a model knows one again without holding it."""

from collections import defaultdict

from zici.data.utterance import OUT_OF_SCOPE, Dataset
from zici.text.privacy import fingerprint, masked
from zici.text.units import Splitter


def sentence_fingerprints(data: Dataset, splitter: Splitter) -> frozenset[int]:
    """Of the sentences that have one intent. Those that differ only in private runs are one."""
    intents = defaultdict(set)
    for utterance in data:
        if utterance.intent is not None:
            intents[fingerprint(splitter.key(masked(utterance.text)))].add(utterance.intent)
    return frozenset(
        key for key, seen in intents.items() if len(seen) == 1 and OUT_OF_SCOPE not in seen
    )


def is_among(fingerprints: frozenset[int], text: str, splitter: Splitter) -> bool:
    forms = {masked(text), text}  # Format 1 masked nothing.
    return any(fingerprint(splitter.key(form)) in fingerprints for form in forms)
