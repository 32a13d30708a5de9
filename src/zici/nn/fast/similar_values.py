"""Values for a project's open slots, from the backbone's slots that are most like them."""

from collections import defaultdict

import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.utterance import Dataset, SlotLabel, Utterance
from zici.nn.fast.foreign import closed_slots
from zici.nn.fast.frozen import Analysis, FrozenBackbone

_KINDS = 3


def label_vectors(
    own: list[Utterance], analysis: Analysis, labels: list[SlotLabel], backbone: FrozenBackbone
) -> Tensor:
    """(labels, the backbone's slots): how much each is like each. Zeros if `own` lacks one."""
    vectors = torch.zeros(len(labels), len(backbone.weights("slot")["bias"]))
    for utterance, its_vectors in zip(own, analysis.slots, strict=True):
        for slot, vector in zip(utterance.slots, its_vectors, strict=True):
            vectors[labels.index(slot.label)] += vector
    return F.normalize(vectors)


def similar_values(
    data: Dataset, labels: list[SlotLabel], vectors: Tensor, backbone: FrozenBackbone
) -> dict[str, list[str]]:
    """By slot name. A tagger that has met many songs knows one by its context."""
    values = defaultdict(list)
    for sample in backbone.samples.background:
        for kind, start, end in sample.slots:
            values[kind].append(sample.text[start:end])
    closed = closed_slots(data)
    return {
        name: [
            value
            for kind in vector.topk(1 if name in closed else _KINDS).indices.tolist()
            for value in values[kind]
        ]
        for (name, _, _), vector in zip(labels, vectors, strict=True)
        if vector.any() and name not in data.complete and name not in data.slot_types
    }
