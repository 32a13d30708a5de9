"""Sorting the sentences that ship into those that a project must refuse and those that it can use.

The backbone reads each of the project's examples as one of its own few hundred intents. Where one
of those is plainly one of the project's, its sentences are borrowed as more examples. Where it is
plainly none, they are out of scope.
"""

import random
from collections import defaultdict
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.utterance import OUT_OF_SCOPE, Slot, SlotLabel, Utterance
from zici.nn.fast.frozen import Analysis, FrozenBackbone
from zici.nn.fast.speech_acts import REFUSALS, Labelled
from zici.pretrained.backbone import Sample
from zici.tuning import T

_OTHERS = 4000


class Background:
    others: list[Labelled]
    other_weights: list[float]
    """Cumulative. The nearer a sentence is to the project's own, the more it teaches."""
    borrowed: list[Labelled]
    """Each has its slots marked only if every one of them is like one of the project's."""

    def __init__(self, own: list[Utterance], analysis: Analysis, backbone: FrozenBackbone) -> None:
        names = sorted({u.intent or "" for u in own})
        members = F.one_hot(torch.tensor([names.index(u.intent or "") for u in own])).float()
        # (the project's intents, the backbone's): how many of each of ours read as each of theirs.
        counts = members.t() @ analysis.intents
        counts *= (T("cap", 12) / members.sum(0)).clamp(max=1).unsqueeze(1)
        count, match = counts.max(0)
        is_near = (count > T("near_count", 0.3)).tolist()
        is_same = (
            (count > T("same_count", 0.45)) & (count > T("pure", 0.7) * counts.sum(0))
        ).tolist()
        groups, others = defaultdict(list), []
        for sample in backbone.samples.background:
            if sample.intent is None or not is_near[sample.intent]:
                others.append(sample)
            elif is_same[sample.intent]:
                groups[sample.intent].append(sample)

        others = random.Random(0).sample(others, min(len(others), T("n_others", _OTHERS)))
        sentences = [Utterance(sample.text, OUT_OF_SCOPE) for sample in others]
        cosines = (backbone.analyse(sentences).meanings @ analysis.meanings.t()).amax(1)
        kept = (cosines < T("near", 0.75)).nonzero().flatten().tolist()
        self.others = [(sentences[i], REFUSALS[others[i].act]) for i in kept]
        self.other_weights = list(accumulate((T("hard", 4) * cosines[kept]).exp().tolist()))

        self.borrowed = []
        slots = _slot_vectors(own, analysis)
        samples = [sample for group in groups.values() for sample in group]
        sentences = [_utterance(sample, names[match[sample.intent]]) for sample in samples]
        theirs = backbone.analyse(sentences)
        cosines = (theirs.meanings @ analysis.meanings.t()).amax(1).tolist()
        kinds = _slot_vectors([_utterance(s, str(s.intent)) for s in samples], theirs)
        for sample, sentence, cosine in zip(samples, sentences, cosines, strict=True):
            refusal = REFUSALS[sample.act]
            if cosine < T("far", 0.3) or (
                sample.act in ("forbid", "state", "report") and cosine > 0.8
            ):
                continue
            its_kinds, ours = kinds[str(sample.intent)], slots[sentence.intent]
            labels = [_nearest(its_kinds[slot.label], ours) for slot in sentence.slots]
            known = list(filter(None, labels))
            marks = zip(sentence.slots, known, strict=True) if len(known) == len(labels) else ()
            mapped = (Slot(name, s.start, s.end, None, *rest) for s, (name, *rest) in marks)
            self.borrowed.append(
                (Utterance(sentence.text, sentence.intent, tuple(mapped)), refusal)
            )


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
    return best if best and cosines[best] > T("slot_near", 0.7) else None
