"""One worker's application."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.types import ASGIApp

from zici.server import rasa_routes, routes
from zici.server.playground import PLAYGROUND
from zici.server.web import openapi
from zici.server.web.application import application
from zici.server.web.listening import stop_with_parent
from zici.server.web.operation import Operation
from zici.server.web.settings import Settings
from zici.server.worker import Worker

WORKER_VARIABLE = "ZICI_WORKER_SETTINGS"
"""Workers are spawned, not forked, so they find `(folder, settings)` here, as JSON."""


def worker_app() -> ASGIApp:
    stop_with_parent()
    folder, settings = msgspec.json.decode(os.environ[WORKER_VARIABLE], type=tuple[str, Settings])
    worker = Worker(Path(folder))
    # The router tries paths in order, so the two that parse come first.
    described = sorted(
        [*rasa_routes.OPERATIONS, *routes.OPERATIONS], key=lambda o: not o.path.endswith("/parse")
    )
    description = openapi.document(described, rasa_routes.ZICI_VERSION, bool(settings.token))

    async def describe(worker: Worker, request: Request, body: None) -> dict[str, Any]:
        return description

    @asynccontextmanager
    async def lifespan(app: ASGIApp) -> AsyncIterator[None]:
        following = asyncio.create_task(worker.follow_changes())
        yield
        following.cancel()

    operations = [
        *described,
        Operation("GET", "/openapi.json", describe, access="open"),
        Operation("GET", "/playground/{name}", PLAYGROUND.handle, access="open"),
    ]
    return application(operations, worker, settings, worker.metrics.count_request, lifespan)
