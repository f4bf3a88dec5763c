"""The answer: as large as its room allows, in its own lines, and told to a screen reader."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAccessibleWidget, QLabel, QSizePolicy

from gui.widgets.builders import LINE, at_least, tip
from gui.widgets.painted import LEFT
from gui.widgets.theme import Text, font, look, units

_SCALES = (1, 0.85, 0.7, 0.58, 0.47, 0.37)
HEIGHT = 6
TOOLTIP_LINES = 40


class AnswerLabel(QLabel):
    """A number with its end cut off is another number. So what cannot fit ends in "…", and is in the tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Answer")
        self.setTextFormat(Qt.TextFormat.PlainText)
        at_least(self, 6, HEIGHT).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lines: Sequence[tuple[str, str]] = ()

    def sizeHint(self) -> QSize:
        return QSize(0, units(max(HEIGHT, 1.4 * LINE * len(self.lines))))

    def show_lines(self, text: str, lines: Sequence[tuple[str, str]]) -> None:
        """Each line comes with its result, or with ""."""
        if lines != self.lines:
            self.lines = lines
            self.setText(text)
            self.setToolTip(tip("\n".join(map(" ".join, lines[:TOOLTIP_LINES]))) if lines else "")
            self.update()

    def announce(self, words: str) -> None:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))

    def _fitting_font(self) -> QFont:
        for scale in _SCALES:
            metrics = QFontMetrics(font(Text.ANSWER, scale))
            if len(self.lines) * metrics.height() <= self.height() and all(
                metrics.horizontalAdvance(" ".join(line)) <= self.width() for line in self.lines
            ):
                break
        return font(Text.ANSWER, scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._fitting_font())
            metrics, lines = painter.fontMetrics(), self.lines
            if len(lines) == 1 and metrics.horizontalAdvance(" ".join(lines[0])) > self.width() and lines[0][1]:
                lines = [(lines[0][0], ""), ("", lines[0][1])]
            if len(lines) > (room := max(1, self.height() // metrics.height())):
                lines = [*lines[: room - 1], (f"… and {len(lines) - room + 1} more lines", "")]
            top = max(0, units(HEIGHT) - len(lines) * metrics.height()) / 2
            for number, (text, result) in enumerate(lines):
                rect = QRectF(0, top + number * metrics.height(), self.width(), metrics.height())
                for words, colour in ((text, look.colours.ink), (result, look.colours.positive)):
                    painter.setPen(colour)
                    painter.drawText(
                        rect, LEFT, metrics.elidedText(words, Qt.TextElideMode.ElideRight, int(rect.width()))
                    )
                    rect.setLeft(rect.left() + metrics.horizontalAdvance(words + " ") * bool(words))


class _WithValue(QAccessibleWidget):
    """Qt gives a screen reader either a label's name or its text, and never a value."""

    def text(self, kind: QAccessible.Text) -> str:
        label = self.object()
        return label.text() if kind == QAccessible.Text.Value and isinstance(label, QLabel) else super().text(kind)


def _interface_for(name: str, part: QObject) -> QAccessibleWidget | None:
    return _WithValue(part, QAccessible.Role.StaticText) if isinstance(part, AnswerLabel) else None


QAccessible.installFactory(_interface_for)
