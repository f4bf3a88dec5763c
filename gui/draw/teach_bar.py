"""The row under the canvas: "Wrong? It was…"."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from gui.state.state import State
from gui.widgets.builders import column, label, named, row, tip
from network.data.dataset import NONE, Sample
from network.reading.reading import spoken, symbol


class TeachBar(QWidget):
    done = Signal()  # the keyboard can go back to the canvas

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._choices: dict[str, QToolButton] = {}
        self._prompt, self._status = label("Wrong? It was"), label(name="lesson")
        self._undo = named(QToolButton(), "Undo what was learned")
        self._undo.setText("Undo")
        self._undo.clicked.connect(state.handwriting.undo)
        self._use = QCheckBox("Use my handwriting")
        self._use.setToolTip(tip("Answer with a copy of the model that has been taught your samples."))
        self._use.clicked.connect(state.handwriting.use)
        for part in (self._undo, self._use):  # their coming and going must not resize the canvas
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        self._row = row()
        self._row.setSpacing(2)
        layout = column(row(self._prompt, self._row, None), row(self._status, self._undo, None, self._use))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        self.setLayout(layout)
        state.live.changed.connect(self._offer)
        state.answering.changed.connect(self._show_state)
        self._show_state()

    def _offer(self) -> None:
        for part in (self._prompt, *self._choices.values()):
            part.setEnabled(self._state.live.guess is not None and self._state.training.shown is None)

    def _show_state(self) -> None:
        answering, handwriting = self._state.answering, self._state.handwriting
        if list(self._choices) != answering.chosen.labels:
            for old in self._choices.values():
                old.setParent(None)
            self._choices = {each: self._choice(each) for each in answering.chosen.labels}
        if (lesson := handwriting.last_lesson) is None:
            self._status.setText("Learning your handwriting…" * answering.is_learning)
        elif answering.is_learning:
            self._status.setText(f"Learning {spoken(str(lesson.label))}…")
        else:
            self._status.setText(
                f"Learned {spoken(str(lesson.label))}" if answering.has_learned(lesson) else "Not learned"
            )
        self._undo.setVisible(lesson is not None)
        self._use.setVisible(handwriting.has_samples)
        self._use.setChecked(handwriting.is_used)
        self._offer()

    def _choice(self, answer: str) -> QToolButton:
        choice = named(QToolButton(), f"It was {spoken(answer)}")
        choice.setText(spoken(answer).replace("&", "&&"))
        choice.setToolTip(tip(f"Teach it that this is {spoken(answer)}. Keys: W, then {symbol(answer)}"))
        choice.clicked.connect(lambda: self._correct(answer))
        self._row.addWidget(choice)
        return choice

    def take_focus(self) -> None:
        next(iter(self._choices.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def _correct(self, answer: str) -> None:
        if guess := self._state.live.guess:
            self._state.handwriting.correct(Sample(guess.mark, answer))
        self.done.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if choice := self._choices.get(NONE if event.text() in ("n", "?") else event.text()):
            choice.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.done.emit()
        else:
            super().keyPressEvent(event)
