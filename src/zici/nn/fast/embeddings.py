"""`fast`'s first layer: each unit is the sum of its features' vectors."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from zici.text.featurizer import PADDING
from zici.values.unit_features import COLUMNS, PAIR, SOUND_PAIR, UNIT, WORD, UnitFeaturizer

_UNIT_DROPOUT, _RARE_UNIT_DROPOUT, _PHRASE_DROPOUT = 0.1, 0.3, 0.3
_EVIDENCE_DROPOUT = 0.15
_PRETRAINED_DROPOUT = 0.1


class FeatureVectors(nn.Module):
    """Training hides features at random, rare ones most, as new text will lack them."""

    rows: Tensor
    """(features): each one's row of the table. A rare feature has its column's unknown row."""
    dropout_rates: Tensor
    """(features): each one's probability of being hidden."""
    unknown: Tensor
    """(columns): the row that stands in for a hidden feature."""
    ones: Tensor

    def __init__(self, n_features: int, n_columns: int, n_vectors: int, width: int) -> None:
        super().__init__()
        unknown = F.pad(torch.arange(len(COLUMNS)) + 1, (0, n_columns - len(COLUMNS)))
        self.register_buffer("rows", torch.arange(n_features) % n_vectors, persistent=False)
        self.register_buffer("dropout_rates", torch.zeros(n_features), persistent=False)
        self.register_buffer("unknown", unknown, persistent=False)
        self.register_buffer("ones", torch.ones(width, 1, 1, n_columns), persistent=False)
        self.table = nn.Embedding(n_vectors, width, padding_idx=PADDING)
        self.table.weight.data.mul_(0.1)

    def forward(self, ids: Tensor) -> Tensor:
        """(batch, units, columns) to (batch, units, 1, width)."""
        rows = self.rows[ids]
        if self.training:
            hidden = torch.rand(ids.shape, device=ids.device) < self.dropout_rates[ids]
            without_values = torch.rand(len(ids), 1, 1, device=ids.device) < _EVIDENCE_DROPOUT
            hidden[..., len(COLUMNS) :] = without_values
            rows = torch.where(hidden, self.unknown, rows)
        vectors: Tensor = self.table(rows)
        if self.training:
            return vectors.sum(2, keepdim=True)
        # ONNX can add up bytes only as a convolution.
        width = self.table.embedding_dim
        return F.conv2d(vectors.permute(0, 3, 1, 2), self.ones, groups=width).permute(0, 2, 3, 1)


def assign_vectors(
    featurizer: UnitFeaturizer, counts: NDArray[np.int64], max_vectors: int
) -> tuple[Tensor, Tensor]:
    """The `rows` and `dropout_rates`, from how many sentences have each feature."""
    rows, dropout_rates = np.zeros(featurizer.size, np.int64), np.zeros(featurizer.size, np.float32)
    has_vector = np.zeros(featurizer.size, bool)
    for column in range(len(COLUMNS)):
        ids = slice(*featurizer.first_ids[column : column + 2])
        rows[ids] = 1 + column
        if column in (PAIR, SOUND_PAIR, WORD):
            has_vector[ids], dropout_rates[ids] = counts[ids] > 1, _PHRASE_DROPOUT
        else:
            has_vector[ids] = True
            dropout_rates[ids] = _UNIT_DROPOUT + _RARE_UNIT_DROPOUT / (1 + counts[ids])
    if has_vector.sum() > max_vectors:
        has_vector &= counts > np.sort(counts[has_vector])[-max_vectors]
    has_vector[: featurizer.first_ids[0]] = has_vector[featurizer.first_evidence_id :] = True
    rows[has_vector] = np.arange(has_vector.sum())
    return torch.from_numpy(rows), torch.from_numpy(dropout_rates)


class WithPretrained(nn.Module):
    """Adds one learnt projection of each unit's pretrained vector.

    What training learns of one unit then carries over to similar units that it never sees.
    """

    pretrained: Tensor
    """(rows of the table, any width)"""

    def __init__(self, features: FeatureVectors, pretrained: Tensor) -> None:
        super().__init__()
        self.features = features
        self.register_buffer("pretrained", pretrained, persistent=False)
        self.projection = nn.Linear(pretrained.size(1), features.table.embedding_dim, bias=False)
        nn.init.orthogonal_(self.projection.weight)
        features.table.weight.data[pretrained.any(1)] = 0

    def forward(self, ids: Tensor) -> Tensor:
        vectors = self.pretrained[self.features.rows[ids[..., UNIT, None]]]
        if self.training:
            vectors = vectors * (torch.rand_like(vectors[..., :1]) > _PRETRAINED_DROPOUT)
        summed: Tensor = self.features(ids) + self.projection(vectors)
        return summed

    def folded(self) -> FeatureVectors:
        """The same function, as a plain table."""
        self.features.table.weight.data += self.projection(self.pretrained).detach()
        return self.features
