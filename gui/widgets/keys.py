"""What the keys are called on this system."""

import sys


def control_key() -> str:
    """The key that Qt calls Ctrl. On macOS that is ⌘, and a click with the key marked Control is a right click."""
    return "⌘" if sys.platform == "darwin" else "Ctrl"
