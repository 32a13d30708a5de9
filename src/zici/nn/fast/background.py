"""Sorting the sentences that ship into those that a project must refuse and those that it can use.

The backbone reads each of the project's examples as one of its own few hundred intents. Where one
of those is plainly one of the project's, its sentences are borrowed as more examples. Where it is
plainly none, they are out of scope.
"""

import random
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.utterance import OUT_OF_SCOPE, Slot, SlotLabel, Utterance
from zici.nn.fast.frozen import Analysis, FrozenBackbone
from zici.nn.fast.speech_acts import REFUSALS, Labelled
from zici.pretrained.backbone import Sample

# Counts are of a project's examples that read as one of the backbone's intents.
_MOST_COUNTED, _NEAR_COUNT, _SAME_COUNT, _FULL_COUNT = 12, 0.3, 0.45, 2.0
_MAJORITY = 0.5
# Cosines with the nearest of the project's sentences, or of its slots.
_TOO_FAR, _TOO_NEAR, _CONTRADICTING, _SAME_SLOT = 0.3, 0.75, 0.8, 0.7
_OTHERS, _NEARNESS_WEIGHT = 4000, 4


class Background:
    others: list[Sample]
    other_weights: list[float]
    """Cumulative. The nearer a sentence is to the project's own, the more it teaches."""
    borrowed: list[Labelled]
    """Each has its slots marked only if every one of them is like one of the project's."""
    borrowed_weights: list[float]

    def __init__(self, own: list[Utterance], analysis: Analysis, backbone: FrozenBackbone) -> None:
        names = sorted({u.intent or "" for u in own})
        members = F.one_hot(torch.tensor([names.index(u.intent or "") for u in own])).float()
        # (the project's intents, the backbone's): how many of each of ours read as each of theirs.
        counts = members.t() @ analysis.intents
        counts *= (_MOST_COUNTED / members.sum(0)).clamp(max=1).unsqueeze(1)
        count, match = counts.max(0)
        is_near = (count > _NEAR_COUNT).tolist()
        is_same = ((count > _SAME_COUNT) & (count > _MAJORITY * counts.sum(0))).tolist()
        groups, others = defaultdict(list), []
        for sample in backbone.samples.background:
            if sample.intent is None or not is_near[sample.intent]:
                others.append(sample)
            elif is_same[sample.intent]:
                groups[sample.intent].append(sample)

        self._all, self._unrelated = backbone.samples.background, others
        others = random.Random(0).sample(others, min(len(others), _OTHERS))
        sentences = [Utterance(sample.text, OUT_OF_SCOPE) for sample in others]
        cosines = (backbone.analyse(sentences).meanings @ analysis.meanings.t()).amax(1)
        kept = (cosines < _TOO_NEAR).nonzero().flatten().tolist()
        self.others = [others[i] for i in kept]
        self.other_weights = list(accumulate((_NEARNESS_WEIGHT * cosines[kept]).exp().tolist()))

        self.borrowed, weights = [], []
        slots = _slot_vectors(own, analysis)
        samples = [sample for group in groups.values() for sample in group]
        sentences = [_utterance(sample, names[match[sample.intent]]) for sample in samples]
        theirs = backbone.analyse(sentences)
        nearest = (theirs.meanings @ analysis.meanings.t()).amax(1).tolist()
        kinds = _slot_vectors([_utterance(s, str(s.intent)) for s in samples], theirs)
        for sample, sentence, cosine in zip(samples, sentences, nearest, strict=True):
            refusal = REFUSALS[sample.act]
            if cosine < _TOO_FAR or (
                sample.act in ("forbid", "state", "report") and cosine > _CONTRADICTING
            ):
                continue
            its_kinds, ours = kinds[str(sample.intent)], slots[sentence.intent]
            labels = [_nearest(its_kinds[slot.label], ours) for slot in sentence.slots]
            weights.append(float(count[sample.intent].clamp(max=_FULL_COUNT)))
            known = list(filter(None, labels))
            marks = zip(sentence.slots, known, strict=True) if len(known) == len(labels) else ()
            mapped = (Slot(name, s.start, s.end, None, *rest) for s, (name, *rest) in marks)
            self.borrowed.append(
                (Utterance(sentence.text, sentence.intent, tuple(mapped)), refusal)
            )
        self.borrowed_weights = list(accumulate(weights))

    @cached_property
    def talk(self) -> list[Sample]:
        """Out of scope too: questions and remarks that name nothing."""
        chat = _chat_intents(self._all) | {None}
        return [sample for sample in self._unrelated if not sample.slots and sample.intent in chat]


def out_of_scope(sample: Sample) -> Labelled:
    return Utterance(sample.text, OUT_OF_SCOPE), REFUSALS[sample.act]


def _chat_intents(samples: list[Sample]) -> set[int | None]:
    """Those that are seldom a request and seldom have a slot."""
    is_chat = defaultdict(list)
    for sample in samples:
        is_chat[sample.intent].append(not sample.slots and sample.act in ("ask", "report"))
    return {intent for intent, its in is_chat.items() if sum(its) > _MAJORITY * len(its)}


def _utterance(sample: Sample, intent: str) -> Utterance:
    slots = tuple(Slot(str(kind), start, end) for kind, start, end in sample.slots)
    return Utterance(sample.text, intent, slots)


def _slot_vectors(
    sentences: list[Utterance], analysis: Analysis
) -> dict[str | None, dict[SlotLabel, Tensor]]:
    """For each intent, the mean vector of each of its slots."""
    found: dict[str | None, dict[SlotLabel, list[Tensor]]] = defaultdict(lambda: defaultdict(list))
    for sentence, vectors in zip(sentences, analysis.slots, strict=True):
        for slot, vector in zip(sentence.slots, vectors, strict=True):
            found[sentence.intent][slot.label].append(vector)
    means = {
        intent: {label: F.normalize(torch.stack(its).sum(0), dim=0) for label, its in slots.items()}
        for intent, slots in found.items()
    }
    return defaultdict(dict, means)


def _nearest(vector: Tensor, slots: dict[SlotLabel, Tensor]) -> SlotLabel | None:
    cosines = {label: float(vector @ its) for label, its in slots.items()}
    best = max(cosines, key=cosines.__getitem__, default=None)
    return best if best and cosines[best] > _SAME_SLOT else None
