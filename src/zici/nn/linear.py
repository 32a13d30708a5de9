"""A TF-IDF support vector machine over `fast`'s own features, as one table to look up and sum."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.svm import LinearSVC
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.network import IGNORED, Calibration, Example, Tensors
from zici.text.featurizer import ID_BYTES, PADDING
from zici.text.unit_features import SOUND_PAIR, UNIT, WORD, UnitFeaturizer

_COLUMN_WEIGHTS = (1.0, 0.5, 1.0, 0.5, 0.7, 0.3, 0.5)
"""For each of COLUMNS, and for letter n-grams."""
_NOVELTY = 2.5
"""What the out-of-scope logit gains when all of one column is unknown."""


class LinearModel(nn.Module):
    """With few examples this beats a network, and with many it errs in other places."""

    table: Tensor
    """(features, intents + 3): its weights and squared length, and whether it is an unknown
    feature, and a unit."""
    intercepts: Tensor

    def __init__(
        self, featurizer: UnitFeaturizer, examples: Sequence[Example], n_intents: int, cost: float
    ) -> None:
        super().__init__()
        labelled = [example for example in examples if example.intent != IGNORED]
        spelling = _spelling(featurizer)
        counts = feature_counts(featurizer, labelled) @ spelling
        scale = _idf(featurizer, counts)
        x = sparse.diags(1 / np.sqrt(counts @ scale**2)) @ counts @ sparse.diags(scale)
        weights, intercepts = _fit(x.tocsr(), [e.intent for e in labelled], n_intents + 1, cost)
        table = np.zeros((featurizer.size, n_intents + 3), np.float32)
        table[:, :-2] = spelling @ np.column_stack([weights[:, :-1] * scale[:, None], scale**2])
        table[[1 + UNIT, 1 + SOUND_PAIR, 1 + WORD], -2] = _NOVELTY
        table[1 + UNIT, -1] = table[slice(*featurizer.first_ids[UNIT : UNIT + 2]), -1] = 1
        self.register_buffer("table", torch.from_numpy(table), persistent=False)
        self.register_buffer("intercepts", torch.from_numpy(intercepts[:-1]), persistent=False)

    def forward(self, inputs: Tensors, weight: float) -> Tensor:
        """(batch, classes), less the `bias`: weighted margins, and last the text's novelty."""
        n_intents = len(self.intercepts)
        table = self.table * self.table.new_tensor([weight] * n_intents + [1, 1, 1])
        sums = F.embedding(inputs["units"], table).sum((1, 2))
        if "letters" in inputs:
            sums = sums + F.embedding(inputs["letters"], table).sum(1)
        margins, squared_length, novelty, n_units = torch.split(sums, [n_intents, 1, 1, 1], 1)
        return torch.cat([margins / squared_length.sqrt(), novelty / n_units], 1)

    def margins(self, counts: sparse.csr_matrix) -> np.ndarray:
        """(examples, intents), from their `feature_counts`."""
        sums, n_intents = counts @ self.table.numpy(), len(self.intercepts)
        lengths = np.sqrt(sums[:, n_intents, None] + 1e-9)
        return np.asarray(sums[:, :n_intents] / lengths + self.intercepts.numpy())

    def bias(self, calibration: Calibration) -> Tensor:
        return F.pad(self.intercepts * calibration.linear, (0, 1), value=calibration.out_of_scope)


def feature_counts(featurizer: UnitFeaturizer, examples: Sequence[Example]) -> sparse.csr_matrix:
    """(examples, features)"""
    rows = [b"".join(example.encoded.ids) for example in examples]
    ids = np.frombuffer(b"".join(rows), np.int64).astype(np.int32)
    ends = np.cumsum([0, *(len(row) // ID_BYTES for row in rows)])
    shape = len(rows), featurizer.size
    counts = sparse.csr_matrix((np.ones(len(ids), np.float32), ids, ends), shape)
    counts.sum_duplicates()
    return counts


def _spelling(featurizer: UnitFeaturizer) -> sparse.csr_matrix:
    """Each feature to itself, and a known word to its letter n-grams too.

    The table is multiplied by this, so parsing spells out only the words that it has not seen.
    """
    words = enumerate(featurizer.state.vocabularies[UNIT], featurizer.first_ids[UNIT])
    pairs = np.array([(i, gram) for i, word in words for gram in featurizer.letter_ids(word)], int)
    size = featurizer.size
    grams = sparse.csr_matrix((np.ones(len(pairs)), pairs.reshape(-1, 2).T), (size, size))
    return (grams + sparse.identity(size)).astype(np.float32).tocsr()


def _idf(featurizer: UnitFeaturizer, counts: sparse.csr_matrix) -> np.ndarray:
    sentences = np.bincount(counts.indices, minlength=featurizer.size)
    idf = np.log((1 + counts.shape[0]) / (1 + sentences)) + 1
    weights = np.zeros(featurizer.size)
    for first, words, weight in zip(
        featurizer.first_ids, featurizer.state.vocabularies, _COLUMN_WEIGHTS, strict=True
    ):
        weights[first : first + len(words)] = weight
    # The floor gives every text a length, even one with no feature that an example had.
    floor = 0.05 * (np.arange(len(idf)) != PADDING)
    return np.asarray(np.maximum(idf * weights * (sentences > 0), floor))


def _fit(
    x: sparse.csr_matrix, classes: list[int], n_classes: int, cost: float
) -> tuple[np.ndarray, np.ndarray]:
    weights, bias = np.zeros((x.shape[1], n_classes), np.float32), np.full(n_classes, -1, "f")
    if len(set(classes)) > 1:
        with warnings.catch_warnings(action="ignore"):
            svm = LinearSVC(C=cost, dual=True, tol=0.1, max_iter=100, random_state=0).fit(
                x, classes
            )
        signs = np.array([-1, 1] if len(svm.classes_) == 2 else [1])
        weights[:, svm.classes_], bias[svm.classes_] = svm.coef_.T * signs, svm.intercept_ * signs
    return weights, bias
