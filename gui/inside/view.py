"""What the views have in common: they follow the reading, but only while they can be seen."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.state.background import Background
from gui.state.messages import Messages
from gui.state.state import State
from network.core.mlp import Network
from network.explain.examples import Examples

FRAME_MS = 12


class View(QWidget):
    outputs_foreseen = Signal(object)  # for the bars to show in place of the model's own, or None

    def __init__(self, state: State) -> None:
        super().__init__()
        self.live = state.live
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


class ExampleFinder(QObject):
    """Searches the training digits in the background, once for each model that stays a while."""

    found = Signal()

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._net: Network | None = None
        self._examples: Examples | None = None
        self._background = Background(messages)

    def examples_for(self, net: Network) -> Examples | None:
        """None for now, if they have yet to be found."""
        if net is not self._net:
            self._net, self._examples = net, None
            self._background.start_once_settled(lambda: Examples(net), self._keep)
        return self._examples

    def _keep(self, examples: Examples) -> None:
        self._examples = examples
        self.found.emit()
