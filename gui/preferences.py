"""What the window remembers from one start to the next."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize
from PySide6.QtWidgets import QWidget

from gui.state.state import State
from gui.widgets.theme import SCHEMES, ZOOMS, look
from network.home import home
from network.models.library import BUNDLED

FIRST_SIZE = QSize(1280, 740)
FRAME = QSize(4, 30)  # that the system puts round a window


class Preferences:
    def __init__(self) -> None:
        self._stored = QSettings(str(home() / "window.ini"), QSettings.Format.IniFormat)

    def restore_look(self) -> None:
        scheme, zooms = str(self._stored.value("scheme")), {str(each): each for each in ZOOMS}
        look.choose(scheme if scheme in SCHEMES else "system", zooms.get(str(self._stored.value("zoom")), 1.0))

    def restore(self, window: QWidget, state: State, model: Path | None) -> None:
        geometry, last = self._stored.value("geometry"), self._stored.value("model")
        if not isinstance(geometry, QByteArray) or not window.restoreGeometry(geometry):
            window.resize((window.screen().availableSize() - FRAME).boundedTo(FIRST_SIZE))
        last = BUNDLED.get(str(last), Path(str(last)))
        if model or (last != state.answering.path and os.path.isfile(last)):
            state.answering.choose(model or last)
        if not model and self._stored.value("handwriting") == "yes":
            state.handwriting.use(True)

    def store(self, window: QWidget, state: State) -> None:
        bundled = {path: name for name, path in BUNDLED.items()}  # whose paths change with each installation
        self._stored.setValue("geometry", window.saveGeometry())
        self._stored.setValue("model", bundled.get(state.answering.path, str(state.answering.path)))
        self._stored.setValue("handwriting", "yes" if state.handwriting.is_used else "no")
        self._stored.setValue("scheme", look.scheme)
        self._stored.setValue("zoom", str(look.zoom))
        self._stored.sync()
