"""`fast`'s first layer: each unit is the sum of its features' vectors."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from zici.text.featurizer import PADDING
from zici.text.unit_features import COLUMNS, PAIR, SOUND_PAIR, WORD, UnitFeaturizer

_UNIT_DROPOUT, _RARE_UNIT_DROPOUT, _PHRASE_DROPOUT = 0.1, 0.3, 0.3
_EVIDENCE_DROPOUT = 0.15


class FeatureVectors(nn.Module):
    """Training hides features at random, rare ones most, as new text will lack them."""

    rows: Tensor
    """(features): each one's row of the table. A rare feature has its column's unknown row."""
    hiding: Tensor
    """(features): each one's chance of being hidden."""
    unknown: Tensor
    """(columns): the row that stands in for a hidden feature."""

    def __init__(
        self, featurizer: UnitFeaturizer, counts: NDArray[np.int64], width: int, max_vectors: int
    ) -> None:
        """`counts` says how many training sentences have each feature."""
        super().__init__()
        rows, hiding = np.zeros(featurizer.size, np.int64), np.zeros(featurizer.size, np.float32)
        has_vector = np.zeros(featurizer.size, bool)
        for column in range(len(COLUMNS)):
            ids = slice(*featurizer.first_ids[column : column + 2])
            rows[ids] = 1 + column
            if column in (PAIR, SOUND_PAIR, WORD):
                has_vector[ids], hiding[ids] = counts[ids] > 1, _PHRASE_DROPOUT
            else:
                has_vector[ids] = True
                hiding[ids] = _UNIT_DROPOUT + _RARE_UNIT_DROPOUT / (1 + counts[ids])
        if has_vector.sum() > max_vectors:
            has_vector &= counts > np.sort(counts[has_vector])[-max_vectors]
        has_vector[: featurizer.first_ids[0]] = has_vector[featurizer.first_evidence_id :] = True
        rows[has_vector] = np.arange(has_vector.sum())
        unknown = F.pad(torch.arange(len(COLUMNS)) + 1, (0, featurizer.width - len(COLUMNS)))
        self.register_buffer("rows", torch.from_numpy(rows), persistent=False)
        self.register_buffer("hiding", torch.from_numpy(hiding), persistent=False)
        self.register_buffer("unknown", unknown, persistent=False)
        self.table = nn.Embedding(int(has_vector.sum()), width, padding_idx=PADDING)
        self.table.weight.data.mul_(0.1)

    def forward(self, ids: Tensor) -> Tensor:
        """(batch, units, columns) to (batch, units, width)."""
        rows = self.rows[ids]
        if self.training:
            hidden = torch.rand(ids.shape, device=ids.device) < self.hiding[ids]
            without_values = torch.rand(len(ids), 1, 1, device=ids.device) < _EVIDENCE_DROPOUT
            hidden[..., len(COLUMNS) :] = without_values
            rows = torch.where(hidden, self.unknown, rows)
        summed: Tensor = self.table(rows).sum(2)
        return summed
