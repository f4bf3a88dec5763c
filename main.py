"""Inkling: opens the window, or runs a command."""

import sys

from network.cli import parse_arguments, run_command


def main() -> int:
    arguments = parse_arguments()
    if arguments.command:
        return run_command(arguments)

    from gui.launch import open_window  # the commands need no Qt and no display

    return open_window(arguments.model)


if __name__ == "__main__":
    sys.exit(main())
