"""`fast`'s linear half: the support vector machine's margins, and how novel a text is."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.linear.svm import Svm
from zici.linear.vocabulary import LETTERS, SOUND_PAIR, UNIT, Vocabulary
from zici.nn.fast.calibration import Blend

_OUT_OF_SCOPE_MARGIN = 8.0
"""What the out-of-scope logit gains at the machine's margin for it."""
_UNIT_LENGTH = 2.0
"""What every unit adds to a text's squared length, so that a text with no known feature has one."""


class LinearModel(nn.Module):
    """With few examples this beats a network, and with many it errs in other places."""

    rows: Tensor
    """(features): each one's row of the table. Row 0 is for those that it lacks."""
    table: Tensor
    """(rows, classes + 1): a weight for each class, and a squared length."""
    intercepts: Tensor

    def __init__(self, n_features: int, n_classes: int) -> None:
        super().__init__()
        self.register_buffer("rows", torch.zeros(n_features, dtype=torch.int64), persistent=False)
        self.register_buffer("table", torch.ones(1, n_classes + 1), persistent=False)
        self.register_buffer("intercepts", torch.zeros(n_classes - 1), persistent=False)

    def load(self, vocabulary: Vocabulary, svm: Svm, novelty: float) -> None:
        """Each unit and sound pair that training never saw counts `novelty` for out of scope."""
        used = svm.table[:, -1] > 0
        table, kinds = np.pad(svm.table[used], [(1, 0), (0, 0)]), vocabulary.kinds[used]
        table[:, -2] *= _OUT_OF_SCOPE_MARGIN
        # Each of a unit's columns adds a share of what the unit adds, and a known feature takes
        # its novelty back. So the graph needs no sum but the one.
        share = np.array([2 * novelty, _UNIT_LENGTH]) / len(vocabulary.column_kinds)
        table[np.append(True, kinds != LETTERS), -2:] += share
        table[1:, -2] -= novelty * np.isin(kinds, (UNIT, SOUND_PAIR))
        self.rows, self.table = torch.from_numpy(used.cumsum() * used), torch.from_numpy(table)
        self.intercepts = torch.from_numpy(svm.intercepts)

    def forward(self, ids: Tensor, letters: Tensor | None, blend: Blend) -> Tensor:
        """(batch, classes)"""
        sums = F.embedding_bag(self.rows[ids].flatten(1), self.table, mode="sum")
        if letters is not None:
            sums = sums + F.embedding_bag(self.rows[letters], self.table, mode="sum", padding_idx=0)
        sums = sums * self.scales(blend)
        return sums[:, :-1] / sums[:, -1:].sqrt() + self.bias(blend)

    def scales(self, blend: Blend) -> Tensor:
        """For the table's columns."""
        return self.table.new_tensor([blend.linear_scale] * len(self.intercepts) + [1, 1])

    def bias(self, blend: Blend) -> Tensor:
        return F.pad(self.intercepts * blend.linear_scale, (0, 1), value=blend.out_of_scope_bias)
