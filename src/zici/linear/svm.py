"""A TF-IDF support vector machine over `fast`'s own features, as one table to look up and sum."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from zici.linear.vocabulary import Vocabulary

_KIND_WEIGHTS = np.array([1.0, 0.5, 1.0, 0.5, 0.7, 0.3, 0.0, 0.5])


class Svm:
    table: NDArray[np.float32]
    """(features, intents + 2): its weight for each intent, its weight for being out of scope,
    and its squared length."""
    intercepts: NDArray[np.float32]
    """(intents)"""

    def __init__(
        self,
        vocabulary: Vocabulary,
        counts: sparse.csr_matrix,
        classes: Sequence[int] | NDArray[np.bool_],
        n_intents: int,
        cost: float,
    ) -> None:
        """Class `n_intents` is out of scope. So are any rows of `counts` past the `classes`,
        but no intent learns from those. For several labels, `classes` is (texts, intents)."""
        spelling = vocabulary.spelling()
        counts = counts @ spelling
        sentences = counts.getnnz(0)
        used = sentences.nonzero()[0]
        counts, spelling = counts[:, used], spelling[:, used]
        idf = np.log((1 + counts.shape[0]) / (1 + sentences[used])) + 1
        scale = (idf * _KIND_WEIGHTS[vocabulary.kinds[used]]).astype(np.float32)
        x = sparse.diags(1 / np.sqrt(counts @ scale**2 + 1e-9)) @ counts @ sparse.diags(scale)
        x = x.tocsr()
        if np.ndim(classes) == 2:
            weights, intercepts = _fit_each(x[: len(classes)], np.array(classes), cost)
        else:
            weights, intercepts = _fit(x[: len(classes)], np.array(classes), n_intents + 1, cost)
            out_of_scope = np.ones(x.shape[0], bool)
            out_of_scope[: len(classes)] = np.equal(classes, n_intents)
            weights[:, -1] = _out_of_scope_weights(x, out_of_scope)
        self.table = spelling @ np.hstack([weights * scale[:, None], scale[:, None] ** 2])
        self.intercepts = intercepts[:-1]

    def margins(self, counts: sparse.csr_matrix) -> NDArray[np.float32]:
        """(texts, intents)"""
        sums = counts @ self.table
        return np.asarray(sums[:, :-2] / np.sqrt(sums[:, -1:] + 1e-9) + self.intercepts)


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


def _fit_each(
    x: sparse.csr_matrix, applies: NDArray[np.bool_], cost: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each label against the rest. The last class, out of scope, gets no weights."""
    weights = np.zeros((applies.shape[1] + 1, x.shape[1]), np.float32)
    bias = np.append(np.where(applies.all(0), 1, -1), -1).astype(np.float32)
    x = x.astype(np.float64)  # Once, rather than for every label.
    for label in np.flatnonzero(applies.any(0) & ~applies.all(0)):
        svm = _svm(x, applies[:, label], C=cost)
        weights[label], bias[label] = svm.coef_[0], svm.intercept_[0]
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
