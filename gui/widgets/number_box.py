"""A box for a decimal number."""

from PySide6.QtCore import QLocale
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox


class NumberBox(QDoubleSpinBox):
    """Takes a comma for a decimal point, where Qt would drop it and read 0,15 as 15."""

    def __init__(self, name: str, least: float, most: float, step: float) -> None:
        super().__init__(decimals=4)
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())  # as in the formulas beside it
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setRange(least, most)
        self.setSingleStep(step)

    def show_value(self, value: float) -> None:
        """Without a signal, since the user has not typed it."""
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def textFromValue(self, value: float) -> str:
        return f"{value + 0:.4f}".rstrip("0").rstrip(".").replace("-", "−")

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(_plain(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(_plain(text), position)[0], text, position


def _plain(text: str) -> str:
    return text.replace(",", ".").replace("−", "-")
