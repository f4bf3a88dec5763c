"""Long work calls `stop_if_asked()` often. Whoever runs it in a thread says what counts as asking."""

from collections.abc import Callable
from contextvars import ContextVar

is_asked_to_stop: ContextVar[Callable[[], bool]] = ContextVar("is_asked_to_stop", default=lambda: False)


class Stop(Exception):
    """The work was called off."""


def stop_if_asked() -> None:
    if is_asked_to_stop.get()():
        raise Stop
