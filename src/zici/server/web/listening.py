"""Running an application under uvicorn."""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from functools import partial
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from zici.server.web.connection import Connection
from zici.server.web.settings import Settings

_SHUTDOWN_SECONDS = 25  # Under the 30 that Kubernetes allows.
_IDLE_SECONDS = 75  # Over a load balancer's usual 60, so that it is the one to close.
_HUNG_SECONDS = 60  # Loading a large model can hold a worker's interpreter for seconds.
_OTHER_FILES = 200  # That a worker may need beside its connections.


def listen(make_app: Callable[[], ASGIApp] | str, settings: Settings) -> None:
    """Ends after an interrupt or SIGTERM, once the requests in flight are answered.

    For several workers, name the function as `module:function`.
    """
    # uvicorn raises the signal again when it is done, which by default would skip all clearing up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _allow_open_files(settings.max_connections + _OTHER_FILES)
    uvicorn.run(
        make_app,
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        http=partial(Connection, settings),  # type: ignore[arg-type]
        ws="none",
        access_log=False,  # It would hold the token in a query.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=_HUNG_SECONDS,
    )


def stop_with_parent() -> None:
    """For a worker, which would otherwise keep the port after its parent is killed."""
    if parent := multiprocessing.parent_process():

        def stop() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=stop, daemon=True).start()


def _allow_open_files(wanted: int) -> None:
    """A shell allows 256 on macOS, and often 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:  # No limit is negative on Linux.
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
            )
