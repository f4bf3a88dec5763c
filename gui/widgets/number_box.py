"""A box for a decimal number, and what a click does in any field that holds a number."""

import re

from PySide6.QtCore import QEvent, QLocale, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QValidator
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QWidget,
)

_NUMBER = re.compile(r"[-−\d.,e]+|all|none")  # some settings have a word for no number


class NumberBox(QDoubleSpinBox):
    """Takes a comma for a decimal point, where Qt would drop it and read 0,15 as 15.

    A number counts as it is typed, since a click on a button does not take the focus and so would not hand it in.
    """

    entered = Signal()

    def __init__(self, name: str, least: float, most: float, step: float) -> None:
        super().__init__(decimals=4)
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())  # as in the formulas beside it
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setRange(least, most)
        self.setSingleStep(step)

    def show_value(self, value: float) -> None:
        """Without a signal, since the user has not typed it."""
        if round(value, self.decimals()) != self.value():  # or a half-typed "0." would lose its point
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.entered.emit()

    def textFromValue(self, value: float) -> str:
        return f"{value + 0:.4f}".rstrip("0").rstrip(".").replace("-", "−")

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(_plain(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(_plain(text), position)[0], text, position


def _plain(text: str) -> str:
    return text.replace(",", ".").replace("−", "-")


class SelectNumberOnClick(QObject):
    """Makes a click select the whole number in any field, so that typing replaces it. A drag still selects a part.

    It watches each field from when that first gets the focus. Watching the whole application would slow the pen.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._pressed_at = QPointF()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, field: QWidget | None) -> None:
        if isinstance(field, QAbstractSpinBox | QComboBox):  # each holds the focus for a line edit within it
            for part in (field, *field.findChildren(QLineEdit)):
                part.installEventFilter(self)
        elif isinstance(field, QLineEdit) and not _is_in_a_table(field):
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() != QEvent.Type.MouseButtonRelease:
            self._pressed_at = event.globalPosition()
        elif (event.globalPosition() - self._pressed_at).manhattanLength() < QApplication.startDragDistance():
            _select_number(watched)
        return False


def _is_in_a_table(field: QWidget) -> bool:
    """A cell opens with its text selected, so a click in it is meant to place the cursor."""
    viewport = field.parent()
    return viewport is not None and isinstance(viewport.parent(), QAbstractItemView)


def _select_number(clicked: QObject) -> None:
    field = clicked.parent() if isinstance(clicked.parent(), QAbstractSpinBox) else clicked
    if isinstance(field, QAbstractSpinBox) or (isinstance(field, QLineEdit) and _NUMBER.fullmatch(field.text())):
        field.selectAll()
