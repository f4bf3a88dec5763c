"""The answer, how sure it is, the frame that the network saw, and the bars."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QWidget

from gui.widgets.bars import Bars
from gui.widgets.builders import column, holding, label, row, tip
from gui.widgets.theme import scaled_font
from gui.widgets.tiles import Tile
from network.models.model import Model
from network.reading.reading import Found, Guess, Reading

LONG_TEXT = 80  # characters, which only the smallest size can hold
_TEXT_SIZES = (5, 3.5, 2.5, 1.8, 1.3, 1)


def _centred(name: str, wrap: bool = False) -> QLabel:
    """Its text never moves the layout, or the canvas would shift under the pen."""
    made = label(wrap=wrap, name=name)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return made


class AnswerPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._line = self.fontMetrics().height()
        self.answer, self.verdict, self.speaker = (
            _centred("answer", True),
            _centred("verdict", True),
            _centred("speaker"),
        )
        self.answer.setAccessibleName("Answer")
        self.result = _centred("result")
        self.result.setFont(scaled_font(self, 2, bold=True))
        self.verdict.setFixedHeight(2 * self._line + 2)
        self.speaker.setFixedHeight(self._line + 2)
        self.frame = Tile("The 28 by 28 picture that the network sees", 84)
        self.bars = Bars()
        caption = label("what it sees")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self._words = words = column(self.answer, self.result, self.verdict, stretch=(1, 1))
        words.setSpacing(0)
        self._head = holding(column(row(words, column(self.frame, caption), stretch=(1, 0)), self.speaker))
        self._head.setFixedHeight(84 + 3 * self._line + 24)
        self._layout = column(self._head, self.bars, stretch=(0, 1))
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._layout)
        self.set_wide(False)

    def set_wide(self, wide: bool) -> None:
        """Wide is for under the canvas, and narrow for beside it."""
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._layout.setStretch(0, int(wide))
        self._head.setMinimumWidth(14 * self._line if wide else 20 * self._line)
        self.updateGeometry()

    def show_reading(self, reading: Reading, found: Found | None, model: Model, name: str) -> None:
        self.verdict.setText(reading.in_words() if found else "")
        self.result.setText(f"= {reading.result}" if reading.result else "")
        self.result.setToolTip(tip(reading.result) if reading.result else "")
        self.result.setVisible(reading.result is not None)
        if reading.text != self.answer.text():
            self._words.activate()  # the result may have taken some of its room
            self._show_text(reading.text)
        self.frame.show_frame(found.mark.frame if found else None)
        self.bars.show_outputs(model, found.outputs if isinstance(found, Guess) else None)
        room = self.speaker.width()
        self.speaker.setText(
            self.fontMetrics().elidedText(f"Model: {name}", Qt.TextElideMode.ElideMiddle, max(room, 200))
        )

    def _show_text(self, text: str) -> None:
        for size in _TEXT_SIZES[-1:] if len(text) > LONG_TEXT else _TEXT_SIZES:
            font = scaled_font(self, size, bold=True)
            needed = QFontMetrics(font).boundingRect(self.answer.rect(), Qt.TextFlag.TextWordWrap, text)
            if needed.width() <= self.answer.width() and needed.height() <= self.answer.height():
                break
        self.answer.setFont(font)
        self.answer.setText(text)
        self.answer.setAccessibleDescription(text)
        self.answer.setToolTip(tip(text) if size == _TEXT_SIZES[-1] else "")
