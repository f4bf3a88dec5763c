"""The row under the canvas: "Wrong? It was…"."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from gui.widgets import column, label, named, row, tip
from network.data.records import NOT_A_DIGIT
from network.recognizer import SYMBOLS, class_name


class TeachBar(QWidget):
    corrected = Signal(int)
    done = Signal()  # the keyboard can go back to the canvas

    def __init__(self) -> None:
        super().__init__()
        self.choices = [QToolButton() for _ in SYMBOLS]
        for answer, choice in enumerate(self.choices):
            choice.setText(class_name(answer))
            choice.setAccessibleName(f"It was {class_name(answer)}")
            choice.setToolTip(tip(f"Teach it that this is {class_name(answer)}. Keys: W, then {SYMBOLS[answer]}"))
            choice.clicked.connect(partial(self._correct, answer))
        self._prompt = label("Wrong? It was")
        self.status = label()
        self.undo = named(QToolButton(), "Undo what was learned")
        self.undo.setText("Undo")
        self.use = QCheckBox("Use my handwriting")
        self.use.setToolTip(tip("Answer with a copy of the model that has been taught your samples."))
        for part in (self.undo, self.use):  # their coming and going must not resize the canvas
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        choices = row(self._prompt, *self.choices, None)
        choices.setSpacing(2)
        choices.insertSpacing(1, 4)
        layout = column(choices, row(self.status, self.undo, None, self.use))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        self.setLayout(layout)

    def offer(self, outputs: int, enabled: bool) -> None:
        self.choices[NOT_A_DIGIT].setVisible(outputs > NOT_A_DIGIT)
        for part in (self._prompt, *self.choices):
            part.setEnabled(enabled)

    def take_focus(self) -> None:
        self.choices[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _correct(self, answer: int) -> None:
        self.corrected.emit(answer)
        self.done.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text().replace("n", "?")
        if typed and typed in SYMBOLS and self.choices[SYMBOLS.index(typed)].isVisible():
            self.choices[SYMBOLS.index(typed)].click()
        elif event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            super().keyPressEvent(event)
