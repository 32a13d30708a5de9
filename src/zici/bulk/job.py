"""The work on one chunk, which is the same in this process, in a worker and on Ray."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from zici.bulk.outputs import Output
from zici.bulk.rows import Chunk
from zici.bulk.tasks import Task, answer
from zici.runtime.model import Model


@dataclass(frozen=True)
class Done:
    content: Any
    """As the output encoded it."""
    n_rows: int
    errors: list[str]
    progress: float


Deliver = Callable[[Done], None]


@dataclass(frozen=True)
class Job:
    task: Task
    output: Output

    def __call__(self, model: Model, chunk: Chunk) -> Done:
        rows, results = answer(model, self.task, chunk)
        errors = list(filter(None, results["error"]))
        content = self.output.encode(chunk, rows, results) if rows else None
        return Done(content, len(rows), errors, chunk.progress)
