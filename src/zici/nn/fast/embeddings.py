"""`fast`'s first layer: each unit is the sum of its features' vectors."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.linear.vocabulary import EVIDENCE, LETTERS, PAIR, SOUND_PAIR, WORD, Vocabulary
from zici.pretrained.backbone import Backbone

_UNIT_DROPOUT, _RARE_UNIT_DROPOUT, _PHRASE_DROPOUT = 0.1, 0.3, 0.3
_EVIDENCE_DROPOUT = 0.15
_PRETRAINED_DROPOUT = {True: 0.03, False: 0.08}  # Few steps cannot spare a hidden 别.


class FeatureVectors(nn.Module):
    """A feature's vector is the backbone's, which never changes, plus one that is learnt.

    So what training learns of a word carries over to similar words that it never sees. Training
    also hides features at random, rare ones most, as new text will lack them.
    """

    pretrained: Tensor
    """(rows, width)"""
    pretrained_rows: Tensor
    own_rows: Tensor
    """(features): likewise. In either table row 0 is zeros."""
    dropout_rates: Tensor
    """(features)"""
    is_evidence: Tensor

    def __init__(self, n_features: int, n_vectors: int, width: int) -> None:
        super().__init__()
        self.pretrained_dropout = 0.0
        self.own = nn.Parameter(torch.zeros(n_vectors, width))
        for name, empty in {
            "pretrained": torch.zeros(1, width),
            "pretrained_rows": torch.zeros(n_features, dtype=torch.int64),
            "own_rows": torch.zeros(n_features, dtype=torch.int64),
            "dropout_rates": torch.zeros(n_features),
            "is_evidence": torch.zeros(n_features, dtype=torch.bool),
        }.items():
            self.register_buffer(name, empty, persistent=False)

    def load(
        self, vocabulary: Vocabulary, learnt: np.ndarray, backbone: Backbone | None, is_small: bool
    ) -> None:
        """`learnt` marks the features that get a vector of their own."""
        kinds, sentences = vocabulary.kinds, vocabulary.counts.getnnz(0)
        rates = _UNIT_DROPOUT + _RARE_UNIT_DROPOUT / (1 + sentences)
        rates[np.isin(kinds, (PAIR, SOUND_PAIR, WORD))] = _PHRASE_DROPOUT
        self.pretrained_dropout = _PRETRAINED_DROPOUT[is_small]
        rates[kinds == EVIDENCE] = 0
        self.dropout_rates = torch.from_numpy(rates).float()
        self.is_evidence = torch.from_numpy(kinds == EVIDENCE)
        self.own_rows = torch.from_numpy(learnt.cumsum() * learnt)
        if backbone:
            self.pretrained = torch.from_numpy(backbone.table)
            self.pretrained_rows[vocabulary.look_up(backbone.keys)] = torch.tensor(backbone.rows)
        else:
            self.own.data[1:].normal_(0, 0.1)

    def forward(self, ids: Tensor) -> Tensor:
        """(batch, units, columns) to (batch, units, width)."""
        own, pretrained = self.own_rows[ids], self.pretrained_rows[ids]
        if self.training:
            draws = torch.rand(ids.shape, device=ids.device)
            without_values = torch.rand(len(ids), 1, 1, device=ids.device) < _EVIDENCE_DROPOUT
            hidden = (draws < self.dropout_rates[ids]) | (self.is_evidence[ids] & without_values)
            own, pretrained = (
                own * ~hidden,
                pretrained * (draws >= self.pretrained_dropout),
            )
        x = F.embedding_bag(own.flatten(0, 1), self.own, mode="sum", padding_idx=0)
        x = x + F.embedding_bag(pretrained.flatten(0, 1), self.pretrained, mode="sum")
        return x.view(*ids.shape[:2], -1)

    @torch.no_grad()
    def folded(self) -> tuple[Tensor, Tensor]:
        """As one table: each feature's row, and the rows. Row 0 is zeros."""
        pairs, rows = torch.unique(self.pretrained_rows * len(self.own) + self.own_rows, True, True)
        return rows, self.pretrained[pairs // len(self.own)] + self.own[pairs % len(self.own)]


def learnt_features(vocabulary: Vocabulary, max_vectors: int) -> np.ndarray:
    """Whether each is common enough to learn a vector for."""
    kinds, sentences = vocabulary.kinds, vocabulary.counts.getnnz(0)
    learnt = sentences > np.isin(kinds, (PAIR, SOUND_PAIR, WORD))
    learnt &= kinds != LETTERS
    if learnt.sum() > max_vectors:
        learnt &= sentences > np.sort(sentences[learnt])[-max_vectors]
    return np.asarray(learnt | (kinds == EVIDENCE))
