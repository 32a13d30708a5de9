"""One process's model: keeping it up to date, and keeping slow work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from zici.data.prediction import Prediction
from zici.runtime.model import Model
from zici.server.batcher import Batcher
from zici.server.deployment import Deployments, Loaded
from zici.server.metrics import Metrics
from zici.server.web.failures import RefusalError, log

T = TypeVar("T")

MAX_WAITING_CHARACTERS = 5_000_000
COMMANDS_COST = 8  # Finding commands parses many overlapping parts of a text.
_QUICK_CHARACTERS = 200  # `fast` takes about a millisecond.
_PARSING_THREADS = 4  # More would only compete with the event loop for the interpreter.
_POLL_SECONDS = 0.2


class Worker:
    def __init__(self, folder: Path) -> None:
        self.deployments = Deployments(folder)
        self.metrics = Metrics(folder)
        self._loaded = self.deployments.load_newest()
        self._tried = self._loaded[0].generation
        self._loader = ThreadPoolExecutor(1)  # Its thread alone sets those two.
        self._parsers = ThreadPoolExecutor(_PARSING_THREADS)
        self._batcher = Batcher()
        self._waiting_characters = 0
        self.failed_to_load = False

    async def loaded(self) -> Loaded:
        """The newest, so that no request made after a change is answered by the old model."""
        if self._tried < (wanted := self.deployments.generation):
            await asyncio.wrap_future(self._loader.submit(self._catch_up, wanted))
        return self._loaded

    async def follow_changes(self) -> None:
        """So that an idle worker has the new model before its next request."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self.loaded()

    async def change(self, change: Callable[[], Loaded]) -> None:
        await asyncio.wrap_future(self._loader.submit(self._take, change))
        deployment, _ = self._loaded
        log.info("Serving change %d: %s", deployment.generation, deployment.model_file)

    async def parse(self, model: Model, text: str, **options: Any) -> Prediction:
        if _is_quick(model, len(text)) and all(o in (None, False) for o in options.values()):
            prediction = await self._batcher.parse(model, text)
        else:
            size = len(text) * (COMMANDS_COST if options.get("commands") else 1)
            prediction = await self.compute(model, partial(model.parse, text, **options), size)
        self.metrics.count_text(prediction)
        return prediction

    async def compute(self, model: Model, job: Callable[[], T], characters: int) -> T:
        if _is_quick(model, characters):
            return job()
        if self._waiting_characters > MAX_WAITING_CHARACTERS:
            raise RefusalError(
                429, f"over {MAX_WAITING_CHARACTERS:,} characters are waiting; try again soon"
            )
        self._waiting_characters += characters
        try:
            return await asyncio.wrap_future(self._parsers.submit(job))
        finally:
            self._waiting_characters -= characters

    def _catch_up(self, wanted: int) -> None:
        if self._tried < wanted:
            try:
                self._take(self.deployments.load_newest)
            except Exception:
                log.exception("This worker could not load change %d, and keeps its model", wanted)
                self._tried, self.failed_to_load = wanted, True

    def _take(self, load: Callable[[], Loaded]) -> None:
        self._loaded = load()
        self._tried, self.failed_to_load = self._loaded[0].generation, False


def _is_quick(model: Model, characters: int) -> bool:
    return characters <= _QUICK_CHARACTERS and model.manifest.arch == "fast"
