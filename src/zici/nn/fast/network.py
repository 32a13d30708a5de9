"""The default: small convolutions over units, with words and known values as evidence.

From MLWA it keeps tagging characters, injecting words, and letting the intent guide the slots.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.fast.calibration import Blend
from zici.nn.fast.embeddings import FeatureVectors
from zici.nn.fast.linear import LinearModel
from zici.nn.fast.well_formed import log_probability_well_formed
from zici.nn.layers import Dropout
from zici.nn.network import Network
from zici.text.featurizer import PADDING
from zici.text.tags import OUTSIDE
from zici.training.recipe import Config
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import IGNORED, Gold, Scores, Tensors

INTENT_WEIGHT = 3.0
_SMOOTHING = 0.05
_TEACHER_FORCING = 0.7
# Less than a full CRF's 1, so that each position's own best tag is usually right as it stands.
_CRF_WEIGHT = 0.8


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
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
    """Of each epoch's sentences, the share that is changed in each way: see `Variants`."""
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


@dataclass(frozen=True)
class FastConfig(Config):
    n_columns: int
    n_vectors: int


class BlendedConvolutions(Network):
    """Its recipe fills the tables that come from the data rather than from gradients."""

    decoding = "well_formed"
    settings: Settings
    intent_tags: Tensor
    """(classes, tags): how likely each tag is to be allowed in a sentence of each class."""

    def __init__(self, config: FastConfig) -> None:
        super().__init__(config)
        s, self.has_slots, self.blend = self.settings, config.n_tags > 1, Blend()
        width, epsilon = (96, 0.15) if self.has_slots else (64, 0.08)
        self.width = width = s.width or width
        self.epsilon = epsilon if s.adversarial is None else s.adversarial
        self.linear = LinearModel(config.n_tokens, config.n_classes)
        self.features = FeatureVectors(config.n_tokens, config.n_columns, config.n_vectors, width)
        self.dropout = Dropout(s.dropout)
        self.encoder = nn.ModuleList(Convolution(width, reach, s.dropout) for reach in (1, 2))
        self.sentence = nn.Linear(width, s.sentence_width, bias=False)
        self.intent = nn.Linear(s.sentence_width, config.n_classes)
        if self.has_slots:
            self.sentence_context = nn.Linear(s.sentence_width, width)
            self.intent_context = nn.Parameter(0.2 * torch.randn(config.n_classes, width))
            self.tagger = Convolution(width, 1, s.dropout)
            self.tags = TagScores(width, config.n_tags, bias=False)
            self.tag_bias = nn.Parameter(4.0 * (torch.arange(config.n_tags) == OUTSIDE))
            allowed = torch.ones(config.n_classes, config.n_tags)
            self.register_buffer("intent_tags", allowed, persistent=False)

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
        if not self.has_slots:
            return Scores(intents, sentence)

        guide = (intents.detach().float() if self.training else intents).softmax(-1)
        if gold is not None:
            told = (torch.rand_like(guide[:, 0]) < _TEACHER_FORCING) & (gold.intents != IGNORED)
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
        blend = self.blend
        bias = self.intent.bias * blend.scale + self.linear.bias(blend)
        linear: Tensor = self.linear(inputs, blend.linear_scale) + bias
        return linear.addmm(sentence, self.intent.weight.t() * blend.scale)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        x = self.features(inputs["units"])
        if self.epsilon:
            probe = x.detach().requires_grad_()
            [gradient] = torch.autograd.grad(
                self.loss_of(self._scores(probe, inputs, gold), gold), probe
            )
            length = self.epsilon * x.detach().norm(dim=(1, 3), keepdim=True)
            x = x + length * F.normalize(gradient, dim=(1, 3))  # type: ignore[arg-type]
        return self.loss_of(self._scores(x, inputs, gold), gold)

    def loss_of(self, scores: Scores, gold: Gold) -> Tensor:
        loss = INTENT_WEIGHT * F.cross_entropy(
            scores.intents.float(), gold.intents, reduction="sum", label_smoothing=_SMOOTHING
        )
        if scores.tags is not None:
            log_probabilities = scores.tags.float().log_softmax(-1)
            tags = F.nll_loss(log_probabilities.flatten(0, 1), gold.tags.flatten(), reduction="sum")
            well_formed = log_probability_well_formed(log_probabilities, gold.tags != IGNORED).sum()
            loss = loss + tags + _CRF_WEIGHT * well_formed
        return loss / len(gold.intents)
