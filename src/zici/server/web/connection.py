"""uvicorn's HTTP connection, with the limits that it has no settings for."""

import asyncio
from collections.abc import Sized
from time import perf_counter
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from zici.server.web.failures import failure
from zici.server.web.settings import Settings

MAX_HEADER_BYTES = 64 << 10
MIN_BYTES_A_SECOND = 1 << 10
"""A body or a reply that moves more slowly uses up its client's time."""
_CHECKS = 8  # In each timeout. A timer for each request would cost more.


class Connection(HttpToolsProtocol):
    def __init__(self, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings
        self._seconds_left = settings.client_timeout
        self._answered_at = perf_counter()
        self._header_bytes = self._unsent_bytes = 0
        self._in_request = self._refused = False
        self._running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = _Flow(transport, self.pipeline)
        self._check_later()
        if len(self.connections) > self._settings.max_connections:
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._running:  # uvicorn tells only the last of several pipelined requests.
            self._running.disconnected = True
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data and not self._refused:
            # The parser keeps a header to itself until it is whole, so it gets only what may fit.
            if not (room := MAX_HEADER_BYTES - self._header_bytes):
                self._refuse(431, f"the headers are over the limit of {MAX_HEADER_BYTES >> 10} KiB")
                return
            part, data = data[:room], data[room:]
            self._header_bytes += len(part)
            try:
                self.parser.feed_data(part)
            except HttpParserUpgrade as upgrade:
                data = self._decline_upgrade() + part[upgrade.args[0] :] + data
            except HttpParserError:
                self._refuse(400, "the request is not valid HTTP/1.1")

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        if not self.cycle.response_complete:  # The rest of a refused body earns no time.
            self._seconds_left += len(body) / MIN_BYTES_A_SECOND
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_request, self._header_bytes = False, 0
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._seconds_left, self._answered_at = self._settings.client_timeout, perf_counter()
        super().on_response_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _decline_upgrade(self) -> bytes:
        """The request's head with no `Upgrade`, for a new parser: this one skipped the body."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            self._refuse(400, "this server is not a proxy")
        self.parser = HttpRequestParser(self)
        headers = (b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, b"".join(headers))

    def _is_answering(self) -> bool:
        """Whether the server has a whole request, and the next move."""
        cycle = self._running
        return cycle is not None and not (
            cycle.more_body or cycle.response_complete or self.flow.write_paused
        )

    def _check_later(self) -> None:
        self._timer = self.loop.call_later(self._settings.client_timeout / _CHECKS, self._check)

    def _check(self) -> None:
        timeout, unsent = self._settings.client_timeout, self.transport.get_write_buffer_size()
        idle = self.timeout_keep_alive_task and not (self._in_request or unsent)
        if idle or self._is_answering():
            self._seconds_left = timeout
        else:
            earned = max(self._unsent_bytes - unsent, 0) / MIN_BYTES_A_SECOND
            self._seconds_left = min(self._seconds_left + earned, timeout) - timeout / _CHECKS
        self._unsent_bytes = unsent
        if self._seconds_left < 0:
            self.transport.abort()  # Closing would wait for the client to read.
        else:
            self._check_later()

    def _make_room(self) -> None:
        """Drops the longest without a reply, so that stalled clients cannot keep others out."""
        others = (c for c in self.connections if isinstance(c, Connection) and c is not self)
        waiting = (other for other in others if not other._is_answering())
        if oldest := min(waiting, key=lambda other: other._answered_at, default=None):
            self.connections.discard(oldest)
            oldest.transport.abort()
        else:
            self._refuse(503, f"{self._settings.max_connections:,} connections are busy")

    def _refuse(self, code: int, message: str) -> None:
        self._refused = True
        if self._running and not self._running.response_complete:
            self.transport.abort()  # A refusal would pass for the reply that is due.
            return
        response = failure(code, message)
        headers = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
        self.transport.write(STATUS_LINE[code] + headers + b"connection: close\r\n\r\n")
        self.transport.write(response.body)
        self.transport.write_eof()  # Closing with input unread could lose the reply.


class _Flow(FlowControl):
    """Reads nothing while pipelined requests wait, or they would pile up without limit."""

    def __init__(self, transport: asyncio.Transport, pipeline: Sized) -> None:
        super().__init__(transport)
        self._pipeline = pipeline

    def resume_reading(self) -> None:
        if not self._pipeline:
            super().resume_reading()
