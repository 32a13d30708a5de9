"""Starting the workers, and clearing up after them."""

import os
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import uvicorn

from zici.server import app
from zici.server.deployment import Adjustments, Deployments
from zici.server.web.settings import WORKER_VARIABLE, Settings

_SHUTDOWN_SECONDS = 25  # Under the 30 that Kubernetes allows.
_IDLE_SECONDS = 75  # Over a load balancer's usual 60, so that it is the one to close.
_HUNG_SECONDS = 60  # Loading a large model can hold a worker's interpreter for seconds.


def serve(model: Path, settings: Settings, adjustments: Adjustments) -> None:
    """Returns after an interrupt or SIGTERM, once the requests in flight are answered."""
    # uvicorn raises the signal again when it is done, which by default would leave the folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory(prefix="zici-serve-", ignore_cleanup_errors=True) as folder:
        Deployments.create(Path(folder), model, adjustments)
        os.environ[WORKER_VARIABLE] = msgspec.json.encode((folder, settings)).decode()
        uvicorn.run(
            f"{app.__name__}:{app.worker_app.__name__}",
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
