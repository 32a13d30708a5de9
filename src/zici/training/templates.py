"""Training on examples that were drawn from templates."""

import random
from collections.abc import Hashable, Iterator

from zici.data.utterance import Dataset, Utterance


def redrawn(data: Dataset, rng: random.Random) -> Iterator[list[Utterance]]:
    """The data again and again, each time with new examples in place of the templates' own."""
    known = set(data.slot_labels)

    def fresh(old: Utterance) -> Utterance:
        new = old.template and old.template.draw(rng)
        # A caller may have relabelled the row, or kept none that shows one of its slots.
        fits = new and new.intent == old.intent and all(s.label in known for s in new.slots)
        return new if new and fits else old

    while True:
        yield list(map(fresh, data))


def family(utterance: Utterance) -> Hashable:
    """Equal for the examples of one template, which are near copies of each other."""
    return (utterance.intent, utterance.template.text) if utterance.template else id(utterance)


def without_near_copies(held_out: list[Utterance], kept: list[Utterance]) -> list[Utterance]:
    """Two templates may give the same wording."""
    frames = {utterance.frame for utterance in kept if utterance.template}
    return [u for u in held_out if not (frames and u.template and u.frame in frames)]
