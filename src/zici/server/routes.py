"""Our own routes. Each docstring is its summary in the OpenAPI document."""

from datetime import datetime
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, Any

from msgspec import Meta, Struct, json
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response

from zici.data.prediction import Prediction
from zici.data.request import check_text
from zici.errors import InputError
from zici.runtime.adjustments import ValueList
from zici.runtime.inspection import MAX_DELETIONS, Weight
from zici.server.web.failures import RefusalError
from zici.server.web.operation import Operation, Text
from zici.server.worker import COMMANDS_COST, Worker

MAX_TEXTS = 1_000
_MAX_VALUES_BYTES = 64 << 20
_TEXT_OVERHEAD = 20  # What a text costs to parse beyond its length, in characters.


_Time = Annotated[datetime, Meta(extra_json_schema={"format": "date-time"})]


class _Options(Struct, kw_only=True, forbid_unknown_fields=True):
    commands: bool = False
    reference_time: _Time | None = None

    def __post_init__(self) -> None:
        if self.reference_time and not 1000 <= self.reference_time.year <= 9000:
            raise ValueError("the year of reference_time must be from 1000 to 9000")


class OneText(_Options):
    text: Text
    words: list[str] | None = None
    asked: str | None = None
    intents: list[str] | None = None


class ManyTexts(_Options):
    texts: Annotated[list[Text], Meta(max_length=MAX_TEXTS)]
    words: list[list[str] | None] | None = None
    asked: str | list[str | None] | None = None
    intents: list[str | list[str] | None] | None = None
    """Names for all the texts, or a list of them for each."""


class TextToExplain(Struct, forbid_unknown_fields=True):
    text: Text
    words: list[str] | None = None


class Values(Struct, forbid_unknown_fields=True):
    slot: str
    values: list[Annotated[str, Meta(max_length=1_000)]]
    complete: bool | None = None


class Health(Struct):
    status: str


async def parse(worker: Worker, request: Request, body: OneText) -> Prediction:
    """Parse one text."""
    _, model = await worker.loaded()
    return await worker.parse(
        model,
        body.text,
        words=body.words,
        commands=body.commands,
        reference_time=body.reference_time,
        asked=body.asked,
        intents=body.intents,
    )


async def parse_many(worker: Worker, request: Request, body: ManyTexts) -> Response:
    """Parse several texts, in order."""
    words = [None] * len(body.texts) if body.words is None else body.words
    is_shared = bool(body.intents and isinstance(body.intents[0], str))
    lists = {"words": words, "asked": body.asked, "intents": None if is_shared else body.intents}
    for name, entries in lists.items():
        if isinstance(entries, list) and len(entries) != len(body.texts):
            raise InputError(f"{name} must have an entry for each text")

    _, model = await worker.loaded()

    def job() -> bytes:
        for index, text in enumerate(body.texts):
            try:
                check_text(text, words[index])
            except InputError as error:
                raise InputError(f"texts[{index}]: {error}") from error
        predictions = list(
            model.parse_many(
                body.texts,
                words=words,
                commands=body.commands,
                reference_time=body.reference_time,
                asked=body.asked,
                intents=body.intents,
            )
        )
        for prediction in predictions:
            worker.metrics.count_text(prediction)
        return json.encode(predictions)

    size = sum(len(text) + _TEXT_OVERHEAD for text in body.texts)
    size *= COMMANDS_COST if body.commands or body.asked else 1
    return Response(await worker.compute(model, job, size), media_type="application/json")


async def explain(worker: Worker, request: Request, body: TextToExplain) -> list[Weight]:
    """The words that weighed most in a text's best intent, heaviest first."""
    size = len(body.text) * min(len(body.text), MAX_DELETIONS)  # At most a parse a deletion.
    _, model = await worker.loaded()
    return await worker.compute(model, partial(model.explain, body.text, words=body.words), size)


async def describe(worker: Worker, request: Request, body: None) -> dict[str, Any]:
    """What `zici info` says of the model, with its file and the number of its latest change."""
    served, model = await worker.loaded()
    facts = model.info()
    settings = {
        name: _last_name(value) for name, value in facts["settings"].items() if name != "dictionary"
    }
    return facts | {
        "settings": settings,
        "teacher": _last_name(facts["teacher"]),
        "slot_labels": model.manifest.labels.slots,
        "model_file": _last_name(served.model_file),
        "model_id": served.model_id,
        "generation": served.generation,
    }


def _last_name(value: object) -> object:
    """Any text may be a path on the machine that trained the model, whatever its system."""
    return PureWindowsPath(value).name if isinstance(value, str) else value


async def set_values(worker: Worker, request: Request, body: Values) -> None:
    """Replace a slot's values, in every worker."""
    await _change_values(worker, body, replaces=True)


async def add_values(worker: Worker, request: Request, body: Values) -> None:
    """Add to a slot's values, in every worker."""
    await _change_values(worker, body, replaces=False)


async def _change_values(worker: Worker, body: Values, replaces: bool) -> None:
    values = ValueList(body.values, replaces, body.complete)
    await worker.change(partial(worker.deployments.change_values, body.slot, values))


async def health(worker: Worker, request: Request, body: None) -> Health:
    """Whether this worker is fit to answer. It never waits for the model."""
    if worker.failed_to_load:
        raise RefusalError(503, "this worker could not load the latest change; see the log")
    return Health("ok")


async def metrics(worker: Worker, request: Request, body: None) -> Response:
    """Prometheus metrics, summed over all workers."""
    return Response(worker.metrics.render(), media_type=CONTENT_TYPE_LATEST)


_VALUES: dict[str, Any] = {"access": "change", "max_body_bytes": _MAX_VALUES_BYTES}
OPERATIONS = [
    Operation("POST", "/v1/parse", parse, OneText, Prediction),
    Operation("POST", "/v1/parse-many", parse_many, ManyTexts, list[Prediction]),
    Operation("POST", "/v1/explain", explain, TextToExplain, list[Weight]),
    Operation("GET", "/v1/model", describe, reply=dict[str, Any]),
    Operation("PUT", "/v1/values", set_values, Values, **_VALUES),
    Operation("POST", "/v1/values", add_values, Values, **_VALUES),
    Operation("GET", "/health", health, reply=Health, access="open"),
    Operation("GET", "/metrics", metrics, reply=str),
]
