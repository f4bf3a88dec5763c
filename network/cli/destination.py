"""What `--out` and `--table` may replace: the kind of file that the same command writes, and nothing else."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from network.errors import FileError
from network.files import AnyPath
from network.models import library
from network.models.model import read_card


class Kind(NamedTuple):
    name: str
    recognises: Callable[[AnyPath], object]  # by a true result; it may also raise FileError


def check_out(path: AnyPath, kind: Kind, *inputs: AnyPath, flag: str = "--out") -> None:
    """Fail now, and not after an hour of training."""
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
    def recognises(path: AnyPath) -> bool:
        with Path(path).open("rb") as file:
            return file.read(len(signature)) == signature

    return recognises


MODEL = Kind("an Inkling model", read_card)
