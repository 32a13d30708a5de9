"""A whole run: the input through a model to the output."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from itertools import chain
from pathlib import Path
from time import perf_counter

from zici.bulk.formats import choose_output
from zici.bulk.job import Deliver, Done, Job
from zici.bulk.progress import Progress
from zici.bulk.rows import Chunk, Input
from zici.bulk.tasks import Parse, Task
from zici.io.files import replacing
from zici.runtime.model import Model

_WORTH_A_POOL_SECONDS = 1.5


def run(
    model: Model,
    task: Task,
    source: Input,
    output: Path | None,
    progress: Progress,
    *,
    device: str = "cpu",
    workers: int | None = None,
    ray_address: str | None = None,
) -> None:
    """With no `output`, writes to standard output. With no `workers`, uses what pays."""
    job = Job(task, choose_output(output, source, model, task))
    # Smaller chunks keep slow work evenly shared, and quick to interrupt.
    is_quick = model.manifest.arch == "fast" and not (isinstance(task, Parse) and task.explain)
    chunks = source.chunks(2048 if is_quick else 128)
    opened = replacing(output) if output else nullcontext(sys.stdout.buffer)
    with opened as file, job.output.writing(file) as write, closing(progress):

        def deliver(done: Done) -> None:
            if done.n_rows:
                write(done.content)
            progress.add(done)

        if ray_address:
            from zici.bulk.cluster import run_on_ray

            run_on_ray(model, device, job, chunks, deliver, ray_address, workers)
            return
        if workers is None:
            workers = _cores() if device == "cpu" else 1
            if workers > 1:
                _run_while_small(model, job, chunks, deliver)
        if workers == 1:
            for chunk in chunks:
                deliver(job(model, chunk))
        elif first := next(chunks, None):
            from zici.bulk.pool import run_in_pool

            run_in_pool(model, device, job, chain([first], chunks), deliver, workers)


def _run_while_small(model: Model, job: Job, chunks: Iterator[Chunk], deliver: Deliver) -> None:
    """Stops once the work that is left looks worth starting workers for."""
    spent = 0.0
    for chunk in chunks:
        start = perf_counter()
        done = job(model, chunk)
        if done.n_rows > 1:  # Lines that arrive one at a time cannot be shared out.
            spent += perf_counter() - start
        deliver(done)
        left = spent * (1 - done.progress) / done.progress if done.progress else spent
        if left > _WORTH_A_POOL_SECONDS:
            return


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
