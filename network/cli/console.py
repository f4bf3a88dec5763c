"""Results go to standard output. Progress, notes and errors go to standard error."""

import glob
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def one_line(text: object) -> str:
    """A file name can hold line breaks and terminal escapes."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(text))


def expanded(patterns: Iterable[str]) -> Iterator[str]:
    """Windows' shells leave `*.png` to the program."""
    for pattern in patterns:
        yield from [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207


class Console:
    def __init__(self) -> None:
        from tqdm import tqdm

        self._tqdm = tqdm
        self.has_complained = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def result(self, line: str = "") -> None:
        if sys.stdout.isatty():
            self._tqdm.write(one_line(line))  # steps round the progress bar
        else:
            print(one_line(line))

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
