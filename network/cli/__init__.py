"""The commands. Each has a module here with a `run(arguments, console)`."""

import argparse
import os
import sys
from importlib import import_module

from network.cli.arguments import parse_arguments
from network.cli.console import Console
from network.errors import FileError, InklingError, SettingError

__all__ = ["parse_arguments", "run_command"]


def run_command(arguments: argparse.Namespace) -> int:
    """The exit code: 1 if a file could not be used, 2 for a wrong call."""
    console = Console()
    try:
        if getattr(arguments, "out", None):
            _refuse_to_replace_data(arguments.out)
        import_module(f"network.cli.{arguments.command}").run(arguments, console)
        sys.stdout.flush()
    except InklingError as error:
        console.complain(error)
        return 2 if isinstance(error, SettingError) else 1
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        console.complain("there is not enough memory for this")
    except OSError as error:  # in writing the results, since readers and writers name their own files
        if not isinstance(error, BrokenPipeError):  # as with `| head`
            console.complain(error.strerror)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return int(console.has_complained)


def _refuse_to_replace_data(path: str) -> None:
    """`read --out *.png`, with the name forgotten, would write over the first picture."""
    from network.data.sources import read_file

    if not os.path.isfile(path):
        return
    try:
        read_file(path, complain=lambda _: None, search=False)
    except FileError:
        return
    raise FileError(path, "this holds a picture or digits, which would be lost: give --out another name")
