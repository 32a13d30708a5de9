"""What is worked out for each row."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from zici.bulk.rows import Chunk, Row
from zici.data.request import Words
from zici.data.utterance import text_problem
from zici.runtime.model import Model

Result = dict[str, Any]


@dataclass(frozen=True)
class Parse:
    commands: bool = False
    explain: bool = False
    reference_time: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def columns(self) -> list[str]:
        asked = ["commands"] * self.commands + ["explanation"] * self.explain
        return ["intent", "confidence", "slots", "ranking", *asked]

    def __call__(self, model: Model, texts: list[str], words: list[Words]) -> list[Result]:
        predictions = model.parse_many(
            texts, words=words, commands=self.commands, reference_time=self.reference_time
        )
        results = []
        for p in predictions:
            result: Result = {
                "intent": p.intent,
                "confidence": p.confidence,
                "slots": p.slots,
                "ranking": p.ranking,
            }
            if self.commands:
                result["commands"] = p.commands or []
            results.append(result)
        if self.explain:
            explanations = model.explain_many(texts, words=words)
            for result, explanation in zip(results, explanations, strict=True):
                result["explanation"] = explanation
        return results


@dataclass(frozen=True)
class Embed:
    @property
    def columns(self) -> list[str]:
        return ["vector"]

    def __call__(self, model: Model, texts: list[str], words: list[Words]) -> list[Result]:
        return [{"vector": vector} for vector in model.embed(texts, words=words)]


Task = Parse | Embed


def answer(model: Model, task: Task, chunk: Chunk) -> tuple[list[Row], list[Result]]:
    """A result for every row. A bad row gets a blank text's, with an `error`."""
    rows, column = chunk.rows(), chunk.text_column
    needs_words = model.manifest.segmenter == "given"
    texts: list[str] = []
    words: list[Words] = []
    for row in rows:
        text = row.fields.get(column)
        its_words = _words(row) if needs_words else None
        row.problem = row.problem or _problem(row, column, text, its_words, needs_words)
        usable = text and not row.problem
        texts.append(text if usable else "")  # type: ignore[arg-type]
        words.append(its_words if usable else None)
    results = task(model, texts, words)
    for row, result in zip(rows, results, strict=True):
        if row.problem:
            result["error"] = f"{chunk.name}:{row.number}: {row.problem}"
    return rows, results


def _words(row: Row) -> Words:
    words = row.fields.get("words")
    if isinstance(words, str):
        return words.split()
    return words if isinstance(words, list) and all(type(w) is str for w in words) else None


def _problem(row: Row, column: str, text: Any, words: Words, needs_words: bool) -> str | None:
    if text is None:  # A null is an empty cell.
        if column in row.fields:
            return None
        return f"the row has no {column!r}; name the text's key with --text-column"
    if not isinstance(text, str):
        return f"a text must be a string, not {type(text).__name__}"
    if needs_words and words is None and text.strip():
        return "this model takes its words from the data, and the row has no list of `words`"
    return text_problem(text, words)
