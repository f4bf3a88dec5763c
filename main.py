"""Starts Inkling from a checkout: opens the window, or runs a command."""

import sys

from gui.main import main

if __name__ == "__main__":
    sys.exit(main())
