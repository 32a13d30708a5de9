"""A TF-IDF support vector machine over unit features, as one table to look up and sum.

It needs scikit-learn but not PyTorch, whose import would be most of `zici check`'s time.
"""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from zici.text.featurizer import ID_BYTES, PADDING, Encoded
from zici.values.unit_features import UNIT, UnitFeaturizer

_COLUMN_WEIGHTS = (1.0, 0.5, 1.0, 0.5, 0.7, 0.3, 0.5)
"""For each of COLUMNS, and for letter n-grams."""


class Svm:
    table: NDArray[np.float32]
    """(features, intents + 2): its weight for each intent, its weight for being out of scope,
    and its squared length."""
    intercepts: NDArray[np.float32]
    """(intents)"""

    def __init__(
        self,
        featurizer: UnitFeaturizer,
        counts: sparse.csr_matrix,
        classes: Sequence[int],
        n_intents: int,
        cost: float,
    ) -> None:
        """Class `n_intents` is out of scope. So are any rows of `counts` past the `classes`,
        but no intent learns from those."""
        spelling = _spelling(featurizer)
        counts = counts @ spelling
        scale = _idf(featurizer, counts)
        x = (sparse.diags(1 / np.sqrt(counts @ scale**2)) @ counts @ sparse.diags(scale)).tocsr()
        weights, intercepts = _fit(x[: len(classes)], np.array(classes), n_intents + 1, cost)
        out_of_scope = np.ones(x.shape[0], bool)
        out_of_scope[: len(classes)] = np.equal(classes, n_intents)
        weights[:, -1] = _out_of_scope_weights(x, out_of_scope)
        scale = scale.astype(np.float32)[:, None]
        self.table = spelling @ np.hstack([weights * scale, scale**2])
        self.intercepts = intercepts[:-1]

    def margins(self, counts: sparse.csr_matrix) -> NDArray[np.float32]:
        """(texts, intents)"""
        sums = counts @ self.table
        return np.asarray(sums[:, :-2] / np.sqrt(sums[:, -1:] + 1e-9) + self.intercepts)


def feature_counts(featurizer: UnitFeaturizer, texts: Iterable[Encoded]) -> sparse.csr_matrix:
    """(texts, features)"""
    rows = [b"".join(encoded.ids) for encoded in texts]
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
    x: sparse.csr_matrix, classes: np.ndarray, n_classes: int, cost: float
) -> tuple[np.ndarray, np.ndarray]:
    weights, bias = np.zeros((n_classes, x.shape[1]), np.float32), np.full(n_classes, -1, "f")
    if len(set(classes)) > 1:
        svm = _svm(x, classes, C=cost)
        signs = np.array([-1, 1] if len(svm.classes_) == 2 else [1])
        weights[svm.classes_] = svm.coef_ * signs[:, None]
        bias[svm.classes_] = svm.intercept_ * signs
    return weights.T, bias


def _out_of_scope_weights(x: sparse.csr_matrix, out_of_scope: NDArray[np.bool_]) -> Any:
    """With no intercept, so that a text like neither side scores 0."""
    if out_of_scope.all() or not out_of_scope.any():
        return 0
    svm = _svm(x, out_of_scope, C=1.0, class_weight="balanced", fit_intercept=False)
    return svm.coef_[0]


def _svm(x: sparse.csr_matrix, classes: np.ndarray, **options: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return LinearSVC(dual=True, tol=0.1, max_iter=100, random_state=0, **options).fit(
            x, classes
        )
