"""zici's and Rasa's servers as child processes, on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.peers.diet import RASA_ENVIRONMENT

TOKEN = "benchmark"
_START_SECONDS = 600


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def ask(self, method: str, path: str, body: Any = None) -> bytes:
        content = None if body is None else json.dumps(body).encode()
        headers = {"content-type": "application/json"}
        request = Request(f"{self.url}{path}?token={TOKEN}", content, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()


def zici_server(model: Path, workers: int = 1) -> AbstractContextManager[Server]:
    command = [sys.executable, "-m", "zici", "serve", model.absolute(), f"--workers={workers}"]
    return _running([*command, f"--token={TOKEN}"], "startup complete", workers)


def rasa_command(python: Path, *arguments: str | Path) -> list[str | Path]:
    return [python.absolute(), "-I", "-W", "ignore", "-m", "rasa", *arguments]


def rasa_server(python: Path, model: Path, *options: str) -> AbstractContextManager[Server]:
    arguments = "--enable-api", "--interface=127.0.0.1", f"--auth-token={TOKEN}", *options
    command = rasa_command(python, "run", f"--model={model.absolute()}", *arguments)
    return _running(command, "server is up and running")


@contextmanager
def _running(command: Sequence[str | Path], ready: str, times: int = 1) -> Iterator[Server]:
    """Once the log has said `ready` that many times, and the port answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+b") as log:
        process = subprocess.Popen(
            [*command, f"--port={port}"],
            cwd=folder,
            env=os.environ | RASA_ENVIRONMENT,
            stdout=log,
            stderr=log,
        )
        server, start = Server(port, process.pid), time.time()
        try:
            while True:
                said = Path(log.name).read_text("utf-8", "replace")
                if process.poll() is not None or time.time() > start + _START_SECONDS:
                    raise RuntimeError(f"the server did not start:\n{said}")
                with suppress(OSError):
                    if said.count(ready) >= times and server.ask("GET", "/"):
                        break
                time.sleep(0.2)
            yield server
        finally:
            process.terminate()
            process.wait()
