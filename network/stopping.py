"""This module lets a user stop long work.

The work calls `stop_if_asked()` often. The thread that runs it sets `is_asked_to_stop` to its own test.
"""

from collections.abc import Callable
from contextvars import ContextVar

is_asked_to_stop: ContextVar[Callable[[], bool]] = ContextVar("is_asked_to_stop", default=lambda: False)


class Stop(Exception):
    """The work was cancelled."""


def stop_if_asked() -> None:
    """Raise `Stop` if the user has cancelled the work that this thread is doing."""
    if is_asked_to_stop.get()():
        raise Stop
