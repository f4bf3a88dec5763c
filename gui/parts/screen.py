"""What the window expects of a screen."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from network.training.recipes import Recipe


class Screen(QWidget):
    training_wanted = Signal(Recipe)
    drawing_wanted = Signal()

    tools: QWidget  # stands in the bar above it
    main: QWidget  # gets the keyboard first
    uses_the_model = True
    shows_the_page = False

    def set_up(self, settings: Mapping[str, str]) -> None:
        """Get ready for a step of a lesson, as its link says."""

    def take_dropped(self, paths: list[str]) -> bool:
        """False leaves them to be put on the canvas."""
        return False

    def show_runs(self, paths: list[Path]) -> None:
        """A screen that compares models chooses these."""

    def hasHeightForWidth(self) -> bool:
        """Or wrapped text would make the window scroll to give every part the height that it likes best."""
        return False
