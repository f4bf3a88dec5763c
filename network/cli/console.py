"""This module prints for the commands: results to standard output, and all else to standard error."""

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
    """Escape whatever is not printable. A file's name can hold line breaks, and codes that control the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(text))


def expanded(patterns: Iterable[str]) -> Iterator[str]:
    """Expand patterns such as `*.png`, which Windows' shells leave to the program. Keep one that matches nothing."""
    for pattern in patterns:
        matches = [] if os.path.lexists(pattern) else glob.glob(pattern)  # noqa: PTH207
        yield from sorted(matches) or [pattern]


class OutputClosed(Exception):
    """Standard output was closed, as by `| head`."""


class Console:
    """A console prints a command's output. If the command writes a file, it goes on after standard output is closed."""

    def __init__(self, writes_a_file: bool = False) -> None:
        from tqdm import tqdm

        self._tqdm = tqdm
        self._writes_a_file = writes_a_file
        self.has_complained = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def result(self, line: str = "") -> None:
        with self._writing():
            if sys.stdout.isatty():
                self._tqdm.write(one_line(line))  # This keeps the progress bar whole.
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
            if not self._writes_a_file:
                raise OutputClosed from error

    def json(self, fields: Mapping[str, object]) -> None:
        self.result(json.dumps(fields))

    def note(self, line: object) -> None:
        self._tqdm.write(one_line(line), file=sys.stderr)

    def complain(self, problem: object) -> None:
        """Report a problem. The command goes on, but will end with the exit code 1."""
        self.has_complained = True
        self.note(f"inkling: {problem}")

    def progress(self, items: Iterable[T], unit: str) -> Iterable[T]:
        """Yield the items, and show a progress bar on a terminal once they have taken a second."""
        return self._tqdm(items, unit=unit, delay=1, leave=False, disable=None)
