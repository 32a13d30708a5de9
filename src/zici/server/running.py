"""Starting the workers, and clearing up after them."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from zici.runtime.adjustments import Adjustments
from zici.server import app, janitor
from zici.server.deployment import Deployments
from zici.server.web.listening import listen
from zici.server.web.settings import Settings


def serve(model: Path, settings: Settings, adjustments: Adjustments, device: str) -> None:
    with _temporary_folder() as folder:
        Deployments.create(Path(folder), model, adjustments, device)
        os.environ[app.WORKER_VARIABLE] = msgspec.json.encode((folder, settings)).decode()
        listen(f"{app.__name__}:{app.worker_app.__name__}", settings)


@contextmanager
def _temporary_folder() -> Iterator[str]:
    """One that goes even if this process, or its whole group, is killed."""
    with TemporaryDirectory(prefix="zici-serve-", ignore_cleanup_errors=True) as folder:
        command = [sys.executable, "-I", "-S", janitor.__file__, folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as process:
            try:
                yield folder
            finally:
                process.kill()
