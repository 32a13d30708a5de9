"""The SF-ID network: E et al. (2019), "A Novel Bi-directional Interrelated Model for Joint Intent
Detection and Slot Filling".

The defaults are the authors' example, which turns the CRF on. It departs from their code as
`slot_gated` does, has fewer epochs at a higher rate, and stops early on dev data where they watch
the test set.
"""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from zici.nn import slot_gated
from zici.nn.layers import glorot, masked_softmax
from zici.nn.layers.crf import CRF
from zici.nn.network import Network, mean_cross_entropy
from zici.nn.slot_gated import ContextEncoder, Contexts, SlotGate
from zici.text.featurizer import PADDING
from zici.training.recipe import Config
from zici.training.settings import Count, Positive
from zici.training.tensors import Gold, Scores, Tensors


@dataclass(frozen=True, kw_only=True)
class Settings(slot_gated.Settings):
    epochs: Positive = 40
    min_steps: Count = 5000
    batch_size: Positive = 16
    order: Literal["sf-first", "id-first"] = "sf-first"
    rounds: Positive = 1
    crf: bool = True
    batch_growth: Count = 4
    """Added to the batch size after each epoch."""
    decay_steps: Positive = 1120
    """The learning rate falls by a tenth over this many updates."""


class IntentSubnet(nn.Module):
    """r = cI + sum_i a_i s_i, where a_i = softmax_i(v . tanh(W s_i + W h_i + b))."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, 1, bias=False)
        )

    def forward(self, slot: Tensor, contexts: Contexts, mask: Tensor) -> Tensor:
        """From s, (batch, positions, width): r, (batch, width)."""
        scores = self.score(torch.cat([slot, contexts.states], -1)).squeeze(-1)
        return contexts.intent + (masked_softmax(scores, mask).unsqueeze(-1) * slot).sum(1)


class SFIDRecipe(slot_gated.SlotGatedRecipe):
    settings: Settings

    def rate_factor(self, step: int, n_steps: int) -> float:
        return float(0.9 ** (step / self.settings.decay_steps))

    def batch_size(self, epoch: int) -> int:
        return self.settings.batch_size + epoch * self.settings.batch_growth


class SFID(Network):
    name = "sf-id"
    defaults = Settings()
    recipe = SFIDRecipe
    settings: Settings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.encoder = ContextEncoder(config.n_tokens, self.settings)
        width, rounds = self.encoder.width, range(self.settings.rounds)
        self.slot_subnets = nn.ModuleList(SlotGate(width, width) for _ in rounds)
        self.intent_subnets = nn.ModuleList(IntentSubnet(width) for _ in rounds)
        self.intent = nn.Linear(3 * width, config.n_classes)
        self.slots = nn.Linear(2 * width, config.n_tags)
        self.crf = CRF(config.n_tags) if self.settings.crf else None
        glorot(self)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        mask = inputs["characters"] != PADDING
        contexts: Contexts = self.encoder(inputs["characters"], mask)
        slot, intent = contexts.slot, contexts.intent
        for slot_subnet, intent_subnet in zip(self.slot_subnets, self.intent_subnets, strict=True):
            if self.settings.order == "sf-first":
                slot = slot_subnet(contexts.slot, intent)
                intent = intent_subnet(slot, contexts, mask)
            else:
                intent = intent_subnet(slot, contexts, mask)
                slot = slot_subnet(contexts.slot, intent)
        sentence = torch.cat([intent, contexts.final], -1)
        tags = self.slots(torch.cat([slot, contexts.states], -1))
        path = self.crf(tags, mask) if self.crf and not gold else None
        return Scores(self.intent(sentence), sentence, tags, path)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        if not self.crf:
            return super().loss(inputs, gold)
        scores = self(inputs, gold)
        intent_loss = mean_cross_entropy(scores.intents, gold.intents)
        return intent_loss + self.crf.loss(scores.tags, gold.tags)
