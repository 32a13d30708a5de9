"""A route, described once for both the router and the OpenAPI document."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta
from starlette.requests import Request

from zici.data.utterance import MAX_TEXT_LENGTH

MAX_BODY_BYTES = 4 << 20

# The model enforces this limit, with a clearer message than the decoder's.
Text = Annotated[str, Meta(extra_json_schema={"maxLength": MAX_TEXT_LENGTH})]


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    handle: Callable[[Any, Request, Any], Awaitable[Any]]
    """Takes the server's state and the decoded body. Gives a Response, None for 204, or JSON."""
    body: Any = None
    reply: Any = None
    """The type of the JSON, or `str` for plain text."""
    access: Literal["open", "read", "change"] = "read"
    token_in_body: bool = False
    max_body_bytes: int = MAX_BODY_BYTES
