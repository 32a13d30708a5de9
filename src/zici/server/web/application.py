"""Operations as an ASGI application, behind the guard."""

from collections.abc import Iterable
from typing import Any

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Lifespan

from zici.server.web.endpoint import Endpoint, Observer
from zici.server.web.failures import RefusalError
from zici.server.web.guard import Guard
from zici.server.web.operation import Operation
from zici.server.web.settings import Settings

_METHODS = "GET", "POST", "PUT", "DELETE"


def application(
    operations: Iterable[Operation],
    state: object,
    settings: Settings,
    observe: Observer = lambda *_: None,
    lifespan: Lifespan[Any] | None = None,
) -> ASGIApp:
    """Paths are tried in order, and each handler is given `state`."""
    unknown = [Operation(method, "/{unknown:path}", _unknown, access="open") for method in _METHODS]
    by_path: dict[str, list[Operation]] = {}
    for operation in *operations, *unknown:
        by_path.setdefault(operation.path, []).append(operation)
    guard = Guard(settings)
    routes = [Route(path, Endpoint(its, state, guard, observe)) for path, its in by_path.items()]
    router = Router(routes, lifespan=lifespan)
    if settings.allowed_origins:
        return CORSMiddleware(router, settings.allowed_origins, _METHODS, ["authorization"])
    return router


async def _unknown(state: object, request: Request, body: None) -> None:
    raise RefusalError(404, "there is no such route; /openapi.json lists them")
