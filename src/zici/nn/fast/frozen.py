"""What the backbone makes of sentences before any fine-tuning."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.request import Request
from zici.data.utterance import Utterance
from zici.nn.fast.body import Body
from zici.pretrained.backbone import Backbone
from zici.runtime.engine import equal_length_batches
from zici.text import ngrams
from zici.text.script import current_script
from zici.text.units import Splitter
from zici.values.ngram_features import NgramFeaturizer, NgramState


class Analysis(NamedTuple):
    """A row for each sentence."""

    vectors: Tensor
    meanings: Tensor
    """Of length 1, and close for sentences that mean much the same."""
    intents: Tensor
    """The probabilities of the backbone's own."""
    acts: Tensor
    """Likewise of `ACTS`."""
    slots: list[list[Tensor]]
    """For each of a sentence's slots, a vector of length 1 that tells what kind of slot it is."""
    kinds: list[list[Tensor]]
    """For each of a sentence's slots, the probability of each kind of value."""


class FrozenBackbone:
    def __init__(self, backbone: Backbone) -> None:
        self._backbone, self.samples = backbone, backbone.samples
        self._featurizer = NgramFeaturizer(
            NgramState(Splitter(current_script()), None, [], {}, None)
        )
        self._factors = ngrams.factor_matrix(ngrams.PRETRAINED, 2)
        weights = self.weights("body")
        self._body = Body(backbone.width, len(weights["sentence.weight"]), 0.0)
        self._body.load_state_dict(weights)

    def weights(self, layer: str) -> dict[str, Tensor]:
        return {k: torch.from_numpy(w) for k, w in self._backbone.weights(layer).items()}

    @torch.no_grad()
    def analyse(self, sentences: Sequence[Utterance]) -> Analysis:
        featurizer, slot_head = self._featurizer, self.weights("slot")["weight"]
        requests = [Request(sentence.text) for sentence in sentences]
        units = [featurizer.begin(request) or "?" for request in requests]
        vectors = torch.empty(len(sentences), self._body.vector_width)
        slots: list[list[Tensor]] = [[] for _ in sentences]
        kinds: list[list[Tensor]] = [[] for _ in sentences]
        kind_head = self.weights("kind")
        for batch in equal_length_batches(enumerate(map(len, units))):
            inputs = featurizer.finish([units[i] for i in batch], [requests[i] for i in batch])
            x, vectors[batch] = self._body.encode(self._embed(inputs["units"]))
            if any(sentences[index].slots for index in batch):
                states = self._body.contextualise(x, vectors[batch])
                logits = states @ slot_head.t()
                directions = F.normalize(logits - logits.mean(2, keepdim=True), dim=2)
                for row, index in enumerate(batch):
                    starts = [start for start, _ in featurizer.spans(requests[index])]
                    for slot in sentences[index].slots:
                        first, end = bisect_left(starts, slot.start), bisect_left(starts, slot.end)
                        slots[index].append(F.normalize(directions[row, first:end].sum(0), dim=0))
                        mean = states[row, first:end].sum(0) / max(end - first, 1)
                        kinds[index].append(F.linear(mean, **kind_head).softmax(0))
        meanings, intents, acts = (
            F.linear(vectors, **self.weights(head)) for head in ("sentence", "intent", "act")
        )
        meanings, intents, acts = F.normalize(meanings), intents.softmax(1), acts.softmax(1)
        return Analysis(vectors, meanings, intents, acts, slots, kinds)

    def _embed(self, windows: np.ndarray) -> Tensor:
        backbone = self._backbone
        at, found = ngrams.find_keys(backbone.keys, windows @ self._factors)
        rows = torch.from_numpy(backbone.rows[at] * found)
        x = F.embedding_bag(rows.flatten(0, 1), torch.from_numpy(backbone.table), mode="sum")
        return x.view(*rows.shape[:2], -1)
