"""fastText's supervised classifier, on characters for Chinese and on words for English."""

import json
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, Self

import fasttext

_WORD = re.compile(r"\w+|[^\w\s]")


class FastText:
    refinements = ({"wordNgrams": 1}, {"minn": 3, "maxn": 6})
    """For words, each is then tried on the best candidate. A Han character has no subwords."""

    def __init__(self, model: Any, intents: list[str], chinese: bool) -> None:
        self.model, self.intents, self.chinese = model, intents, chinese
        self._intent_of = {f"__label__{number}": intent for number, intent in enumerate(intents)}

    @staticmethod
    def candidates(rows: int) -> list[dict[str, Any]]:
        epochs = (10, 50, 200) if rows < 3000 else (10, 50)
        return [
            {"wordNgrams": ngrams, "epoch": epoch, "lr": rate}
            for ngrams, epoch, rate in product((2, 3), epochs, (0.3, 1.0))
        ]

    @classmethod
    def fit(
        cls, texts: Sequence[str], labels: Sequence[str], chinese: bool, **settings: Any
    ) -> Self:
        intents = sorted(set(labels))
        lines = [
            f"__label__{intents.index(label)} {tokens(text, chinese)}\n"
            for text, label in zip(texts, labels, strict=True)
        ]
        return cls(train_on_lines(lines, **settings), intents, chinese)

    def save(self, folder: Path) -> None:
        folder.mkdir()
        self.model.save_model(str(folder / "model.bin"))
        about = {"intents": self.intents, "chinese": self.chinese}
        (folder / "about.json").write_text(json.dumps(about))

    @classmethod
    def load(cls, folder: Path) -> Self:
        about = json.loads((folder / "about.json").read_bytes())
        return cls(fasttext.load_model(str(folder / "model.bin")), **about)

    def classify(self, text: str) -> tuple[str, float]:
        labels, chances = self.model.predict(tokens(text, self.chinese))
        return self._intent_of[labels[0]], float(chances[0])

    def classify_many(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        labels, chances = self.model.predict([tokens(text, self.chinese) for text in texts])
        return [
            (self._intent_of[label[0]], float(chance[0]))
            for label, chance in zip(labels, chances, strict=True)
        ]


def train_on_lines(lines: list[str], **settings: Any) -> Any:
    import random
    import tempfile

    random.Random(0).shuffle(lines)  # fastText reads in file order, and some sets are sorted.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        path.write_text("".join(lines), encoding="utf-8")
        return fasttext.train_supervised(
            str(path), dim=50, bucket=500_000, thread=1, verbose=0, **settings
        )


def tokens(text: str, chinese: bool) -> str:
    text = text.lower()
    return " ".join(text.replace("\n", "") if chinese else _WORD.findall(text))
