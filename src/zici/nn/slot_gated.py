"""Goo et al. (2018), "Slot-Gated Modeling for Joint Slot Filling and Intent Prediction".

Follows the authors' code, except that it masks padding, shuffles, and takes one step on the joint
loss where they take one for each task. Its schedule is longer, as theirs underfits Chinese data.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from zici.nn.layers import BiLSTM, Dropout, backwards, final_state, glorot, masked_softmax, pick
from zici.nn.network import Network
from zici.text.featurizer import PADDING
from zici.training.recipe import Config, Recipe
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import Gold, Scores, Tensors


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    epochs: Positive = 50
    min_steps: Count = 3900
    batch_size: Positive = 32
    learning_rate: Amount = 5e-3
    patience: Count = 15
    max_gradient_norm: Amount = 5.0
    embedding_width: Positive = 64
    direction_width: Positive = 64
    dropout: Share = 0.5
    slot_attention: bool = True
    """Off, this is the paper's "intent attention" variant."""


class Contexts(NamedTuple):
    states: Tensor
    """h: (batch, characters, width)"""
    final: Tensor
    """f: (batch, 2 * width), the last cell and hidden state of each direction."""
    slot: Tensor
    """c: (batch, characters, width)"""
    intent: Tensor
    """cI: (batch, width)"""


class AdditiveAttention(nn.Module):
    """a_ij = softmax_j(v . tanh(W h_j + Lin(q_i))), and the mean of h by those weights."""

    def __init__(self, query_width: int, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(query_width, width)
        self.key = nn.Linear(width, width, bias=False)
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, queries: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """From (batch, queries, _) and (batch, positions, width): (batch, queries, width)."""
        pairs = (self.query(queries).unsqueeze(2) + self.key(states).unsqueeze(1)).tanh()
        return masked_softmax(self.score(pairs).squeeze(-1), mask.unsqueeze(1)) @ states


class ContextEncoder(nn.Module):
    """A BiLSTM, with attention over it for each slot and for the intent. SF-ID builds on it."""

    def __init__(self, vocabulary_size: int, settings: Settings) -> None:
        super().__init__()
        width = self.width = 2 * settings.direction_width
        self.dropout = Dropout(settings.dropout)
        self.embedding = nn.Embedding(vocabulary_size, settings.embedding_width)
        self.lstm = BiLSTM(settings.embedding_width, settings.direction_width)
        self.slot_attention = AdditiveAttention(width, width) if settings.slot_attention else None
        self.intent_attention = AdditiveAttention(2 * width, width)

    def forward(self, characters: Tensor, mask: Tensor) -> Contexts:
        x, order = self.embedding(characters), backwards(mask)
        rightward, right_final = self._read(self.lstm.rightward, x, mask)
        leftward, left_final = self._read(self.lstm.leftward, pick(x, order), mask)
        states = self.dropout(torch.cat([rightward, pick(leftward, order)], -1))
        final = torch.cat([right_final, left_final], -1)
        slot = self.slot_attention(states, states, mask) if self.slot_attention else states
        intent = self.intent_attention(final.unsqueeze(1), states, mask)[:, 0]
        return Contexts(states, final, slot, intent)

    def _read(self, lstm: nn.LSTM, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        x = self.dropout(x)
        states = lstm(x)[0]
        return states, final_state(lstm, x, states, mask)


class SlotGate(nn.Module):
    """Scales each slot context c by the scalar v . tanh(c + Lin(intent)). There is no sigmoid."""

    def __init__(self, intent_width: int, width: int) -> None:
        super().__init__()
        self.intent = nn.Linear(intent_width, width)
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, slot: Tensor, intent: Tensor) -> Tensor:
        """From (batch, positions, width) and (batch, intent_width): (batch, positions, width)."""
        gate: Tensor = self.score((slot + self.intent(intent).unsqueeze(1)).tanh())
        return gate * slot


class SlotGatedRecipe(Recipe):
    digits_as_zero = True


class SlotGated(Network):
    name = "slot-gated"
    defaults = Settings()
    recipe = SlotGatedRecipe

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.encoder = ContextEncoder(config.n_tokens, config.settings)
        width = self.encoder.width
        self.gate = SlotGate(3 * width, width)
        self.intent = nn.Linear(3 * width, config.n_classes)
        self.slots = nn.Linear(2 * width, config.n_tags)
        glorot(self)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        contexts: Contexts = self.encoder(inputs["characters"], inputs["characters"] != PADDING)
        sentence = torch.cat([contexts.intent, contexts.final], -1)
        gated = self.gate(contexts.slot, sentence)
        tags = self.slots(torch.cat([gated, contexts.states], -1))
        return Scores(self.intent(sentence), sentence, tags)
