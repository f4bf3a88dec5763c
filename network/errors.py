"""The errors that a user can cause. Each message is one line, fit to show as it is."""

from collections.abc import Mapping
from os import PathLike
from typing import TypeVar

T = TypeVar("T")


class InklingError(Exception):
    """Something that the user can mend, as opposed to a bug."""


class SettingError(InklingError, ValueError):
    """A name, number or shape that makes no sense."""


class Diverged(InklingError, ArithmeticError):
    """Training produced infinity or NaN."""


class FileError(InklingError):
    """A file that cannot be read or written."""

    def __init__(self, path: str | PathLike[str], cause: str | OSError) -> None:
        self.path = path
        self.cause = str(cause.strerror or cause if isinstance(cause, OSError) else cause)
        super().__init__(f"{path}: {self.cause}")


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    if not isinstance(name, str) or name not in known:
        raise SettingError(f"unknown {kind} {name!r}: expected one of {', '.join(known)}")
    return known[name]
