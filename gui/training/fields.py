"""The fields of the form. Each holds its setting as text, as a line edit does."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from gui.widgets.builders import action, column, holding, label, named, row, sized, slider, spaced, styled, tool
from gui.widgets.focus import put_in_tab_order
from gui.widgets.painted import CENTRED, RIGHT

CHIPS_IN_A_ROW = 3
NEW_LAYER = "64"


class OneOf(QComboBox):
    textChanged = Signal(str)

    def __init__(self, name: str, choices: Sequence[str], is_open: bool) -> None:
        """If it `is_open`, any other text can be typed."""
        super().__init__(editable=is_open)
        named(self, name).addItems(choices)
        self.currentTextChanged.connect(self.textChanged)

    def text(self) -> str:
        return self.currentText()

    def setText(self, text: str) -> None:
        self.setCurrentText(text)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down the form must not change what passes under the pointer


class Dial(QWidget):
    """A slider over the usual values, and a figure into which any other can be typed."""

    textChanged = Signal(str)

    def __init__(self, name: str, stops: list[float]) -> None:
        super().__init__()
        self._stops, self._slider = stops, slider(name, len(stops) - 1)
        self._figure = sized(named(styled(QLineEdit(), "value"), f"{name}, as a number"), 8)
        self._figure.setAlignment(RIGHT)
        self._slider.setPageStep(2)
        self._slider.valueChanged.connect(lambda place: self._figure.setText(f"{stops[place]:g}"))
        self._figure.textChanged.connect(self._follow)
        self.setLayout(column(row(label(name, "small"), None, self._figure), self._slider, gap=0))

    def text(self) -> str:
        return self._figure.text()

    def setText(self, text: str) -> None:
        self._figure.setText(text)

    def _follow(self, text: str) -> None:
        with QSignalBlocker(self._slider), suppress(ValueError):
            wanted = math.log(float(text.replace(",", ".")))
            self._slider.setValue(
                min(range(len(self._stops)), key=lambda place: abs(math.log(self._stops[place]) - wanted))
            )
        self.textChanged.emit(text)


class Layers(QWidget):
    """A chip for each hidden layer. Its text is all of the layers."""

    textChanged = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.inputs = self.outputs = ""
        self._sizes: list[QLineEdit] = []
        self._chips: list[QWidget] = []
        self._adding = tool(action(self, "add layer", "Add a hidden layer", self._add, icon="plus"))
        self._grid = spaced(QGridLayout(), 0.5)
        self._grid.setColumnStretch(CHIPS_IN_A_ROW, 1)
        self.setLayout(self._grid)

    def text(self) -> str:
        return ",".join([self.inputs, *self._hidden(), self.outputs])

    def setText(self, text: str) -> None:
        self.inputs, *hidden, self.outputs = text.split(",")
        self._show(hidden)

    def _hidden(self) -> list[str]:
        return [size.text() for size in self._sizes]

    def _add(self) -> None:
        self._show([*self._hidden(), NEW_LAYER])
        self._sizes[-1].setFocus()
        self._sizes[-1].selectAll()

    def _remove(self, place: int) -> None:
        self._adding.setFocus()
        self._show(self._hidden()[:place] + self._hidden()[place + 1 :])

    def _show(self, hidden: list[str]) -> None:
        for chip in self._chips:
            chip.setParent(None)
            chip.deleteLater()
        self._sizes, self._chips = [], []
        for place, text in enumerate(hidden):
            size = sized(named(styled(QLineEdit(text), "chip"), f"Neurons in hidden layer {place + 1}"), 5)
            size.setAlignment(CENTRED)
            size.textChanged.connect(lambda: self.textChanged.emit(self.text()))
            remove = action(
                size,
                "remove layer",
                f"Remove hidden layer {place + 1}",
                partial(self._remove, place),
                icon="x",
                muted=True,
            )
            self._sizes.append(size)
            self._chips.append(holding(row(size, tool(remove, "tiny"), gap=0, margin=0.5), "chip"))
            self._grid.addWidget(self._chips[-1], *divmod(place, CHIPS_IN_A_ROW))
        last_row = max(len(hidden) - 1, 0) // CHIPS_IN_A_ROW
        self._grid.addWidget(self._adding, last_row, len(hidden) - last_row * CHIPS_IN_A_ROW)
        put_in_tab_order(self.window())
        self.textChanged.emit(self.text())
