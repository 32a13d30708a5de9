"""What a run shows on standard error."""

import sys
from time import monotonic
from typing import TYPE_CHECKING

from zici.bulk.job import Done

if TYPE_CHECKING:
    import rich.progress

MAX_ERRORS_SHOWN = 20
_QUIET_SECONDS = 0.5


class Progress:
    """Counts rows, names the first bad ones, and draws a bar once the run proves long."""

    def __init__(self, wants_bar: bool) -> None:
        self.n_rows = self.n_bad = 0
        self._wants_bar = wants_bar and sys.stderr.isatty()
        self._start = monotonic()
        self._bar: rich.progress.Progress | None = None

    def add(self, done: Done) -> None:
        for error in done.errors[: max(MAX_ERRORS_SHOWN - self.n_bad, 0)]:
            print(error, file=sys.stderr)
        self.n_rows += done.n_rows
        self.n_bad += len(done.errors)
        if self._wants_bar and monotonic() - self._start > _QUIET_SECONDS:
            bar = self._bar = self._bar or _start_bar()
            bar.update(
                bar.task_ids[0],
                description=f"{self.n_rows:,} rows",
                completed=done.progress,
                total=1 if done.progress else None,
            )

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _start_bar() -> "rich.progress.Progress":
    import rich.progress
    from rich.console import Console

    bar = rich.progress.Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
