"""Starting the workers, and clearing up after them."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from zici.runtime.adjustments import Adjustments
from zici.server import app
from zici.server.deployment import Deployments
from zici.server.web.listening import listen
from zici.server.web.settings import Settings


def serve(model: Path, settings: Settings, adjustments: Adjustments, device: str) -> None:
    with TemporaryDirectory(prefix="zici-serve-", ignore_cleanup_errors=True) as folder:
        Deployments.create(Path(folder), model, adjustments, device)
        os.environ[app.WORKER_VARIABLE] = msgspec.json.encode((folder, settings)).decode()
        listen(f"{app.__name__}:{app.worker_app.__name__}", settings)
