"""The answer, how sure it is, the frame that the network saw, and the bars."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QWidget

from gui.widgets.bars import Bars
from gui.widgets.builders import column, holding, label, row
from gui.widgets.fitted_label import FittedLabel
from gui.widgets.tiles import Tile
from network.models.model import Model
from network.reading.reading import Found, Guess, Reading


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
        self.answer, self.result = FittedLabel("Answer"), FittedLabel("Result")
        self.verdict, self.speaker = _centred("verdict", True), _centred("speaker")
        self.verdict.setFixedHeight(2 * self._line + 2)
        self.speaker.setFixedHeight(self._line + 2)
        self.frame = Tile("The 28 by 28 picture that the network sees", 84)
        self.bars = Bars()
        caption = label("what it sees")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        words = column(self.answer, self.result, self.verdict, stretch=(1, 1))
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
        self.verdict.setFixedHeight((4 if reading.obstacle else 2) * self._line + 2)
        self.result.show_text(reading.result or "")
        self.result.setVisible(reading.result is not None)
        self.answer.show_text(reading.text)
        self.frame.show_frame(found.mark.frame if found else None)
        self.bars.show_outputs(model, found.outputs if isinstance(found, Guess) else None)
        room = self.speaker.width()
        self.speaker.setText(
            self.fontMetrics().elidedText(f"Model: {name}", Qt.TextElideMode.ElideMiddle, max(room, 200))
        )
