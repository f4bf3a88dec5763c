"""Reading and writing files so that a failure names the file and loses nothing."""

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
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


class _Metered(io.RawIOBase):
    """Counts what comes out of a stream, since a small .gz can unpack to any size."""

    def __init__(self, stream: io.BufferedIOBase, path: AnyPath) -> None:
        self._stream, self._path = stream, path

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        stop_if_asked()
        if self._stream.tell() > MAX_UNPACKED:
            raise FileError(self._path, f"it holds more than the limit of {MAX_UNPACKED // 10**9} GB")
        return self._stream.readinto(memoryview(buffer)[:1_000_000])


@contextmanager
def unpacked(path: AnyPath) -> Iterator[io.BufferedReader]:
    """A file's bytes, unzipped if it is gzipped. Whatever goes wrong in reading them becomes a FileError."""
    try:
        with Path(path).open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            yield io.BufferedReader(_Metered(stream, path), buffer_size=65_536)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, "the gzip data is cut short or damaged") from error
    except OSError as error:
        raise FileError(path, error) from error


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that operating systems leave lying about."""
    return name.startswith(".") or name.lower() in _CLUTTER


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file while anything has it open, even for a glance."""
    for seconds in RETRY_SECONDS:
        try:
            change()
            return
        except PermissionError:
            time.sleep(seconds)
    change()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lets one window or thread through at a time. The system frees the lock of one that crashes."""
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
    try:
        patiently(lambda: shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True))
    except OSError as error:
        raise FileError(path, error) from error


@contextmanager
def written_whole(path: AnyPath) -> Iterator[BinaryIO]:
    """Write beside the target, then swap. A kill or a full disk leaves the old file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            patiently(lambda: draft.replace(target))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror or error}") from error


def text_lines(path: AnyPath, longest: int, most: int) -> Generator[tuple[int, str], None, None]:
    """The lines that are not blank, each with its number as an editor shows it."""
    with unpacked(path) as stream:
        # Everything that counts is ASCII, so a title in another code page does no harm.
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(longest), ""), start=1):
            if "\0" in line:
                raise FileError(path, "this is not UTF-8 text; if it is a table, save it as 'CSV UTF-8'")
            if len(line) == longest:
                raise FileError(path, f"row {number} is longer than the limit of {longest:,} characters")
            if number > most:
                raise FileError(path, f"it has more than the limit of {most:,} rows")
            if not line.isspace():
                yield number, line


def write_csv(rows: Iterable[Iterable[object]], path: AnyPath) -> None:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    with written_whole(path) as file:
        file.write(text.getvalue().encode(errors="backslashreplace"))
