"""Defines what the window expects of a screen."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from network.training.recipes import Recipe


class Screen(QWidget):
    training_wanted = Signal(Recipe)
    drawing_wanted = Signal()
    explanation_wanted = Signal(int, int)  # a layer, and a neuron in it

    tools: QWidget  # shown in the bar above the screen
    main: QWidget  # gets the keyboard first
    uses_the_model = True
    shows_the_page = False

    def set_up(self, settings: Mapping[str, str]) -> None:
        """Get ready for a step of a lesson, as its link says."""

    def take_dropped(self, paths: list[str]) -> bool:
        """Handle files that were dropped on this screen. Return False to have them put on the canvas."""
        return False

    def explain(self, layer: int, index: int) -> None:
        """Show one neuron, pixel or output. Only the Inside screen is asked to."""
        raise NotImplementedError

    def show_runs(self, paths: list[Path]) -> None:
        """Select these models for comparison. Only the Models screen is asked to."""

    def hasHeightForWidth(self) -> bool:
        """Say no, or wrapped text would make the window scroll to give every part its preferred height."""
        return False
