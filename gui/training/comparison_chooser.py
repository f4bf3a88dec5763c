"""Chooses between one run and a comparison of several values of one setting."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.training.fields import OneOf
from gui.widgets.builders import choice, column, holding, spaced, tip
from network.training.comparing import MOST_VALUES, WORTH_COMPARING
from network.training.recipes import Recipe


class ComparisonChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._settings = [None, *WORTH_COMPARING]
        titles = [f"Compare: {Recipe.declared()[name].label.lower()}" for name in WORTH_COMPARING]
        self._setting = choice("Setting to compare", ["Compare: nothing, one run", *titles], characters=12)
        self._setting.setToolTip(tip("Train once for each of several values of a setting, with all else the same."))
        self._values = [OneOf(f"Value {place + 1}", [], is_open=True) for place in range(MOST_VALUES)]
        grid = spaced(QGridLayout(), 0.75)
        for place, value in enumerate(self._values):
            if line := value.lineEdit():
                line.setPlaceholderText("another")
            value.textChanged.connect(self.changed)
            grid.addWidget(value, *divmod(place, 2))
        self._grid = holding(grid)
        self.setLayout(column(self._setting, self._grid, gap=0.75))
        self._setting.currentIndexChanged.connect(self._suggest)
        self._suggest()

    @property
    def setting(self) -> str | None:
        return self._settings[self._setting.currentIndex()]

    @property
    def texts(self) -> list[str]:
        return [value.text() for value in self._values]

    def choose(self, setting: str | None, texts: Sequence[str]) -> None:
        self._setting.setCurrentIndex(self._settings.index(setting))
        for place, value in enumerate(self._values):
            value.setText(texts[place] if place < len(texts) else "")

    def _suggest(self) -> None:
        self._grid.setVisible(self.setting is not None)
        if self.setting:
            suggested = WORTH_COMPARING[self.setting]
            for place, value in enumerate(self._values):
                with QSignalBlocker(value):
                    value.clear()
                    value.addItems(Recipe.declared()[self.setting].choices or suggested)
                    value.setText(suggested[place] if place < len(suggested) else "")
        self.changed.emit()
