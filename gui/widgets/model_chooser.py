"""A list of models to choose from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox


class ModelChooser(QComboBox):
    """`choices` gives the models' names, and which is chosen."""

    picked = Signal(Path)
    opening = Signal()

    def __init__(self, choices: Callable[[], tuple[dict[Path, str], Path]]) -> None:
        super().__init__(minimumContentsLength=16)
        self.setAccessibleName("Model")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choices = choices
        self.activated.connect(lambda index: self.picked.emit(self._paths[index]))
        self.fill()

    def showPopup(self) -> None:
        self.opening.emit()
        super().showPopup()

    def fill(self) -> None:
        names, chosen = self._choices()
        self._paths = list(names)
        self.clear()
        self.addItems(list(names.values()))
        self.setCurrentIndex(self._paths.index(chosen))
