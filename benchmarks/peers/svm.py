"""scikit-learn's linear SVM, on TF-IDF n-grams or on plain word counts."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.svm import LinearSVC

_WORD = r"\w+|[^\w\s]"


class TfidfSvm:
    costs: tuple[float, ...] = (0.3, 1, 3, 10)

    def __init__(self, chinese: bool) -> None:
        self.chinese = chinese
        self.vectorizers = self._new_vectorizers()
        self.svm = LinearSVC(random_state=0)

    def _new_vectorizers(self) -> list[Any]:
        if self.chinese:
            return [TfidfVectorizer(analyzer="char", ngram_range=(1, 3), sublinear_tf=True)]
        return [
            TfidfVectorizer(token_pattern=_WORD, ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
        ]

    @classmethod
    def candidates(cls, rows: int) -> list[dict[str, Any]]:
        return [{"C": cost} for cost in cls.costs]

    @classmethod
    def fit(
        cls, texts: Sequence[str], labels: Sequence[str], chinese: bool, **settings: Any
    ) -> Self:
        self = cls(chinese)
        vectors = _join([vectorizer.fit_transform(texts) for vectorizer in self.vectorizers])
        self.svm.set_params(**settings).fit(vectors, labels)
        return self

    def save(self, folder: Path) -> None:
        folder.mkdir()
        terms = [vectorizer.get_feature_names_out().tolist() for vectorizer in self.vectorizers]
        (folder / "about.json").write_text(json.dumps({"chinese": self.chinese, "terms": terms}))
        idf = {f"idf{n}": v.idf_ for n, v in enumerate(self.vectorizers) if hasattr(v, "idf_")}
        svm = {name: getattr(self.svm, name) for name in ("coef_", "intercept_", "classes_")}
        np.savez(folder / "weights.npz", **svm, **idf)

    @classmethod
    def load(cls, folder: Path) -> Self:
        about = json.loads((folder / "about.json").read_bytes())
        weights = dict(np.load(folder / "weights.npz"))
        self = cls(about["chinese"])
        for number, vectorizer in enumerate(self.vectorizers):
            vectorizer.vocabulary_ = {term: i for i, term in enumerate(about["terms"][number])}
            if f"idf{number}" in weights:
                vectorizer.idf_ = weights.pop(f"idf{number}")
        vars(self.svm).update(weights)
        return self

    def vectors(self, texts: Sequence[str]) -> Any:
        """A sparse matrix, (texts, terms)."""
        return _join([vectorizer.transform(texts) for vectorizer in self.vectorizers])

    def classify(self, text: str) -> tuple[str, float]:
        return self.classify_many([text])[0]

    def classify_many(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        margins = self.svm.decision_function(self.vectors(texts))
        intents = self.svm.classes_[margins.argmax(axis=1)]
        return list(zip(intents.tolist(), margins.max(axis=1).tolist(), strict=True))


class TfSvm(TfidfSvm):
    """The CAR paper's other baseline: a bag of words, unweighted."""

    costs = (0.01, 0.03, 0.1, 0.3, 1)

    def _new_vectorizers(self) -> list[Any]:
        if self.chinese:
            import rjieba

            return [CountVectorizer(tokenizer=rjieba.cut, token_pattern=None)]
        return [CountVectorizer(token_pattern=_WORD)]


def _join(blocks: list[Any]) -> Any:
    return blocks[0] if len(blocks) == 1 else hstack(blocks, format="csr")
