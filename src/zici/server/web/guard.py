"""Who may ask: the holder of the token or, with no token, anyone but a stranger's web page."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import unquote_to_bytes, urlsplit

import msgspec

from zici.server.web.failures import RefusalError
from zici.server.web.settings import Settings

Headers = dict[bytes, bytes]


class _WithToken(msgspec.Struct):
    token: str | None = None


class Guard:
    def __init__(self, settings: Settings) -> None:
        self._token = (settings.token or "").encode()
        self._loopback = settings.loopback
        self._hosts = {h.lower() for h in ("localhost", settings.host, *settings.allowed_hosts)}
        self._origins = {origin.encode() for origin in settings.allowed_origins}
        self._knows_host = lru_cache(64)(self._is_own_host)

    def check_browser(self, headers: Headers) -> None:
        if self._token:
            return
        host, origin = headers.get(b"host", b"localhost"), headers.get(b"origin")
        if not self._knows_host(host):
            raise RefusalError(
                403, "unknown Host: start the server with a token, or with --allow-host NAME"
            )
        if origin is not None:
            foreign = origin.partition(b"://")[2] != host and origin not in self._origins
        else:  # A page's images and scripts are fetched with no Origin. A link is harmless.
            foreign = (
                headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
                and headers.get(b"sec-fetch-dest") != b"document"
            )
        if foreign:
            raise RefusalError(403, "requests from other web pages need --allow-origin ORIGIN")

    def check_token(self, changes: bool, headers: Headers, query: bytes, body: bytes) -> None:
        if self._token:
            if not any(compare_digest(t, self._token) for t in _tokens(headers, query, body)):
                raise RefusalError(401, "the token is missing or wrong")
        elif changes:
            raise RefusalError(403, "changes need a token: start the server with one")

    def _is_own_host(self, host: bytes) -> bool:
        """False for a name that a stranger could point at this machine (DNS rebinding)."""
        try:
            name = urlsplit(f"//{host.decode()}").hostname or ""
            # A name with no dot, such as a container's, can only come from the local network.
            if name not in self._hosts and (self._loopback or "." in name):
                ip_address(name)
        except ValueError:
            return False
        return True


def _tokens(headers: Headers, query: bytes, body: bytes) -> Iterator[bytes]:
    scheme, _, bearer = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"bearer":
        yield bearer.strip()
    for field in query.split(b"&"):
        if field.startswith(b"token="):
            yield unquote_to_bytes(field[6:])  # A base64 token's + is often left unescaped.
            yield unquote_to_bytes(field[6:].replace(b"+", b" "))
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        yield (msgspec.json.decode(body, type=_WithToken).token or "").encode()
