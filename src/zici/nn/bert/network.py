"""A fine-tuned pretrained encoder, with one linear head for the intent and one for the tags."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from zici.nn.bert.encoder import PretrainedEncoder
from zici.nn.layers import Dropout
from zici.nn.network import Network, mean_cross_entropy
from zici.text.subwords import UnitSubwordFeaturizer, UnitSubwordState
from zici.text.tags import N_PLACES, first_tag
from zici.text.units import Splitter
from zici.training.recipe import Config, Recipe, warm_then_linear
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import Gold, Scores, Tensors


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    encoder: str = "google-bert/bert-base-chinese"
    """A hub name or a folder."""
    epochs: Positive = 10
    min_steps: Count = 240
    max_steps: Count = 640
    batch_size: Positive = 32
    learning_rate: Amount = 1e-4
    head_learning_rate: Amount = 2e-3
    warm_share: Share = 0.1
    weight_decay: Amount = 0.01
    max_gradient_norm: Amount = 1.0
    bfloat16: bool = True
    frozen_share: Share = 0.33
    """Of the encoder's layers, from the bottom. Its embeddings are never trained."""
    dropout: Share = 0.1
    slot_weight: Amount = 3.0
    """In the loss, beside the intent's 1. Most positions are easy, so their mean is small."""


class BertRecipe(Recipe):
    settings: Settings

    def build(self) -> None:
        self.network = self.architecture(self.config(0))  # The encoder brings its own tokens.
        state = UnitSubwordState(self.network.encoder.subwords, Splitter.fit(self.data))
        self.featurizer = UnitSubwordFeaturizer(state)

    @property
    def prefers_gpu(self) -> bool:
        return True

    def optimizer(self) -> torch.optim.Optimizer:
        s = self.settings
        groups = self.network.encoder.groups(self.network, s.learning_rate, s.head_learning_rate)
        return torch.optim.AdamW(groups, weight_decay=s.weight_decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        return warm_then_linear(step, n_steps, self.settings.warm_share)


class Bert(Network):
    name = "bert"
    defaults = Settings()
    recipe = BertRecipe
    decoding = "well_formed"
    settings: Settings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.encoder = PretrainedEncoder(self.settings.encoder)
        self.encoder.freeze_below(self.settings.frozen_share)
        self.dropout = Dropout(self.settings.dropout)
        self.intent = nn.Linear(self.encoder.width, config.n_classes)
        n_slots = config.n_tags // N_PLACES
        self.tags = TagHead(self.encoder.width, n_slots) if n_slots else None

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        units, sentence = self.encoder(inputs)
        with torch.autocast(units.device.type, enabled=False):  # Logits need float32's digits.
            tags = self.tags(self.dropout(units.float())) if self.tags else None
            return Scores(self.intent(self.dropout(sentence.float())), sentence, tags)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        scores = self(inputs, gold)
        loss = mean_cross_entropy(scores.intents, gold.intents)
        if scores.tags is None:
            return loss
        return loss + self.settings.slot_weight * mean_cross_entropy(scores.tags, gold.tags)


class TagHead(nn.Module):
    """A tag's logit is its own, plus its slot's, plus its place's (begin, inside, end, single).

    That is still one linear map, but a rare tag learns from the others that share a part.
    """

    def __init__(self, width: int, n_slots: int) -> None:
        super().__init__()
        self.own = nn.Linear(width, first_tag(n_slots))
        self.slot = nn.Linear(width, n_slots)
        self.place = nn.Linear(width, N_PLACES)

    def forward(self, x: Tensor) -> Tensor:
        """(batch, positions, width) to (batch, positions, tags)."""
        own: Tensor = self.own(x)
        shared = (self.slot(x).unsqueeze(-1) + self.place(x).unsqueeze(-2)).flatten(2)
        return torch.cat([own[..., :1], own[..., 1:] + shared], -1)
