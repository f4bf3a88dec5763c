"""This package holds the commands. Each has a module here, with a function `run(arguments, console)`."""

import argparse
from importlib import import_module

from network.cli.console import Console, OutputClosed
from network.errors import InklingError, SettingError


def run_command(arguments: argparse.Namespace) -> int:
    """Run a command, and return its exit code: 1 if a file could not be used, and 2 for a wrong option."""
    writes_a_file = any(getattr(arguments, name, None) for name in ("out", "table"))
    console = Console(writes_a_file)
    try:
        import_module(f"network.cli.{arguments.command}").run(arguments, console)
        console.flush()
    except InklingError as error:
        console.complain(error)
        return 2 if isinstance(error, SettingError) else 1
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        console.complain("there is not enough memory for this")
    except OutputClosed:
        return 1
    return 1 if console.has_complained else 0
