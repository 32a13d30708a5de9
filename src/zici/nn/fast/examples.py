"""Sentences as `fast` trains on them."""

from dataclasses import dataclass

from zici.data.request import Request
from zici.data.utterance import Utterance
from zici.text.segmenter import Segmenter
from zici.text.tags import OUTSIDE, Labels, read_tags
from zici.training.tensors import IGNORED, Example
from zici.values.evidence import Own
from zici.values.ngram_features import NgramFeaturizer


@dataclass(frozen=True)
class Encoder:
    featurizer: NgramFeaturizer
    labels: Labels

    def own(self, utterance: Utterance, listed: bool = False) -> Example:
        """One of the data's, or a variant. Its values are no evidence, unless shown as `listed`."""
        text, request = utterance.text, self.request(utterance)
        if not utterance.slots:
            encoded = self.featurizer.encode(request, Own(()))
            return Example(encoded, self._intent(utterance), [OUTSIDE] * encoded.length)
        key = self.featurizer.state.splitter.key
        tags = self.labels.tags(utterance.slots, self.featurizer.spans(request))
        shown = read_tags(tags)[0] if listed else ()
        own = Own(
            {(slot.name, key(text[slot.start : slot.end])) for slot in utterance.slots},
            [(self.labels.slots[label][0], first, last) for label, first, last in shown],
        )
        return Example(self.featurizer.encode(request, own), self._intent(utterance), tags)

    def other(self, utterance: Utterance, refusal: int = IGNORED) -> Example:
        """One from elsewhere. With no slots marked it may still hold a value, so it has no tags."""
        request = self.request(utterance)
        encoded = self.featurizer.encode(request)
        tags = [IGNORED] * encoded.length
        if utterance.slots:
            tags = self.labels.tags(utterance.slots, self.featurizer.spans(request))
        return Example(encoded, self._intent(utterance), tags, None, refusal)

    def request(self, utterance: Utterance) -> Request:
        """Where words must be given, made-up and unlabelled texts get the segmenter's."""
        segmenter = self.featurizer.state.segmenter
        if utterance.words is None and segmenter and segmenter.name == "given":
            return Request(utterance.text, Segmenter().cut(utterance.text))
        return Request.of(utterance)

    def _intent(self, utterance: Utterance) -> int:
        return self.labels.class_ids.get(utterance.intent, IGNORED)
