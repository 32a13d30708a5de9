"""zici as a scikit-learn estimator."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

import zici
from zici.data.request import Request
from zici.errors import needs_extra
from zici.runtime.inspection import mean_output

with needs_extra("train"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import check_consistent_length, check_random_state, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies raw texts, and always names a class. `model_` is the fitted `zici.Model`.

    `epochs` and `learning_rate` are two of `settings`, apart so that a grid can name them. The
    rest are as in `zici.train`, whose `seed` is `random_state`.
    """

    def __init__(
        self,
        arch: str = "fast",
        *,
        epochs: int | None = None,
        learning_rate: float | None = None,
        settings: Mapping[str, Any] | None = None,
        device: str | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.arch = arch
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.settings = settings
        self.device = device
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Blank texts are left out."""
        texts, labels = _texts(X), column_or_1d(y, warn=True)
        check_consistent_length(texts, labels)
        if labels.dtype == object:
            labels = _one_kind(labels)
        check_classification_targets(labels)
        classes, indices, counts = np.unique(labels, return_inverse=True, return_counts=True)
        if len(classes) < 2:
            raise ValueError(f"fitting needs at least 2 classes, and y has {len(classes)}")
        data = zici.Dataset(
            [
                zici.Utterance(text, str(classes[index]), source=f"row {row}")
                for row, (text, index) in enumerate(zip(texts, indices, strict=True))
                if text.strip()
            ]
        )
        self.model_ = zici.train(
            data,
            arch=self.arch,
            settings=self._settings(),
            seed=self._seed(),
            reject=False,
            device=self.device,
        )
        self.classes_, self.class_prior_ = classes, counts / counts.sum()
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """(texts, classes), each row summing to 1. A blank text gets `class_prior_`."""
        check_is_fitted(self)
        engine = self.model_.engine
        outputs = mean_output(engine, "intents", list(map(Request, _texts(X))))
        probabilities = np.zeros((len(outputs), len(self.classes_)))
        for column, label in enumerate(self.classes_):
            if (index := engine.labels.class_ids.get(str(label))) is not None:
                probabilities[:, column] = outputs[:, index]
        probabilities[~probabilities.any(1)] = self.class_prior_
        probabilities /= probabilities.sum(1, keepdims=True)
        return probabilities

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(1)
        return np.asarray(self.classes_[best])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags

    def _settings(self) -> dict[str, Any]:
        own = {"epochs": self.epochs, "learning_rate": self.learning_rate}
        chosen = dict(self.settings or {}) | {k: v for k, v in own.items() if v is not None}
        # Grids are often made with numpy.
        return {k: v.item() if isinstance(v, np.generic) else v for k, v in chosen.items()}

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))


def _texts(X: Any) -> list[str]:
    """From a list, an array, a Series, or a table of one column."""
    if isinstance(X, str | bytes):
        raise ValueError("X must be several texts, such as a list of strings, not one string")
    column = np.asarray(X if hasattr(X, "shape") else list(X), dtype=object)
    if column.ndim != 1 and column.shape[1:] != (1,):
        raise ValueError(
            "X must be one column of raw texts, such as frame['text'], with no vectorizer before "
            f"it; its shape is {getattr(X, 'shape', column.shape)}"
        )
    texts = column.ravel().tolist()
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(f"row {row} of X is {text!r}, not a text; drop it, or use fillna('')")
    return list(map(str, texts))


def _one_kind(labels: NDArray[Any]) -> NDArray[Any]:
    """A column of objects may hide numbers, or gaps, which numpy cannot sort."""
    if all(isinstance(label, str) for label in labels):
        return labels
    if all(isinstance(label, Integral) for label in labels):
        return np.array(labels.tolist())
    raise ValueError("y must be all strings or all integers, one for each text, with none missing")
