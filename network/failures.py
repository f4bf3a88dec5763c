"""Keeps a failure to the one file or record that caused it, so that the others are still read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike

from network.errors import FileError, InklingError
from network.stopping import Stop


@contextmanager
def blamed_on(path: str | PathLike[str]) -> Iterator[None]:
    """Turn whatever goes wrong, foreseen or not, into a FileError that names this file."""
    try:
        yield
    except (FileError, Stop):
        raise
    except OSError as error:
        raise FileError(path, error) from error
    except InklingError as error:
        raise FileError(path, str(error)) from error
    except MemoryError as error:
        raise FileError(path, "there is not enough memory for it") from error
    except Exception as error:
        raise FileError(path, f"a bug in Inkling kept it from being read ({type(error).__name__}: {error})") from error


@contextmanager
def skipped_on_failure(path: str | PathLike[str], complain: Callable[[FileError], object]) -> Iterator[None]:
    """Report whatever goes wrong with this file, and carry on after the block."""
    try:
        with blamed_on(path):
            yield
    except FileError as error:
        complain(error)
