"""What the views have in common: they follow the reading, but only while they can be seen."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gui.background import Background
from gui.reader import Reader
from gui.widgets import label
from network.explain.examples import Examples
from network.mlp import Network

FRAME_MS = 12


def text_block(lines: int, text: str = "") -> QLabel:
    """Room for so many lines, so that the pictures beside it hold still as its text changes."""
    made = label(text, wrap=True)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setFixedHeight(lines * made.fontMetrics().lineSpacing() + 2)
    return made


class View(QWidget):
    def __init__(self, reader: Reader, delay: int = FRAME_MS) -> None:
        super().__init__()
        self.reader = reader
        # The pen can report a thousand times a second; the view keeps to the screen's pace.
        self._timer = QTimer(self, singleShot=True, interval=delay)
        self._timer.timeout.connect(self.catch_up)
        reader.changed.connect(self.outdate)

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
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._net: Network | None = None
        self._examples: Examples | None = None
        self._background = Background(self)
        self._background.failed.connect(self.failed)

    def examples_for(self, net: Network) -> Examples | None:
        """None for now, if they have yet to be found."""
        if net is not self._net:
            self._net, self._examples = net, None
            self._background.start_once_settled(lambda pulse: Examples(net, pulse), self._keep)
        return self._examples

    def _keep(self, examples: Examples) -> None:
        self._examples = examples
        self.found.emit()
