"""The folder that holds what the user has stored."""

import os
from pathlib import Path

from network.errors import FileError


def home() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("INKLING_HOME") or user_data_path("Inkling", appauthor=False)).expanduser().absolute()


def folder(name: str, is_private: bool = False) -> Path:
    """A folder of the user's data, made if need be. Other accounts cannot enter a private one."""
    path = home() / name
    try:
        path.mkdir(mode=0o700 if is_private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be made: {error.strerror}") from error
    return path


def stored(name: str, pattern: str) -> list[Path]:
    """The files in a folder of the user's data. One that is missing or cannot be entered has none."""
    return sorted((home() / name).glob(pattern)) if os.path.isdir(home() / name) else []
