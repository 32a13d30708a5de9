"""The default: small convolutions over units, with words and known values as evidence.

From MLWA it keeps tagging characters, injecting words, and letting the intent guide the slots.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.data.request import Request
from zici.data.utterance import Dataset, Utterance
from zici.nn import network
from zici.nn.fast.augmentation import Variants
from zici.nn.fast.embeddings import FeatureVectors
from zici.nn.fast.linear import LinearModel
from zici.nn.fast.small_talk import small_talk
from zici.nn.fast.well_formed import log_chance_well_formed
from zici.nn.layers import Dropout
from zici.nn.network import (
    IGNORED,
    Amount,
    Calibration,
    Count,
    Example,
    Gold,
    Network,
    Positive,
    Scores,
    Share,
    Tensors,
)
from zici.svm import Svm, feature_counts
from zici.text.featurizer import PADDING
from zici.text.segmenter import Segmenter
from zici.text.tags import OUTSIDE, read_tags
from zici.values.evidence import Own
from zici.values.lexicon import Lexicon
from zici.values.unit_features import UnitFeaturizer

LARGE = 4000
_MAX_LINEAR_WEIGHTS = 20_000_000
INTENT_WEIGHT = 3.0
_SMOOTHING = 0.05
_GOLD_GUIDE = 0.7
_LISTED_SHARE, _INVENTED_SHARE = 0.25, 0.3
_RAREST = 10  # A label with fewer examples than this is not drawn any more often.
_UNSEEN_SLOT_CHANCE = 0.003  # Of a slot that training never saw with the intent.
# Less than a full CRF's 1, so that each position's own best tag is usually right as it stands.
_CRF_WEIGHT = 0.8


@dataclass(frozen=True, kw_only=True)
class Settings(network.Settings):
    epochs: Positive = 12
    min_steps: Count = 1200
    max_steps: Count = 2400
    batch_size: Positive = 32
    """Doubled for more than 4,000 examples."""
    learning_rate: Amount = 5e-3
    weight_decay: Amount = 0.05
    bfloat16: bool = True
    width: Positive | None = None
    """By default 96, or 64 for data with no slots."""
    sentence_width: Positive = 128
    dropout: Share = 0.15
    adversarial: Amount | None = None
    """How far each sentence's vectors are pushed the worst way, as a share of their length.
    By default 0.15, or 0.08 for data with no slots."""
    variants: Share = 0.15
    """Of each epoch's sentences, the share that is changed in each way: see text.variants."""
    nonsense: Share = 0.1
    """Made-up out-of-scope sentences, as a share of the real ones."""
    linear_cost: Amount = 1.0
    """The linear model's C."""
    max_vectors: Positive = 30_000
    max_features: Positive = 400_000


class Convolution(nn.Module):
    """Residual, over each unit and the two that are `reach` away.

    The fastest kernels are for images, so a text is (batch, units, 1, width).
    """

    def __init__(self, width: int, reach: int, dropout: float) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(width, width, (3, 1), padding=(reach, 0), dilation=(reach, 1))
        self.dropout = Dropout(dropout)

    def forward(self, x: Tensor, mask: Tensor | None, context: Tensor | None = None) -> Tensor:
        x = x if context is None else x + context
        image = (x if mask is None else x * mask).permute(0, 3, 1, 2)
        change: Tensor = self.dropout(self.convolution(image).relu().permute(0, 2, 3, 1))
        return x + change


class TagScores(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        """The spare axis goes here, where it is narrowest and still in bytes."""
        return super().forward(x[:, :, 0])


class Fast(Network):
    name = "fast"
    defaults = Settings()
    decoding = "well_formed"
    blends = True
    integer_layers = ("features", "encoder", "sentence", "tagger", "tags")
    settings: Settings
    featurizer: UnitFeaturizer
    lexicon: Lexicon
    intent_tags: Tensor
    """(classes, tags): how likely each tag is to be allowed in a sentence of each class."""

    def __init__(
        self, data: Dataset, settings: Settings, more_texts: Iterable[Utterance] = ()
    ) -> None:
        """`more_texts` only add to the vocabulary."""
        super().__init__(data, settings)
        s, labels = settings, self.labels
        labels.has_out_of_scope = True
        self.calibration = Calibration(network=0.7, linear=3.0, out_of_scope=-2.0)
        width, push = (96, 0.15) if labels.slots else (64, 0.08)
        self.width = width = s.width or width
        self.push = push if s.adversarial is None else s.adversarial
        self.is_large = len(data) > LARGE
        self.lexicon = Lexicon.fit(data, count_values=True)
        own = [*data, *map(self.with_words, more_texts)]
        self.small_talk = small_talk(data, self.lexicon.splitter)
        texts = data.with_utterances([*own, *map(self.with_words, self.small_talk)])
        max_features = min(s.max_features, _MAX_LINEAR_WEIGHTS // labels.n_classes)
        self.featurizer = UnitFeaturizer.fit(
            texts, self.lexicon.splitter, s.make_segmenter(), max_features
        ).with_lexicon(self.lexicon)
        spelled = "letters" in self.featurizer.inputs
        if labels.slots and spelled and s.lengths == self.defaults.lengths:
            # There are many more words than characters, so each is met less often.
            self.settings = replace(s.lengthened(2), epochs=4 * s.epochs)
        examples = [self.example(utterance) for utterance in texts]
        self.plain = examples[: len(data)]
        counts = feature_counts(self.featurizer, (example.encoded for example in examples))
        labelled = [row for row, example in enumerate(self.plain) if example.intent != IGNORED]
        svm = Svm(
            self.featurizer,
            counts[[*labelled, *range(len(own), len(texts))]],
            [self.plain[row].intent for row in labelled],
            len(labels.intents),
            s.linear_cost,
        )
        self.linear = LinearModel(self.featurizer, svm, counts[: len(own)].getnnz(0) > 0)
        self.features = FeatureVectors(self.featurizer, counts.getnnz(0), width, s.max_vectors)
        self.dropout = Dropout(s.dropout)
        self.encoder = nn.ModuleList(Convolution(width, reach, s.dropout) for reach in (1, 2))
        self.sentence = nn.Linear(width, s.sentence_width, bias=False)
        self.intent = nn.Linear(s.sentence_width, labels.n_classes)
        if labels.slots:
            self.sentence_context = nn.Linear(s.sentence_width, width)
            self.intent_context = nn.Parameter(0.2 * torch.randn(labels.n_classes, width))
            self.tagger = Convolution(width, 1, s.dropout)
            self.tags = TagScores(width, labels.n_tags, bias=False)
            self.tag_bias = nn.Parameter(4.0 * (torch.arange(labels.n_tags) == OUTSIDE))
            self.register_buffer("intent_tags", self._intent_tags(), persistent=False)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        return self._scores(self.features(inputs["units"]), inputs, gold)

    def _scores(self, x: Tensor, inputs: Tensors, gold: Gold | None) -> Scores:
        """x is (batch, units, 1, width). Only training pads: parsing batches by length."""
        mask = None
        if self.training:
            x = x.bfloat16() if torch.is_autocast_enabled(x.device.type) else x
            mask = (inputs["units"][:, :, :1, None] != PADDING).to(x.dtype)
        x = self.dropout(x)
        for layer in self.encoder:
            x = layer(x, mask)
        wide = self.sentence(x) if mask is None else self.sentence(x) + (mask - 1) * 1e4
        sentence = wide.max(1).values.squeeze(1) if self.training else wide.amax((1, 2))
        intents = self._intents(sentence, inputs)
        if not self.labels.slots:
            return Scores(intents, sentence)

        guide = (intents.detach().float() if self.training else intents).softmax(-1)
        if gold is not None:
            told = (torch.rand_like(guide[:, 0]) < _GOLD_GUIDE) & (gold.intents != IGNORED)
            guide[told] = F.one_hot(gold.intents[told], guide.size(1)).float()
        context = self.sentence_context(self.dropout(sentence)).addmm(guide, self.intent_context)
        x = self.tagger(x, mask, context.reshape(-1, 1, 1, self.width))
        bias = (guide @ (self.intent_tags * self.tag_bias.exp())).log()
        return Scores(intents, sentence, self.tags(x) + bias.unsqueeze(1))

    def _intents(self, sentence: Tensor, inputs: Tensors) -> Tensor:
        if self.training:  # The linear model is always right about its own training data.
            intents: Tensor = self.intent(self.dropout(sentence))
            return intents
        # Weights are scaled rather than scores, so that the export does it once.
        trust = self.calibration
        bias = self.intent.bias * trust.network + self.linear.bias(trust)
        linear: Tensor = self.linear(inputs, trust.linear) + bias
        return linear.addmm(sentence, self.intent.weight.t() * trust.network)

    def calibrated(self, intents: Tensor) -> Tensor:
        return intents

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        x = self.features(inputs["units"])
        if self.push:
            probe = x.detach().requires_grad_()
            [slope] = torch.autograd.grad(self.cost(self._scores(probe, inputs, gold), gold), probe)
            length = self.push * x.detach().norm(dim=(1, 3), keepdim=True)
            x = x + length * F.normalize(slope, dim=(1, 3))  # type: ignore[arg-type]
        return self.cost(self._scores(x, inputs, gold), gold)

    def cost(self, scores: Scores, gold: Gold) -> Tensor:
        cost = INTENT_WEIGHT * F.cross_entropy(
            scores.intents.float(), gold.intents, reduction="sum", label_smoothing=_SMOOTHING
        )
        if scores.tags is not None:
            log_chances = scores.tags.float().log_softmax(-1)
            tags = F.nll_loss(log_chances.flatten(0, 1), gold.tags.flatten(), reduction="sum")
            well_formed = log_chance_well_formed(log_chances, gold.tags != IGNORED).sum()
            cost = cost + tags + _CRF_WEIGHT * well_formed
        return cost / len(gold.intents)

    def optimizer(self) -> torch.optim.Optimizer:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        return torch.optim.AdamW(self.parameters(), rate, (0.9, 0.99), 1e-8, decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        return network.warm_then_linear(step, n_steps, 0.05)

    def batch_size(self, epoch: int) -> int:
        return self.settings.batch_size * (2 if self.is_large else 1)

    def epochs(self, data: Dataset, rng: random.Random) -> Iterator[list[Example]]:
        variants, s = Variants(data, self.lexicon.splitter.script, rng), self.settings
        n_nonsense = round(s.nonsense * (len(data) + 30)) if self.labels.intents else 0
        n_rare = round(s.variants * len(data)) if self.labels.slots else 0
        rarities = _rarities(data) if n_rare else None
        while True:
            strays = [variants.nonsense() for _ in range(n_nonsense)]
            if self.small_talk:
                strays += [variants.spliced(self.small_talk) for _ in range(n_nonsense)]
            examples = list(map(self.out_of_scope_example, strays))
            # Listed values teach the tagger how far to trust those that are added later.
            for utterance, plain in zip(data, self.plain, strict=True):
                variant = variants.sometimes(utterance, s.variants)
                listed = bool(utterance.slots) and rng.random() < _LISTED_SHARE
                if listed and rng.random() < _INVENTED_SHARE:
                    variant = variants.with_other_values(utterance, invented=True)
                changed = listed or variant is not utterance
                examples.append(self.example(variant, listed) if changed else plain)
            for utterance in rng.choices(data.utterances, rarities, k=n_rare):
                listed = rng.random() < 2 * _LISTED_SHARE
                invented = listed and rng.random() < 2 * _INVENTED_SHARE
                variant = variants.with_other_values(utterance, invented)
                examples.append(self.example(variant, listed))
            yield [example for example in examples if example.encoded.length]

    def example(self, utterance: Utterance, listed: bool = False) -> Example:
        text, request = utterance.text, Request.of(self.with_words(utterance))
        key = self.lexicon.splitter.key
        intent = self.labels.class_ids.get(utterance.intent, IGNORED)
        if not utterance.slots:
            encoded = self.featurizer.encode(request, Own(()))
            return Example(encoded, intent, [OUTSIDE] * encoded.length)
        tags = self.labels.tags(utterance.slots, self.featurizer.spans(request))
        shown = read_tags(tags)[0] if listed else ()
        own = Own(
            {(slot.name, key(text[slot.start : slot.end])) for slot in utterance.slots},
            [(self.labels.slots[label][0], first, last) for label, first, last in shown],
        )
        return Example(self.featurizer.encode(request, own), intent, tags)

    def with_words(self, utterance: Utterance) -> Utterance:
        """Where words must be given, made-up and unlabelled texts get the segmenter's."""
        if utterance.words is None and self.settings.segmenter == "given":
            return replace(utterance, words=tuple(Segmenter().cut(utterance.text)))
        return utterance

    def out_of_scope_example(self, utterance: Utterance) -> Example:
        """Made-up text may hold a real value, so it teaches the tagger nothing."""
        example = self.example(utterance)
        return example._replace(tags=[IGNORED] * len(example.tags))

    def _intent_tags(self) -> Tensor:
        seen = np.zeros((self.labels.n_classes, len(self.labels.slots)), bool)
        seen[-1] = True
        for intent, tags in {(e.intent, frozenset(e.tags)) for e in self.plain}:
            labels = [(tag - 1) // 4 for tag in tags if tag != OUTSIDE]
            seen[slice(None) if intent == IGNORED else intent, labels] = True
        chances = torch.where(torch.from_numpy(seen), 1.0, _UNSEEN_SLOT_CHANCE)
        return F.pad(chances.repeat_interleave(4, 1), (1, 0), value=1.0)


def _rarities(data: Dataset) -> list[float]:
    """For each sentence, a weight that is larger the fewer others share its rarest label."""
    labels = [{u.intent, *(slot.label for slot in u.slots)} for u in data]
    counts = Counter(chain.from_iterable(labels))
    return [1 / max(min(map(counts.__getitem__, its)), _RAREST) for its in labels]
