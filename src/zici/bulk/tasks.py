"""What is worked out for each row."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

from zici.bulk.contexts import row_contexts
from zici.bulk.rows import Chunk, Row
from zici.data.request import Words
from zici.data.utterance import MAX_TEXT_LENGTH, text_problem
from zici.runtime.model import Model

Results = dict[str, list[Any]]
"""A column's name to its value in each row."""


@dataclass(frozen=True)
class Parse:
    commands: bool = False
    explain: bool = False
    reference_time: datetime = field(default_factory=lambda: datetime.now(UTC))
    asked: Any = None
    intents: Any = None
    """Both as `parse_many` takes them."""

    def columns(self, model: Model) -> list[str]:
        labels = ["labels"] * model.manifest.labels.several
        wanted = ["commands"] * self.commands + ["explanation"] * self.explain
        return [*labels, "intent", "confidence", "slots", "ranking", *wanted, "reason"]

    def __call__(self, model: Model, texts: list[str], words: list[Words]) -> Results:
        predictions = list(
            model.parse_many(
                texts,
                words=words,
                commands=self.commands,
                reference_time=self.reference_time,
                asked=self.asked,
                intents=self.intents,
            )
        )
        results: Results = {}
        for name in self.columns(model):
            if name == "explanation":
                results[name] = list(model.explain_many(texts, words=words))
            elif name == "commands":
                results[name] = [prediction.commands or [] for prediction in predictions]
            else:
                results[name] = list(map(attrgetter(name), predictions))
        return results


@dataclass(frozen=True)
class Embed:
    def columns(self, model: Model) -> list[str]:
        return ["vector"]

    def __call__(self, model: Model, texts: list[str], words: list[Words]) -> Results:
        return {"vector": list(model.embed(texts, words=words))}


Task = Parse | Embed


def answer(model: Model, task: Task, chunk: Chunk) -> tuple[list[Row], Results]:
    """A result for every row. A bad row gets a blank text's, with an `error`."""
    rows, column = chunk.rows(), chunk.text_column
    if isinstance(task, Parse) and (
        own := row_contexts(rows, column, model, task.asked, task.intents)
    ):
        task = replace(task, asked=own[0], intents=own[1])
    needs_words = model.manifest.segmenter == "given"
    texts: list[Any] = [row.fields.get(column) for row in rows]
    words: list[Words] = [None] * len(rows)
    errors: list[str | None] = [None] * len(rows)
    for index, (row, text) in enumerate(zip(rows, texts, strict=True)):
        # No reader gives a lone surrogate, so most rows need no further check.
        if needs_words or row.problem or type(text) is not str or len(text) > MAX_TEXT_LENGTH:
            its_words = _words(row) if needs_words else None
            row.problem = row.problem or _problem(row, column, text, its_words, needs_words)
            if row.problem:
                errors[index] = f"{chunk.name}:{row.number}: {row.problem}"
            usable = text and not row.problem
            texts[index], words[index] = (text, its_words) if usable else ("", None)
    return rows, task(model, texts, words) | {"error": errors}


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
