"""A classifier for the intent and, where the data has slots, CRFsuite for those."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

Answer = dict[str, Any]
"""`text`, `intent`, `confidence` and `slots`. Unlike zici, a peer is not made to rank the other
intents or to give a slot a confidence."""

CLASSIFIERS = ("fasttext", "tfidf-svm", "tf-svm", "minilm", "setfit")


def classifier_class(name: str) -> Any:
    """Imported here, so that no peer loads another's library."""
    if name == "fasttext":
        from benchmarks.peers.fasttext import FastText

        return FastText
    if name in ("minilm", "setfit"):
        from benchmarks.peers.minilm import FrozenMiniLm, SetFit

        return {"minilm": FrozenMiniLm, "setfit": SetFit}[name]
    from benchmarks.peers.svm import TfidfSvm, TfSvm

    return {"tfidf-svm": TfidfSvm, "tf-svm": TfSvm}[name]


class Pipeline:
    def __init__(self, name: str, classifier: str | Path, crf: str | Path | None = None) -> None:
        self.classifier = classifier_class(name).load(Path(classifier))
        self.crf = None
        if crf is not None:
            from benchmarks.peers.crf import Crf

            self.crf = Crf(Path(crf), self.classifier.chinese)

    def parse(self, text: str) -> Answer:
        return self._answer(text, *self.classifier.classify(text))

    def parse_many(self, texts: Sequence[str]) -> list[Answer]:
        intents = self.classifier.classify_many(texts)
        return [self._answer(text, *intent) for text, intent in zip(texts, intents, strict=True)]

    def _answer(self, text: str, intent: str, confidence: float) -> Answer:
        slots = self.crf.slots(text) if self.crf else []
        return {"text": text, "intent": intent, "confidence": confidence, "slots": slots}
