"""CPU seconds of a call, a command or a request."""

import compileall
import gc
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

import zici
from benchmarks import servers

Clock = Callable[[], float]
Costs = Iterator[tuple[str, float]]
"""Each row's name, and its seconds."""

_REPEATED_UNDER_SECONDS = 0.2


def compile_zici() -> None:
    """As an install does. Where Python may write no bytecode, every start would compile it."""
    compileall.compile_dir(Path(zici.__file__).parent, quiet=1)


def own_clock() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def once(run: Callable[[], object], clock: Clock = own_clock) -> float:
    gc.freeze()  # Or a collection would walk all of PyTorch, and land on whichever row was due.
    start = clock()
    run()
    return clock() - start


def cost(run: Callable[[], object], clock: Clock = own_clock) -> float:
    """A slow run is timed once. For a quick one that run only warms up."""
    if (first := once(run, clock)) > _REPEATED_UNDER_SECONDS:
        return first
    return median(once(run, clock) for _ in range(3))


def each(call: Callable[[str], object], texts: Sequence[str], clock: Clock = own_clock) -> float:
    for text in texts:  # Any of them may be the first to import something, or to claim memory.
        call(text)
    return cost(lambda: [call(text) for text in texts], clock) / len(texts)


def python(*arguments: object, statuses: Sequence[int] = (0,)) -> float:
    def run() -> None:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        # A crash exits with 1, as `check` does when it finds an error.
        if done.returncode not in statuses or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())

    return cost(run)


command = partial(python, "-m", "zici")


@contextmanager
def served(model: Path) -> Iterator[tuple[Callable[..., None], Clock]]:
    """A call that posts JSON on one open connection, and the server's CPU clock."""
    with (
        servers.zici_server(model) as server,
        closing(HTTPConnection(server.url.removeprefix("http://"))) as connection,
    ):

        def post(path: str, **body: Any) -> None:
            connection.request("POST", f"{path}?token={servers.TOKEN}", json.dumps(body).encode())
            response = connection.getresponse()
            content = response.read()
            if response.status != 200:
                raise RuntimeError(content.decode())

        # What clock_getcpuclockid gives on Linux; Python does not wrap it.
        yield post, partial(time.clock_gettime, ~server.pid << 3 | 2)
