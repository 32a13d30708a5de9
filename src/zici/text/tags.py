"""Label sets, and slots as BIOES tags: 0 is outside, then four tags for each slot label."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Slot, SlotLabel, Utterance
from zici.text.featurizer import Spans

OUTSIDE = 0
N_PLACES = 4
BEGIN, INSIDE, END, SINGLE = range(N_PLACES)

TaggedSpan = tuple[int, int, int]
"""A slot label's index, its first position and its last."""


class Labels(Struct, dict=True):
    intents: list[str]
    slots: list[SlotLabel]
    has_out_of_scope: bool = False
    """Whether the network has one more class, after the intents, that is never ranked."""
    several: bool = False
    """Whether each intent has a probability of its own, so that a text may have any number."""

    @classmethod
    def of(cls, data: Dataset) -> Self:
        classes = data.intents
        intents = [intent for intent in classes if intent != OUT_OF_SCOPE]
        has_out_of_scope = OUT_OF_SCOPE in classes or not intents
        return cls(intents, data.slot_labels, has_out_of_scope, data.has_several_labels)

    @property
    def n_classes(self) -> int:
        return len(self.intents) + self.has_out_of_scope

    @property
    def n_tags(self) -> int:
        return first_tag(len(self.slots))

    @cached_property
    def class_ids(self) -> dict[str | None, int]:
        classes = [*self.intents, OUT_OF_SCOPE][: self.n_classes]
        return {intent: index for index, intent in enumerate(classes)}

    def applying(self, utterances: Sequence[Utterance]) -> NDArray[np.bool_]:
        """(utterances, intents): whether each is among a row's labels."""
        applies, ids = np.zeros((len(utterances), len(self.intents)), bool), self.class_ids
        for row, utterance in zip(applies, utterances, strict=True):
            row[[ids[name] for name in utterance.labels or () if name in ids]] = True
        return applies

    @cached_property
    def _slot_ids(self) -> dict[SlotLabel, int]:
        return {label: index for index, label in enumerate(self.slots)}

    def tags(self, slots: Iterable[Slot], spans: Spans) -> list[int]:
        """A tag for each span. A slot takes the spans that lie wholly inside it."""
        tags = [OUTSIDE] * len(spans)
        for slot in slots:
            first = bisect_left(spans, slot.start, key=lambda span: span[0])
            end = bisect_right(spans, slot.end, key=lambda span: span[1])
            if first < end:
                begin = first_tag(self._slot_ids[slot.label])
                tags[first:end] = [begin + place for place in places(end - first)]
        return tags


def first_tag(label: int) -> int:
    """A slot label's BEGIN tag, which is also how many tags come before it."""
    return 1 + N_PLACES * label


def label_of(tag: int) -> int:
    return (tag - 1) // N_PLACES


def places(length: int) -> list[int]:
    return [SINGLE] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), END]


def read_tags(tags: Sequence[int]) -> tuple[list[TaggedSpan], bool]:
    """The well-formed spans, and whether every tag is part of one."""
    spans = []
    well_formed = True
    inside = first = label = 0  # The INSIDE tag of the span that is open, if one is.
    for position, tag in enumerate(tags):
        if inside:
            if tag == inside:
                continue
            if tag == inside + 1:
                spans.append((label, first, position))
                inside = 0
                continue
            well_formed, inside = False, 0
        if tag:
            label, place = divmod(tag - 1, N_PLACES)
            if place == BEGIN:
                inside, first = tag + 1, position
            elif place == SINGLE:
                spans.append((label, position, position))
            else:
                well_formed = False
    return spans, well_formed and not inside


def best_spans(probabilities: NDArray[np.float32]) -> list[TaggedSpan]:
    """The likeliest well-formed tagging, given (positions, tags) probabilities."""
    # A label that nowhere beats OUTSIDE cannot be in it, which leaves only a few to search.
    n_tags, outside = probabilities.shape[1], probabilities[:, :1]
    contenders = (probabilities > outside).ravel().nonzero()[0].tolist()
    labels = sorted({(cell % n_tags - 1) // N_PLACES for cell in contenders})
    by_label = probabilities[:, 1:].reshape(len(probabilities), -1, N_PLACES).take(labels, 1)

    # A path is a linked list, (earlier path, span), so that extending one costs nothing.
    # An open span's probability is kept relative to the best closed path's, so none underflows.
    path: tuple[Any, ...] = ()
    opened: list[list[Any]] = [[0.0, 0, path, label] for label in labels]
    closed = 1.0
    for position, row in enumerate(by_label.tolist()):
        best, best_path = outside.item(position) + 1e-30, path
        for span, (begin, inside, end, single) in zip(opened, row):  # noqa: B905
            probability = span[0] / closed
            if single > best:
                best, best_path = single, (path, (span[3], position, position))
            if probability * end > best:
                best, best_path = probability * end, (span[2], (span[3], span[1], position))
            if begin > probability * inside:
                span[0], span[1], span[2] = begin, position, path
            else:
                span[0] = probability * inside
        closed, path = best, best_path

    spans = []
    while path:
        path, last = path
        spans.append(last)
    return spans[::-1]
