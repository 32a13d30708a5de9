"""Values for a project's slots, from the backbone's kinds of value that are most like them."""

import random
from collections import defaultdict

import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.utterance import Dataset, SlotLabel, Utterance
from zici.nn.fast.frozen import Analysis, FrozenBackbone

_KINDS, _LEAST_PROBABILITY = 3, 0.3
_POOL_SIZE = 2000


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
    data: Dataset, own: list[Utterance], analysis: Analysis, backbone: FrozenBackbone, share: float
) -> dict[tuple[str | None, str], list[str]]:
    """By intent and slot name: its values in the data, and a `share` of others of their kinds.

    A tagger that has met many songs knows one by its context.
    """
    values: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for utterance in data:
        for slot in utterance.slots:
            if slot.name not in data.complete and slot.name not in data.slot_types:
                values[utterance.intent, slot.name].add(utterance.text[slot.start : slot.end])
    pools = {key: sorted(its) for key, its in values.items()}
    if not share:
        return pools
    known, rng = list(backbone.samples.values.values()), random.Random(0)
    for key, weights in _kind_weights(own, analysis).items():
        if key in pools:
            kinds = rng.choices(list(weights), list(weights.values()), k=round(share * _POOL_SIZE))
            others = [rng.choice(known[kind]) for kind in kinds]
            pools[key] = others + rng.choices(pools[key], k=_POOL_SIZE - len(others))
    return pools


def _kind_weights(
    own: list[Utterance], analysis: Analysis
) -> dict[tuple[str | None, str], dict[int, float]]:
    """Of the likeliest kinds, for the slots whose values are plainly of those."""
    found: dict[str | None, dict[str, dict[str, Tensor]]] = defaultdict(lambda: defaultdict(dict))
    for utterance, its_kinds in zip(own, analysis.kinds, strict=True):
        for slot, kinds in zip(utterance.slots, its_kinds, strict=True):
            found[utterance.intent][slot.name][utterance.text[slot.start : slot.end]] = kinds
    weights = {}
    for intent, slots in found.items():
        means = torch.stack([torch.stack(list(its.values())).mean(0) for its in slots.values()])
        # A kind counts for less where another of the intent's slots claims it.
        claims = (means**3 / means.sum(0)).topk(_KINDS)
        for name, mean, its, best in zip(slots, means, claims.values, claims.indices, strict=True):
            if mean[best].sum() >= _LEAST_PROBABILITY:
                weights[intent, name] = dict(zip(best.tolist(), its.tolist(), strict=True))
    return weights
