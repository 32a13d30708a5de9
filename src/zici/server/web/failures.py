"""Refusals. Every route gives them in Rasa's form, so a client needs to know only one."""

import logging
from typing import Any

from msgspec import Struct, json
from starlette.responses import Response

log = logging.getLogger("uvicorn.error")

RASA_VERSION = "3.6.21"
"""The release whose HTTP API this server speaks."""

REASONS = {
    400: "BadRequest",
    401: "NotAuthenticated",
    403: "NotAuthorized",
    404: "NotFound",
    405: "MethodNotAllowed",
    413: "ContentTooLarge",
    429: "TooManyRequests",
    431: "HeadersTooLarge",
    500: "InternalError",
    503: "Unavailable",
}


class Failure(Struct, kw_only=True):
    version: str = RASA_VERSION
    status: str = "failure"
    message: str
    reason: str
    details: dict[str, Any] = {}
    help: str | None = None
    code: int


class RefusalError(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


def failure(code: int, message: str) -> Response:
    content = json.encode(Failure(message=message, reason=REASONS[code], code=code))
    headers = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}.get(code)
    return Response(content, code, headers, "application/json")
