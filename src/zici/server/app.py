"""One worker's application."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from zici.server import rasa_routes, routes
from zici.server.playground import playground_file
from zici.server.web import openapi
from zici.server.web.endpoint import Endpoint
from zici.server.web.failures import RefusalError
from zici.server.web.guard import Guard
from zici.server.web.operation import Operation
from zici.server.web.settings import WORKER_VARIABLE, Settings
from zici.server.worker import Worker

_METHODS = "GET", "POST", "PUT", "DELETE"


def worker_app() -> ASGIApp:
    folder, settings = msgspec.json.decode(os.environ[WORKER_VARIABLE], type=tuple[str, Settings])
    worker, guard = Worker(Path(folder)), Guard(settings)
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

    by_path: dict[str, list[Operation]] = {}
    for operation in [
        *described,
        Operation("GET", "/openapi.json", describe, access="open"),
        Operation("GET", "/playground/{name}", _playground, access="open"),
        *(Operation(m, "/{unknown:path}", _unknown, access="open") for m in _METHODS),
    ]:
        by_path.setdefault(operation.path, []).append(operation)
    endpoints = [Route(path, Endpoint(its, worker, guard)) for path, its in by_path.items()]
    app = Router(endpoints, lifespan=lifespan)
    if settings.allowed_origins:
        return CORSMiddleware(app, settings.allowed_origins, _METHODS, ["authorization"])
    return app


async def _playground(worker: Worker, request: Request, body: None) -> Response:
    return playground_file(request.path_params["name"])


async def _unknown(worker: Worker, request: Request, body: None) -> None:
    raise RefusalError(404, "there is no such route; /openapi.json lists them")
