"""The program's entry points. They open the window, or run a command."""

import io
import sys

from gui.launch import open_window, tell_in_a_box
from network.cli import run_command
from network.cli.arguments import parse_arguments
from network.errors import InklingError, SettingError


def main(has_console: bool = True) -> int:
    has_console = has_console and sys.stderr is not None
    # pythonw starts a program with no streams at all.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    try:
        arguments = parse_arguments()
        return run_command(arguments) if arguments.command else open_window(arguments.model, arguments.files)
    except InklingError as error:
        print(f"inkling: {error}", file=sys.stderr)
        if not has_console:
            tell_in_a_box(str(error))
        return 2 if isinstance(error, SettingError) else 1


def main_without_console() -> int:
    return main(has_console=False)
