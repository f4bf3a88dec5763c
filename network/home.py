"""This module finds the folder that holds what the user has stored."""

import os
from pathlib import Path

from network.errors import FileError


def home() -> Path:
    """Return the folder that INKLING_HOME names, or else the system's usual one for a program's data."""
    from platformdirs import user_data_path

    path = os.environ.get("INKLING_HOME") or user_data_path("Inkling", appauthor=False)
    return Path(path).expanduser().absolute()


def folder(name: str, is_private: bool = False) -> Path:
    """Return a folder of the user's data, and make it if it is missing. Other accounts cannot open a private one."""
    path = home() / name
    try:
        path.mkdir(mode=0o700 if is_private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be made: {error.strerror}") from error
    return path


def stored(name: str, pattern: str) -> list[Path]:
    """List the matching files in a folder of the user's data. A folder that is missing or unreadable has none."""
    return sorted((home() / name).glob(pattern)) if os.path.isdir(home() / name) else []
