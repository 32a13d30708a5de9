"""Qin et al. (2019), "A Stack-Propagation Framework with Token-Level Intent Detection for Spoken
Language Understanding".

Follows the authors' code, except that attention masks padding and is scaled before its softmax,
and that it has fewer epochs at a higher rate.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from zici.nn.layers import SelfAttentiveEncoder, masked_mean, one_hot_best
from zici.nn.layers.decoder import FeedbackDecoder
from zici.nn.network import Network, mean_cross_entropy
from zici.text.featurizer import PADDING
from zici.training.recipe import Config
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import IGNORED, Gold, Scores, Tensors


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    epochs: Positive = 50
    min_steps: Count = 7800
    batch_size: Positive = 32
    learning_rate: Amount = 3e-3
    weight_decay: Amount = 1e-6
    embedding_width: Positive = 64
    lstm_width: Positive = 256
    key_width: Positive = 1024
    attention_width: Positive = 128
    decoder_width: Positive = 64
    intent_width: Positive = 8
    tag_width: Positive = 32
    dropout: Share = 0.4
    teacher_forcing: Share = 0.9
    differentiable: bool = False
    """Give the slot decoder each character's intent logits, in place of its best intent."""


class StackPropagation(Network):
    name = "stack-propagation"
    defaults = Settings()
    settings: Settings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, n_classes, n_tags = self.settings, config.n_classes, config.n_tags
        self.embedding = nn.Embedding(config.n_tokens, s.embedding_width)
        self.encoder = SelfAttentiveEncoder(
            s.embedding_width, s.lstm_width, s.key_width, s.attention_width, s.dropout
        )
        width = self.encoder.width
        self.intent_decoder = FeedbackDecoder(
            width, s.decoder_width, n_classes, s.intent_width, s.dropout, s.teacher_forcing
        )
        self.slot_decoder = FeedbackDecoder(
            width + n_classes, s.decoder_width, n_tags, s.tag_width, s.dropout, s.teacher_forcing
        )

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        mask = inputs["characters"] != PADDING
        return self.decode(self.encoder(self.embedding(inputs["characters"]), mask), mask, gold)

    def decode(self, characters: Tensor, mask: Tensor, gold: Gold | None) -> Scores:
        """With `gold`, the intents are each character's, (batch, characters, classes), unvoted."""
        intents, _ = self.intent_decoder(characters, _intent_targets(gold) if gold else None)
        passed = intents if self.settings.differentiable else one_hot_best(intents)
        tags, _ = self.slot_decoder(
            torch.cat([characters, passed], -1), gold.tags if gold else None
        )
        return Scores(intents if gold else vote(intents, mask), masked_mean(characters, mask), tags)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        scores = self(inputs, gold)
        intent_loss = mean_cross_entropy(scores.intents, _intent_targets(gold))
        return intent_loss + mean_cross_entropy(scores.tags, gold.tags)


def vote(logits: Tensor, mask: Tensor) -> Tensor:
    """From (batch, positions, classes): the log of each class's votes, (batch, classes).

    Part of a vote settles a tie for the class seen first, and a smaller part ranks the classes
    that nobody voted for.
    """
    real = mask.float().unsqueeze(-1)
    votes = one_hot_best(logits) * real
    earliness = 1 - real.cumsum(1) / real.sum(1, keepdim=True)
    mean = masked_mean(logits.float().softmax(-1), mask)
    return (votes.sum(1) + (votes * earliness).amax(1) / 2 + mean / 1e3 + 1e-12).log()


def _intent_targets(gold: Gold) -> Tensor:
    return torch.where(gold.tags == IGNORED, IGNORED, gold.intents.unsqueeze(1))
