"""A multilingual MiniLM under a logistic regression: frozen, or fine-tuned by SetFit."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import datasets
import numpy as np
import setfit
import torch
from sentence_transformers import SentenceTransformer
from sklearn.linear_model import LogisticRegression

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class FrozenMiniLm:
    def __init__(self, encoder: Any, head: Any, chinese: bool) -> None:
        # About three times as quick as float32 on a processor that has it, and half the size.
        self.encoder, self.head, self.chinese = encoder.bfloat16(), head, chinese

    @staticmethod
    def candidates(rows: int) -> list[dict[str, Any]]:
        return [{"C": cost} for cost in (0.03, 0.3, 3, 30, 300)]

    @classmethod
    def fit(
        cls, texts: Sequence[str], labels: Sequence[str], chinese: bool, **settings: Any
    ) -> Self:
        self = cls(_read_encoder(ENCODER), LogisticRegression(max_iter=1000, **settings), chinese)
        self.head.fit(self._vectors(texts), labels)
        return self

    def save(self, folder: Path) -> None:
        self.encoder.save(str(folder), create_model_card=False)
        (folder / "about.json").write_text(json.dumps({"chinese": self.chinese}))
        head = {name: getattr(self.head, name) for name in ("coef_", "intercept_", "classes_")}
        np.savez(folder / "head.npz", **head)

    @classmethod
    def load(cls, folder: Path) -> Self:
        head = LogisticRegression()
        vars(head).update(np.load(folder / "head.npz"))
        about = json.loads((folder / "about.json").read_bytes())
        return cls(_read_encoder(str(folder)), head, **about)

    def classify(self, text: str) -> tuple[str, float]:
        return self.classify_many([text])[0]

    def classify_many(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        chances = self.head.predict_proba(self._vectors(texts))
        intents = self.head.classes_[chances.argmax(axis=1)]
        return list(zip(intents.tolist(), chances.max(axis=1).tolist(), strict=True))

    def _vectors(self, texts: Sequence[str]) -> Any:
        return self.encoder.encode(list(texts), show_progress_bar=False)


class SetFit(FrozenMiniLm):
    """Tunstall et al. (2022), trained by their package."""

    @staticmethod
    def candidates(rows: int) -> list[dict[str, Any]]:
        """Its default, a pass over every pair of examples, takes a CPU too long."""
        return [{"max_steps": 100, "body_learning_rate": 1e-4}]

    @classmethod
    def fit(
        cls, texts: Sequence[str], labels: Sequence[str], chinese: bool, **settings: Any
    ) -> Self:
        model = setfit.SetFitModel(
            SentenceTransformer(ENCODER, device="cpu"), LogisticRegression(max_iter=1000)
        )
        # Four fifths of the weights, of which few examples touch next to none.
        model.model_body[0].auto_model.get_input_embeddings().requires_grad_(False)
        rows = datasets.Dataset.from_dict({"text": list(texts), "label": list(labels)})
        with tempfile.TemporaryDirectory() as folder:
            arguments = setfit.TrainingArguments(
                folder, report_to="none", save_strategy="no", show_progress_bar=False, **settings
            )
            # Cached copies of the weights would never see an update.
            with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
                setfit.Trainer(model, arguments, train_dataset=rows).train()
        return cls(model.model_body, model.model_head, chinese)


def _read_encoder(name: str) -> Any:
    return SentenceTransformer(name, device="cpu", model_kwargs={"dtype": "bfloat16"})
