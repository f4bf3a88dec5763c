"""A choice of labelled data: some by name, or any file or folder."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from gui.widgets.builders import by_keyboard_only, named
from gui.widgets.dialogs import ask_for_data

_OTHERS = ("A file…", "A folder of pictures…")


class DataChooser(QComboBox):
    """Its text is that of the setting `data`."""

    textChanged = Signal(str)

    def __init__(self, name: str, known: Callable[[], Mapping[str, str]]) -> None:
        """`known` gives each such text a title."""
        super().__init__(minimumContentsLength=18)
        by_keyboard_only(named(self, name))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._known, self._data = known, next(iter(known()))
        self.activated.connect(self._take)
        self.refill()

    def text(self) -> str:
        return self._data

    def setText(self, data: str) -> None:
        self._data = data
        self.refill()
        self.textChanged.emit(data)

    def showPopup(self) -> None:
        self.refill()
        super().showPopup()

    def refill(self) -> None:
        titles = dict(self._known())
        titles.setdefault(self._data, Path(self._data).name)
        self._offered = list(titles)
        self.clear()
        self.addItems([*titles.values(), *_OTHERS])
        self.setCurrentIndex(self._offered.index(self._data))

    def _take(self, index: int) -> None:
        if index < len(self._offered):
            self.setText(self._offered[index])
        elif path := ask_for_data(self, "Labelled data", folder=index > len(self._offered)):
            self.setText(path)
        else:
            self.refill()
