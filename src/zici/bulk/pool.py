"""Chunks on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.queues import Queue

from zici.bulk.job import Deliver, Done, Job
from zici.bulk.rows import Chunk
from zici.errors import ZiciError
from zici.runtime.model import Model
from zici.runtime.portable import PortableModel

_WINDOWS_MAX_WORKERS = 61
_model: PortableModel
"""In a worker."""


def run_in_pool(
    model: Model, device: str, job: Job, chunks: Iterator[Chunk], deliver: Deliver, workers: int
) -> None:
    """Delivers in order, from a thread, so that no answer waits for more input to arrive."""

    def deliver_after(previous: Future[None] | None, done: Future[Done]) -> None:
        if previous:
            previous.result()  # Nothing may follow a gap.
        deliver(done.result())

    if os.name == "nt":
        workers = min(workers, _WINDOWS_MAX_WORKERS)
    context = multiprocessing.get_context("spawn")
    # As the initializer's own argument, the model would make each start wait for the one before.
    models, portable = context.Queue(), PortableModel(model, device)
    models.cancel_join_thread()  # A short run does not start every worker.
    for _ in range(workers):
        models.put(portable)
    with ThreadPoolExecutor(1) as writer:
        pool = ProcessPoolExecutor(workers, context, _start_worker, (models,))
        waiting: deque[Future[None]] = deque()
        try:
            for chunk in chunks:
                done = pool.submit(_work, job, chunk)
                waiting.append(writer.submit(deliver_after, waiting[-1] if waiting else None, done))
                while waiting and (len(waiting) > 3 * workers or waiting[0].done()):
                    waiting.popleft().result()
            for delivery in waiting:
                delivery.result()
        except BrokenExecutor as error:
            raise ZiciError(
                "a worker was killed; if memory ran out, use fewer --workers"
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(models: "Queue[PortableModel]") -> None:
    global _model
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _model = models.get()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(job: Job, chunk: Chunk) -> Done:
    return job(_model.load(), chunk)
