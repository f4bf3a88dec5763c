"""Results go to standard output. Progress, notes and errors go to standard error."""

import errno
import glob
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from network.errors import InklingError

T = TypeVar("T")


def one_line(text: object) -> str:
    """A file name can hold line breaks and terminal escapes."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(text))


def expanded(patterns: Iterable[str]) -> Iterator[str]:
    """Windows' shells leave `*.png` to the program."""
    for pattern in patterns:
        yield from [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207


class NoOneListens(Exception):
    """Standard output was closed, as by `| head`."""


class Console:
    """With `has_other_work`, such as a file to write, a command carries on when no one reads its results."""

    def __init__(self, has_other_work: bool = False) -> None:
        from tqdm import tqdm

        self._tqdm = tqdm
        self._has_other_work = has_other_work
        self.has_complained = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def result(self, line: str = "") -> None:
        with self._writing():
            if sys.stdout.isatty():
                self._tqdm.write(one_line(line))  # steps round the progress bar
            else:
                print(one_line(line))

    def flush(self) -> None:
        with self._writing():
            sys.stdout.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for a closed pipe
                raise InklingError(f"the results cannot be printed: {error.strerror}") from error
            if not self._has_other_work:
                raise NoOneListens from error

    def json(self, fields: Mapping[str, object]) -> None:
        self.result(json.dumps(fields))

    def note(self, line: object) -> None:
        self._tqdm.write(one_line(line), file=sys.stderr)

    def complain(self, problem: object) -> None:
        self.has_complained = True
        self.note(f"inkling: {problem}")

    def progress(self, items: Iterable[T], unit: str) -> Iterable[T]:
        """A bar, on a terminal, once the work has taken a second."""
        return self._tqdm(items, unit=unit, delay=1, leave=False, disable=None)
