"""This module reads and writes files so that a failure names the file and loses nothing."""

import csv
import gzip
import io
import os
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from network.errors import FileError
from network.stopping import stop_if_asked

AnyPath = str | PathLike[str]

MAX_UNPACKED = 2_000_000_000  # bytes
RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6)
_GZIP_SIGNATURE = b"\x1f\x8b"
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


class _LimitedStream(io.RawIOBase):
    """This stream stops at `MAX_UNPACKED` bytes, since a small .gz file can unpack to any size."""

    def __init__(self, stream: io.BufferedIOBase, path: AnyPath) -> None:
        self._stream = stream
        self._path = path

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        stop_if_asked()
        if self._stream.tell() > MAX_UNPACKED:
            raise FileError(self._path, f"it holds more than the limit of {MAX_UNPACKED // 10**9} GB")
        return self._stream.readinto(memoryview(buffer)[:1_000_000])


@contextmanager
def unpacked(path: AnyPath) -> Iterator[io.BufferedReader]:
    """Open a file for reading, and unpack it if it is gzipped. An error in reading it becomes a FileError."""
    try:
        with Path(path).open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_SIGNATURE) else file
            yield io.BufferedReader(_LimitedStream(stream, path), buffer_size=65_536)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, "the gzip data is cut short or damaged") from error
    except OSError as error:
        raise FileError(path, error) from error


def is_clutter(name: str) -> bool:
    """Tell whether a file or folder is hidden, or is one that an operating system made for itself."""
    return name.startswith(".") or name.lower() in _CLUTTER


def _with_retries(change: Callable[[], object]) -> None:
    """Try a change several times, since Windows cannot replace or delete a file while any program has it open."""
    for seconds in RETRY_SECONDS:
        try:
            change()
            return
        except PermissionError:
            time.sleep(seconds)
    change()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let only one window or thread into the block at a time. If it crashes, the system frees the lock."""
    try:
        file = path.open("ab")
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error
    with file:
        with suppress(OSError):  # some network drives have no locks
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def delete(path: Path) -> None:
    """Delete a file, or a folder with all that is in it."""
    try:
        _with_retries(lambda: shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True))
    except OSError as error:
        raise FileError(path, error) from error


@contextmanager
def written_whole(path: AnyPath) -> Iterator[BinaryIO]:
    """Write a file atomically: write a draft beside it, and then swap the two.

    If the program is killed or the disk is full, the old file stays as it was.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _with_retries(lambda: draft.replace(target))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror or error}") from error


def text_lines(path: AnyPath, max_length: int, max_lines: int) -> Generator[tuple[int, str], None, None]:
    """Yield each line that is not blank with its number, from 1. Refuse a file with too long or too many lines."""
    with unpacked(path) as stream:
        # The data itself is ASCII, so a title in another encoding does no harm.
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(max_length), ""), start=1):
            if "\0" in line:
                raise FileError(path, "this is not UTF-8 text; if it is a table, save it as 'CSV UTF-8'")
            if len(line) == max_length:
                raise FileError(path, f"row {number} is longer than the limit of {max_length:,} characters")
            if number > max_lines:
                raise FileError(path, f"it has more than the limit of {max_lines:,} rows")
            if not line.isspace():
                yield number, line


def write_csv(rows: Iterable[Iterable[object]], path: AnyPath) -> None:
    """Write rows as a CSV file in UTF-8, with quotes around everything but numbers."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    with written_whole(path) as file:
        file.write(text.getvalue().encode(errors="backslashreplace"))
