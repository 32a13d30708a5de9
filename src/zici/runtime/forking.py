"""What keeps a model usable in a forked child."""

import os
import threading
from typing import Protocol
from weakref import WeakSet

CHANGING = threading.RLock()
"""Held while a model changes. A fork waits for it, so no child inherits half a change."""


class _Forkable(Protocol):
    def _forked(self, had_other_threads: bool) -> None: ...


_watched: WeakSet[_Forkable] = WeakSet()
_had_other_threads = False


def watch(model: _Forkable) -> None:
    with CHANGING:
        _watched.add(model)


def abandon(session: object) -> None:
    """Never frees it, even at exit: that would wait for ever on threads that the child lacks."""
    import ctypes

    ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


def _before_fork() -> None:
    global _had_other_threads
    CHANGING.acquire()
    _had_other_threads = threading.active_count() > 1


def _in_child() -> None:
    CHANGING.release()
    for model in _watched:
        model._forked(_had_other_threads)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=CHANGING.release, after_in_child=_in_child
    )
