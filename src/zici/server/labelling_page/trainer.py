"""Plays rounds in another process, so that the page never waits for training."""

import multiprocessing
import signal
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from zici.data.utterance import Dataset
from zici.labelling.rounds import Plan, Round, play
from zici.server.web.listening import stop_with_parent


class Trainer:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._pool = plan, _new_pool()

    def start(self, data: Dataset, decided: Sequence[str]) -> Future[Round]:
        try:
            return self._pool.submit(play, self._plan, data, decided)
        except BrokenProcessPool:  # Its process was killed, as for want of memory.
            self._pool = _new_pool()
            return self._pool.submit(play, self._plan, data, decided)

    def close(self) -> None:
        """Without waiting for a round to end."""
        for process in multiprocessing.active_children():
            process.terminate()
        self._pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server hears it too, and ends this process.
    stop_with_parent()
