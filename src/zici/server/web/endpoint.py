"""What happens to every request: the guard, the body, the handler, a refusal, the metrics."""

import re
import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from zici.errors import ModelError, OutputError, ZiciError
from zici.server.web.failures import RefusalError, failure, log
from zici.server.web.guard import Guard, Headers
from zici.server.web.operation import Operation

Observer = Callable[[str, int, float], None]
"""Is told each reply's route, status and seconds."""

_encode = msgspec.json.Encoder().encode
_SURROGATE_PAIR_OR_ESCAPE = re.compile(
    rb"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(\\u[dD][89a-fA-F]..)|\\.", re.DOTALL
)


class Endpoint:
    """The ASGI application for one path."""

    def __init__(
        self, operations: list[Operation], state: object, guard: Guard, observe: Observer
    ) -> None:
        self._operations = {operation.method: operation for operation in operations}
        if "GET" in self._operations:
            self._operations["HEAD"] = self._operations["GET"]
        self._decoders = {o.method: msgspec.json.Decoder(o.body) for o in operations if o.body}
        self._path = operations[0].path
        self._state, self._guard, self._observe = state, guard, observe

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = perf_counter()
        try:
            response = await self._answer(scope, receive)
        except RefusalError as refusal:
            response = failure(refusal.code, str(refusal))
            if refusal.code == 405:
                response.headers["allow"] = ", ".join(self._operations)
        except ZiciError as error:
            # A model that a request names is the client's fault, and the loaded one is not.
            parsing = self._operations[scope["method"]].access != "change"
            ours = isinstance(error, OutputError) or (parsing and isinstance(error, ModelError))
            response = failure(500 if ours else 400, str(error))
        except Exception as error:
            # Without its message, which could quote the user's text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s in %s\n%s", type(error).__name__, self._path, frames)
            response = failure(500, "the server failed; its log says where")
        self._observe(self._path, response.status_code, perf_counter() - start)
        await response(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive) -> Response:
        headers = dict(scope["headers"])
        self._guard.check_browser(headers)
        if not (operation := self._operations.get(scope["method"])):
            raise RefusalError(405, f"{self._path} takes {', '.join(self._operations)}")
        limit = operation.max_body_bytes
        content = await _read(receive, headers, limit) if operation.token_in_body else b""
        if operation.access != "open":
            changes = operation.access == "change"
            self._guard.check_token(changes, headers, scope["query_string"], content)
        body = None
        if operation.body:
            if not operation.token_in_body:
                content = await _read(receive, headers, limit)
            body = _decode(self._decoders[operation.method], content)
        reply = await operation.handle(self._state, Request(scope), body)
        if isinstance(reply, Response):
            return reply
        if reply is None:
            return Response(status_code=204)
        return Response(_encode(reply), media_type="application/json")


async def _read(receive: Receive, headers: Headers, limit: int) -> bytes:
    chunks, size, declared = [], 0, int(headers.get(b"content-length", 0))
    while max(size, declared) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RefusalError(400, "the client left before sending the whole body")
        chunks.append(message["body"])
        size += len(chunks[-1])
        if not message.get("more_body") and size <= limit:
            return b"".join(chunks)
    raise RefusalError(413, f"the body is over the limit of {limit >> 20} MiB")


def _decode(decoder: "msgspec.json.Decoder[Any]", content: bytes) -> Any:
    try:
        return decoder.decode(content)
    except msgspec.ValidationError as error:
        problem = str(error)
    except UnicodeDecodeError:
        problem = "the body is not UTF-8"
    except RecursionError:
        problem = "the JSON is nested too deeply"
    except msgspec.DecodeError as error:
        problem = f"the body is not valid JSON: {error}" if content else "the body is empty"
        if any(match[1] for match in _SURROGATE_PAIR_OR_ESCAPE.finditer(content)):
            problem = "a string has a lone surrogate, which is half of a character"
    raise RefusalError(400, problem)
