"""Short texts that arrive together are parsed together, which costs less. None waits for more."""

import asyncio

from zici.data.prediction import Prediction
from zici.data.request import check_text
from zici.runtime.model import Model


class Batcher:
    def __init__(self) -> None:
        self._waiting: dict[Model, dict[asyncio.Future[Prediction], str]] = {}

    def parse(self, model: Model, text: str) -> asyncio.Future[Prediction]:
        check_text(text)  # Now, so that a bad text fails alone.
        loop = asyncio.get_running_loop()
        if model not in self._waiting:
            self._waiting[model] = {}
            loop.call_soon(self._parse_waiting, model)  # After the requests that are already ready.
        future = loop.create_future()
        self._waiting[model][future] = text
        return future

    def _parse_waiting(self, model: Model) -> None:
        waiting = {f: text for f, text in self._waiting.pop(model).items() if not f.cancelled()}
        try:
            predictions = list(model.parse_many(waiting.values()))
        except Exception as error:
            for future in waiting:
                future.set_exception(error)
        else:
            for future, prediction in zip(waiting, predictions, strict=True):
                future.set_result(prediction)
