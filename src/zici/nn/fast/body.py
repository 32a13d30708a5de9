"""The layers that the backbone and every `fast` model share."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.layers import Dropout


class Convolution(nn.Linear):
    """Residual, over each unit and the two that are `reach` away."""

    def __init__(self, width: int, reach: int, dropout: float) -> None:
        super().__init__(3 * width, width)
        self.reach, self.dropout = reach, Dropout(dropout)

    def forward(self, x: Tensor, mask: Tensor | None = None) -> Tensor:
        padded = F.pad(x if mask is None else x * mask, (0, 0, self.reach, self.reach))
        around = torch.cat([padded[:, : x.size(1)], x, padded[:, 2 * self.reach :]], -1)
        change: Tensor = self.dropout(super().forward(around).relu())
        return x + change


class Body(nn.Module):
    """A `mask` is (batch, units, 1). Texts of one length need none."""

    def __init__(self, width: int, sentence_width: int, dropout: float) -> None:
        super().__init__()
        self.vector_width = sentence_width + width
        self.dropout = Dropout(dropout)
        self.encoder = nn.ModuleList(Convolution(width, reach, dropout) for reach in (1, 2))
        self.sentence = nn.Linear(width, sentence_width)
        self.context = nn.Linear(self.vector_width, width)
        self.tagger = Convolution(width, 1, dropout)

    def encode(self, x: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """From (batch, units, width): the units' states, and (batch, vector_width).

        A command hangs on its strongest word, and a topic on all its words: hence both pools.
        """
        x = self.dropout(x)
        for layer in self.encoder:
            x = layer(x, mask)
        wide = self.sentence(x).relu()
        if mask is None:
            return x, torch.cat([wide.max(1).values, x.mean(1)], -1)
        return x, torch.cat([(wide * mask).max(1).values, (x * mask).sum(1) / mask.sum(1)], -1)

    def contextualise(self, x: Tensor, vector: Tensor, mask: Tensor | None = None) -> Tensor:
        """The states that tags are read from."""
        context = self.context(self.dropout(vector))
        states: Tensor = self.tagger(x + context.unsqueeze(1).to(x.dtype), mask)
        return states
