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
    n_tags = probabilities.shape[1]
    contenders = (probabilities > probabilities[:, :1]).ravel().nonzero()[0].tolist()
    labels = sorted({label_of(cell % n_tags) for cell in contenders})
    columns = [OUTSIDE]
    for label in labels:
        columns += range(first_tag(label), first_tag(label + 1))

    # A path is a linked list, (earlier path, span), so that extending one costs nothing.
    # An open span's probability is kept relative to the best closed path's, so none underflows.
    path: tuple[Any, ...] = ()
    opened = [(0.0, 0, path)] * len(labels)
    closed = 1.0
    for position, row in enumerate(probabilities.take(columns, 1).tolist()):
        best, best_path, column = row[OUTSIDE] + 1e-30, path, 1
        for index, (probability, first, before) in enumerate(opened):
            probability /= closed
            if row[column + SINGLE] > best:
                best, best_path = row[column + SINGLE], (path, (labels[index], position, position))
            if (ended := probability * row[column + END]) > best:
                best, best_path = ended, (before, (labels[index], first, position))
            if row[column] > (continued := probability * row[column + INSIDE]):
                opened[index] = row[column], position, path
            else:
                opened[index] = continued, first, before
            column += N_PLACES
        closed, path = best, best_path

    spans = []
    while path:
        path, span = path
        spans.append(span)
    return spans[::-1]
