"""Chunks on a Ray cluster. This process reads and writes, so the nodes need share no disk."""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from typing import Any

from zici.bulk.job import Deliver, Job
from zici.bulk.rows import Chunk
from zici.errors import SettingError, ZiciError, needs_extra
from zici.runtime.model import Model
from zici.runtime.portable import PortableModel

with needs_extra("ray"):
    import ray
    import ray.data
    from ray import cloudpickle
    from ray.exceptions import RayError

_CHUNKS_A_CORE = 128
_MAX_CHUNKS = 2048


def run_on_ray(
    model: Model,
    device: str,
    job: Job,
    chunks: Iterator[Chunk],
    deliver: Deliver,
    address: str,
    workers: int | None,
) -> None:
    """Ray Data takes no stream from its driver, so the input goes as one dataset after another."""
    with _connected(address):
        portable = ray.put(PortableModel(model, device))
        cores = workers or int(ray.cluster_resources().get("CPU", 1))
        size = min(_CHUNKS_A_CORE * cores, _MAX_CHUNKS)
        while items := [{"chunk": cloudpickle.dumps(chunk)} for chunk in islice(chunks, size)]:
            dataset = ray.data.from_items(items, override_num_blocks=len(items)).map(
                _work,
                fn_args=(portable, job),
                compute=ray.data.TaskPoolStrategy(size=workers),
                **task_options(device),
            )
            for batch in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
                for done in batch["done"].to_pylist():
                    deliver(cloudpickle.loads(done))


def task_options(device: str) -> dict[str, int]:
    """By default Ray ends a worker after each GPU task, and the next would load the model anew."""
    return {} if device == "cpu" else {"num_gpus": 1, "max_calls": 0}


def _work(item: dict[str, bytes], portable: Any, job: Job) -> dict[str, bytes]:
    done = job(ray.get(portable).load(), cloudpickle.loads(item["chunk"]))
    return {"done": cloudpickle.dumps(done)}


@contextmanager
def _connected(address: str) -> Iterator[None]:
    host, _, port = address.rpartition(":")
    if address != "auto" and ("/" in host or not (host and port.isdecimal() and int(port) < 65536)):
        raise SettingError("--ray takes auto, or a running cluster's HOST:PORT")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with redirect_stdout(sys.stderr):  # Standard output is for results.
        try:
            if address != "auto":  # Ray itself would keep trying for minutes.
                socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, ValueError) as error:
            raise SettingError(f"cannot reach Ray at {address}: {_last_line(error)}") from error
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        try:
            yield
        except RayError as error:
            raise ZiciError(f"Ray failed: {_last_line(error)}") from error
        finally:
            ray.shutdown()


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
