"""What training shows on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console


class Progress:
    def __init__(self, shown: bool) -> None:
        self._console = Console(stderr=True, quiet=not shown, markup=False, highlight=False)

    def say(self, message: str) -> None:
        self._console.print(message, soft_wrap=True)

    @contextmanager
    def task(self, description: str, total: int) -> Iterator[Callable[[int], None]]:
        """A bar with the time left, and the call that advances it."""
        with rich.progress.Progress(console=self._console, disable=self._console.quiet) as bar:
            task = bar.add_task(description, total=total)
            yield lambda steps: bar.advance(task, steps)
