"""What the views have in common: they follow the reading, but only while they can be seen."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.state.state import State

FRAME_MS = 12


class View(QWidget):
    outputs_foreseen = Signal(object)  # for the bars to show in place of the model's own, or None

    def __init__(self, state: State) -> None:
        super().__init__()
        self.live, self.answering, self.document = state.live, state.answering, state.document
        # The pen can report a thousand times a second; the view keeps to the screen's pace.
        self._timer = QTimer(self, singleShot=True, interval=FRAME_MS)
        self._timer.timeout.connect(self.catch_up)
        state.live.changed.connect(self.outdate)

    def outdate(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def catch_up(self) -> None:
        self._timer.stop()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def refresh(self) -> None:
        raise NotImplementedError
