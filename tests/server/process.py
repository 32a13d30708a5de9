"""`zici serve` and `zici label` as a user runs them."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import requests

TOKEN = "s3cret+/token="


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    folder: Path
    token: str | None

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def log(self):
        return (self.folder / "log").read_text("utf-8")

    def ask(self, method, path, body=None, signed=True, headers=None, **options):
        """On a new connection each time, so that any worker may answer."""
        bearer = {"authorization": f"Bearer {self.token}"} if signed and self.token else {}
        with requests.Session() as session:
            session.trust_env = False
            options |= {"json": body, "headers": bearer | (headers or {}), "timeout": 60}
            return session.request(method, self.url + path, **options)

    def parse(self, text, path="/v1/parse", **options):
        response = self.ask("POST", path, {"text": text, **options})
        assert response.status_code == 200, response.text
        return response.json()


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


@contextmanager
def running(arguments, folder, token, workers=1):
    """A command that listens, on any free port unless the arguments name one."""
    (folder / "temporary").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "zici", arguments[0], "--port=0", *arguments[1:]]
    variables = os.environ | {"ZICI_TOKEN": token or "", "TMPDIR": str(folder / "temporary")}
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=variables, cwd=folder)
    server = Server("", process, folder, token)

    def started():
        assert process.poll() is None, server.log
        address = re.search(r"running on (http://\S+)", server.log)
        return server.log.count("startup complete") == workers and address

    try:
        server.url = wait_until(started)[1]
        yield server
    finally:
        process.terminate()
        process.wait(60)


def serving(model, folder, *options, token=None, workers=1):
    return running(["serve", model, f"--workers={workers}", *options], folder, token, workers)
