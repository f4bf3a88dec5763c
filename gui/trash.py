"""What the user deletes goes to the system's trash, from where it can be put back."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFile
from PySide6.QtWidgets import QWidget

from gui.widgets import confirm
from network import library


def throw_away(parent: QWidget, paths: Sequence[Path], what: str) -> None:
    """Asks first, and again where there is no trash, as on some network drives."""
    if not confirm(parent, f"Move {what} to the trash?", "Move to trash"):
        return
    left = [path for path in paths if not QFile(path).moveToTrash() and path.exists()]
    if left and confirm(parent, f"The trash cannot take {what}. Delete for good?", "Delete for good"):
        for path in left:
            library.delete(path)
