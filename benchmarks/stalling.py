"""Clients of a server on loopback that send nothing, half a header or half a body."""

import selectors
import socket
import time
from itertools import cycle

_HEAD = b"POST /model/parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n"


class StalledClients:
    def __init__(self, port: int, count: int) -> None:
        self._port = port
        self._beginnings = cycle([b"", _HEAD[:30], _HEAD + b'{"text": "'])
        self._open = selectors.DefaultSelector()
        self.dropped = 0
        self.longest_seconds = 0.0
        for _ in range(count):
            self._connect()

    def replace_dropped(self) -> None:
        oldest = min(key.data for key in self._open.get_map().values())
        self.longest_seconds = max(self.longest_seconds, time.monotonic() - oldest)
        for key, _ in self._open.select(0):
            self._disconnect(key)
            self.dropped += 1
            self._connect()

    def close(self) -> None:
        for key in list(self._open.get_map().values()):
            self._disconnect(key)
        self._open.close()

    def _connect(self) -> None:
        client = socket.create_connection(("127.0.0.1", self._port), timeout=30)
        client.sendall(next(self._beginnings))
        self._open.register(client, selectors.EVENT_READ, time.monotonic())

    def _disconnect(self, key: selectors.SelectorKey) -> None:
        self._open.unregister(key.fileobj)
        key.fileobj.close()
