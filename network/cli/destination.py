"""`--out` and `--table` may replace only the kind of file that they write themselves. This module checks that."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from network.errors import FileError
from network.files import AnyPath
from network.models import library
from network.models.model import read_card


class FileKind(NamedTuple):
    """This is a kind of file that a command writes."""

    name: str
    recognises: Callable[[AnyPath], object]  # For any other file, it returns a false value or raises FileError.


def check_out(path: AnyPath, kind: FileKind, *inputs: AnyPath, flag: str = "--out") -> None:
    """Refuse a path that cannot be written, or whose file would be lost. Call this before any long work."""
    library.check_destination(path)
    if not os.path.exists(path):
        return
    if any(os.path.exists(each) and Path(path).samefile(each) for each in inputs):
        raise FileError(path, f"this is also an input, and would be lost: give {flag} another name")
    try:
        is_ours = os.path.isfile(path) and (Path(path).stat().st_size == 0 or kind.recognises(path))
    except (FileError, OSError):
        is_ours = False
    if not is_ours:
        raise FileError(path, f"this is not {kind.name}, and would be lost: give {flag} another name")


def starts_with(signature: bytes) -> Callable[[AnyPath], bool]:
    """Return a test of whether a file begins with these bytes."""

    def recognises(path: AnyPath) -> bool:
        with Path(path).open("rb") as file:
            return file.read(len(signature)) == signature

    return recognises


MODEL = FileKind("an Inkling model", read_card)
