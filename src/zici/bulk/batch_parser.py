"""Parsing inside a user's own Ray Data pipeline."""

from datetime import UTC, datetime
from typing import Any

from zici.bulk.tasks import Parse, answer
from zici.runtime.model import Model
from zici.runtime.portable import PortableModel


class BatchParser:
    """Adds a model's results to a batch: `dataset.map_batches(BatchParser(model))`.

    It carries the model to the workers, and fixes one reference time for them all. A batch is an
    Arrow table, a DataFrame or a dict of arrays; the result is an Arrow table.
    """

    def __init__(
        self,
        model: Model,
        *,
        text_column: str | None = None,
        commands: bool = False,
        explain: bool = False,
        reference_time: datetime | None = None,
        device: str = "cpu",
    ) -> None:
        self._model, self._text_column = PortableModel(model, device), text_column
        self._task = Parse(commands, explain, reference_time or datetime.now(UTC))

    def __call__(self, batch: Any) -> Any:
        from zici.bulk import parquet

        chunk = parquet.chunk_of_batch(batch, self._text_column)
        rows, results = answer(self._model.load(), self._task, chunk)
        # A place in the batch would tell nobody anything.
        results["error"] = [row.problem for row in rows]
        return parquet.with_results(chunk.table, results)
