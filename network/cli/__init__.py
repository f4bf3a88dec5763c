"""The commands. Each has a module here with a `run(arguments, console)`."""

import argparse
from importlib import import_module

from network.cli.arguments import parse_arguments
from network.cli.console import Console, NoOneListens
from network.errors import InklingError, SettingError

__all__ = ["parse_arguments", "run_command"]


def run_command(arguments: argparse.Namespace) -> int:
    """The exit code: 1 if a file could not be used, 2 for a wrong call."""
    console = Console(has_other_work=any(getattr(arguments, name, None) for name in ("out", "table")))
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
    except NoOneListens:
        return 1
    return int(console.has_complained)
