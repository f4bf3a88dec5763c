"""The list of models in the toolbar."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox

from gui.answerer import Answerer
from network import library


class ModelChooser(QComboBox):
    def __init__(self, answerer: Answerer) -> None:
        super().__init__(minimumContentsLength=16)
        self.setAccessibleName("Model")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._answerer = answerer
        answerer.chosen.connect(self._fill)
        answerer.library_changed.connect(self._fill)
        answerer.failed.connect(self._fill)
        self.activated.connect(self._choose)
        self._fill()

    def _choose(self, index: int) -> None:
        if (path := Path(self.itemData(index))) != self._answerer.path or self._answerer.preview:
            self._answerer.choose(path)

    def showPopup(self) -> None:
        self._answerer.notice_library()
        super().showPopup()

    def _fill(self) -> None:
        names = {library.SHIPPED_PATH: "Shipped"} | {entry.path: entry.card.name for entry in library.entries()}
        names.setdefault(self._answerer.path, self._answerer.base.card.name)
        self.clear()
        for path, name in names.items():
            self.addItem(name, str(path))
        self.setCurrentIndex(list(names).index(self._answerer.path))
