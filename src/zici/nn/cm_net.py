"""An approximation of Liu et al. (2019), "CM-Net: A Novel Collaborative Memory Network for Spoken
Language Understanding".

The authors released no model code, and the equations here are not checked against their paper.
The widths and depth are our choice; embeddings are learned, and memories are not tied to outputs.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from zici.nn.layers import BiLSTM, Dropout, glorot, masked_mean
from zici.nn.layers.crf import CRF
from zici.nn.network import Network, mean_cross_entropy
from zici.text.featurizer import PADDING
from zici.training.recipe import Config
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import Gold, Scores, Tensors


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    epochs: Positive = 18
    min_steps: Count = 3000
    batch_size: Positive = 32
    learning_rate: Amount = 3e-3
    bfloat16: bool = True
    max_gradient_norm: Amount = 3.0
    embedding_width: Positive = 128
    direction_width: Positive = 64
    """States and memories are twice as wide."""
    blocks: Positive = 3
    dropout: Share = 0.5


class DeliberateAttention(nn.Module):
    """Reads each memory, guided by a rough read of the other."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.rough_slot, self.rough_intent = (nn.Linear(width, width, False) for _ in range(2))
        self.slot, self.intent = (nn.Linear(width, 2 * width, False) for _ in range(2))

    def forward(self, h: Tensor, slots: Tensor, intents: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, positions, width) and two (labels, width) memories: hS and hI, like h."""
        rough_slot = _attend(h, self.rough_slot, slots)
        rough_intent = _attend(h, self.rough_intent, intents)
        return (
            _attend(torch.cat([h, rough_intent], -1), self.slot, slots),
            _attend(torch.cat([h, rough_slot], -1), self.intent, intents),
        )


class Block(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = 2 * settings.direction_width
        self.attention = DeliberateAttention(width)
        self.gates = nn.Linear(5 * width + settings.embedding_width, 6 * width)
        self.lstm = BiLSTM(width, settings.direction_width)

    def forward(
        self, x: Tensor, h: Tensor, cell: Tensor, memories: tuple[Tensor, Tensor], mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The next h and cell, each (batch, positions, width)."""
        z = torch.cat([*_window(h, mask), x, *self.attention(h, *memories)], -1)
        *kept, output, update = self.gates(z).chunk(6, -1)
        shares = torch.stack(kept).sigmoid().exp()  # A softmax across the four, which is bounded.
        sources = torch.stack([*_window(cell, mask), update.tanh()])
        cell = (shares * sources).sum(0) / shares.sum(0)
        return self.lstm(output.sigmoid() * cell.tanh(), mask), cell


class CMNet(Network):
    name = "cm-net"
    defaults = Settings()

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        settings, width = config.settings, 2 * config.settings.direction_width
        self.dropout = Dropout(settings.dropout)
        self.embedding = nn.Embedding(config.n_tokens, settings.embedding_width)
        self.first_state = nn.Linear(settings.embedding_width, width)
        self.slot_memory = nn.Parameter(torch.empty(config.n_tags, width))
        self.intent_memory = nn.Parameter(torch.empty(config.n_classes, width))
        self.blocks = nn.ModuleList(Block(settings) for _ in range(settings.blocks))
        self.last_attention = DeliberateAttention(width)
        self.intent = nn.Linear(2 * width, config.n_classes)
        self.slots = nn.Linear(2 * width, config.n_tags)
        self.crf = CRF(config.n_tags)
        glorot(self)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        mask = inputs["characters"] != PADDING
        memories = self.slot_memory, self.intent_memory
        x = self.dropout(self.embedding(inputs["characters"]))
        h = self.first_state(x)
        cell = torch.zeros_like(h)
        for block in self.blocks:
            h, cell = block(x, h, cell, memories, mask)
            h = self.dropout(h)
        slot, intent = self.last_attention(h, *memories)
        sentence = masked_mean(torch.cat([h, intent], -1), mask)
        tags = self.slots(torch.cat([h, slot], -1))
        return Scores(self.intent(sentence), sentence, tags, None if gold else self.crf(tags, mask))

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        scores = self(inputs, gold)
        intent_loss = mean_cross_entropy(scores.intents, gold.intents)
        return (intent_loss + self.crf.loss(scores.tags, gold.tags)) / 2


def _attend(queries: Tensor, bilinear: nn.Linear, memory: Tensor) -> Tensor:
    """sum_k softmax_k(q . W M_k) M_k"""
    read: Tensor = (queries @ bilinear(memory).t()).softmax(-1) @ memory
    return read


def _window(x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """At each position: the one before, itself and the one after. Beyond a text's ends is 0."""
    x = x * mask.unsqueeze(-1)
    edge = torch.zeros_like(x[:, :1])
    return torch.cat([edge, x[:, :-1]], 1), x, torch.cat([x[:, 1:], edge], 1)
