"""Running an application under uvicorn."""

import signal
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from zici.server.web.settings import Settings

_SHUTDOWN_SECONDS = 25  # Under the 30 that Kubernetes allows.
_IDLE_SECONDS = 75  # Over a load balancer's usual 60, so that it is the one to close.
_HUNG_SECONDS = 60  # Loading a large model can hold a worker's interpreter for seconds.


def listen(make_app: Callable[[], ASGIApp] | str, settings: Settings) -> None:
    """Ends after an interrupt or SIGTERM, once the requests in flight are answered.

    For several workers, name the function as `module:function`.
    """
    # uvicorn raises the signal again when it is done, which by default would skip all clearing up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvicorn.run(
        make_app,
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        ws="none",
        access_log=False,  # It would hold the token in a query.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=_HUNG_SECONDS,
    )
