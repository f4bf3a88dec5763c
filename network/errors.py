"""These are the errors that a user can cause. Each message is one line, and can be shown as it is."""

from collections.abc import Mapping
from os import PathLike
from typing import TypeVar

T = TypeVar("T")


class InklingError(Exception):
    """This is a problem that the user can fix, and not a bug."""


class SettingError(InklingError, ValueError):
    """A name, a number or a shape makes no sense."""


class Diverged(InklingError, ArithmeticError):
    """Training produced infinity or NaN."""


class FileError(InklingError):
    """A file cannot be read or written."""

    def __init__(self, path: str | PathLike[str], cause: str | OSError) -> None:
        self.path = path
        self.cause = cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)
        super().__init__(f"{path}: {self.cause}")


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    """Return `known[name]`, or raise an error that lists the names that are known."""
    if not isinstance(name, str) or name not in known:
        raise SettingError(f"unknown {kind} {name!r}: expected one of {', '.join(known)}")
    return known[name]
