"""The page's files, and its three calls to the desk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from zici.labelling.journal import Decision
from zici.server.labelling_page.desk import Desk, View
from zici.server.pages import Page
from zici.server.web.application import application
from zici.server.web.operation import Operation
from zici.server.web.settings import Settings

T = TypeVar("T")

_PAGE = Page("zici.server.labelling_page", folder="page", name="labelling")
_ONE_AT_A_TIME = ThreadPoolExecutor(1)


class Change(Struct, forbid_unknown_fields=True):
    text: str
    old: Decision | None
    """What the page believes that the file says of the text."""
    new: Decision | None
    is_spot_check: bool = False


class Outcome(Struct):
    is_saved: bool
    decision: Decision | None
    """What the file now says."""
    view: View


async def _in_turn(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_ONE_AT_A_TIME.submit(job))


async def _index(desk: Desk, request: Request, body: None) -> Response:
    return _PAGE.file("index.html")


async def _view(desk: Desk, request: Request, body: None) -> View:
    return await _in_turn(desk.view)


async def _decide(desk: Desk, request: Request, body: Change) -> Outcome:
    decision = await _in_turn(
        lambda: desk.decide(body.text, body.old, body.new, body.is_spot_check)
    )
    return Outcome(decision == body.new, decision, await _in_turn(desk.view))


async def _retrain(desk: Desk, request: Request, body: object) -> View:
    await _in_turn(desk.retrain)
    return await _in_turn(desk.view)


def labelling_app(desk: Desk, settings: Settings) -> ASGIApp:
    operations = [
        Operation("GET", "/", _index, access="open"),
        Operation("GET", "/page/{name}", _PAGE.handle, access="open"),
        Operation("GET", "/view", _view),
        Operation("POST", "/decide", _decide, Change),
        Operation("POST", "/retrain", _retrain),
    ]
    return application(operations, desk, settings)
