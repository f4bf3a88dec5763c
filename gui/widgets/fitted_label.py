"""Text that is as large as its room allows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui.widgets.builders import tip
from gui.widgets.theme import scaled_font

LONG_TEXT = 80  # characters, which only the smallest size can hold
_SIZES = (5, 3.5, 2.5, 1.8, 1.3, 1)


class FittedLabel(QLabel):
    """A number with its ends cut off is another number. So what cannot fit ends in "…", and has a tooltip."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=True)
        self.setObjectName(name.lower())
        self.setAccessibleName(name)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # or the canvas would shift
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._fits = True

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setAccessibleDescription(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fits:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, shortened)

    def _fit(self) -> None:
        for size in _SIZES[-1:] if len(self.text()) > LONG_TEXT else _SIZES:
            font = scaled_font(self.window(), size, bold=True)
            needed = QFontMetrics(font).boundingRect(self.rect(), Qt.TextFlag.TextWordWrap, self.text())
            self._fits = needed.width() <= self.width() and needed.height() <= self.height()
            if self._fits:
                break
        self.setFont(font)
        self.setToolTip(tip(self.text()) if size == _SIZES[-1] else "")
