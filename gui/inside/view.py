"""Provides the base class of Inside's views, which follow the reading only while they can be seen."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.state.state import State

REFRESH_MS = 12


class InsideView(QWidget):
    outputs_previewed = Signal(object)  # outputs for the bars to show in place of the model's own, or None

    def __init__(self, state: State) -> None:
        super().__init__()
        self.live = state.live
        self.answering = state.answering
        self.document = state.document
        # The pen can report a thousand times a second; the view keeps to the screen's pace.
        self._timer = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._timer.timeout.connect(self.catch_up)
        state.live.changed.connect(self.refresh_soon)

    def refresh_soon(self) -> None:
        """Ask for a refresh soon. Many requests in a row lead to only one."""
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def catch_up(self) -> None:
        """Refresh now."""
        self._timer.stop()
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def refresh(self) -> None:
        raise NotImplementedError
