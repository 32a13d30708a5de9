"""The routes of Rasa's NLU server. Each docstring is its summary in the OpenAPI document."""

from functools import partial
from importlib import metadata
from pathlib import Path

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from zici.data.request import check_text
from zici.errors import InputError
from zici.formats.rasa.replies import RasaReply
from zici.server import rasa_reply
from zici.server.playground import PLAYGROUND
from zici.server.web.failures import RASA_VERSION
from zici.server.web.operation import Operation, Text
from zici.server.worker import Worker

ZICI_VERSION = metadata.version("zici")


class Message(Struct):
    text: Text


class NewModel(Struct):
    """A file in the folder of the model that the server started with."""

    model_file: str


class Version(Struct):
    version: str
    minimum_compatible_version: str
    zici_version: str


class Status(Struct):
    model_file: str
    model_id: str
    num_active_training_jobs: int


async def parse_as_rasa(worker: Worker, request: Request, body: Message) -> RasaReply:
    """Parse a text or a button's payload, and answer as Rasa does."""
    if b"emulation_mode=" in request.scope["query_string"]:
        raise InputError("emulation_mode is not supported")
    check_text(body.text)
    _, model = await worker.loaded()
    if reply := rasa_reply.from_payload(body.text, model.manifest):
        return reply
    return rasa_reply.from_prediction(await worker.parse(model, body.text), model.manifest)


async def replace_model(worker: Worker, request: Request, body: NewModel) -> None:
    """Replace the model in every worker. One that does not load leaves the old one in place."""
    await worker.change(partial(worker.deployments.replace_model, body.model_file))


async def hello(worker: Worker, request: Request, body: None) -> Response:
    """Rasa's greeting or, for a browser, the playground."""
    if "text/html" in request.headers.get("accept", ""):
        response = PLAYGROUND.file("index.html")
    else:
        response = PlainTextResponse(f"Hello from Rasa: {RASA_VERSION}")
    response.headers["vary"] = "accept"
    return response


async def version(worker: Worker, request: Request, body: None) -> Version:
    """The release of Rasa whose API this is, and zici's own."""
    return Version(RASA_VERSION, RASA_VERSION, ZICI_VERSION)


async def status(worker: Worker, request: Request, body: None) -> Status:
    """Which model is being served."""
    served, _ = await worker.loaded()
    return Status(Path(served.model_file).name, served.model_id, 0)


OPERATIONS = [
    Operation("POST", "/model/parse", parse_as_rasa, Message, RasaReply, token_in_body=True),
    Operation("PUT", "/model", replace_model, NewModel, access="change", token_in_body=True),
    Operation("GET", "/", hello, reply=str, access="open"),
    Operation("GET", "/version", version, reply=Version, access="open"),
    Operation("GET", "/status", status, reply=Status),
]
