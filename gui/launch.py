"""Starts the application. Qt is imported only once it is known to be able to start."""

import gc
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gui.display import display_problem
from network.errors import InklingError
from network.models.library import load_reading_model, locate

if TYPE_CHECKING:
    from PySide6.QtCore import QCoreApplication


def prepare_application() -> "QCoreApplication":
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication
    from threadpoolctl import threadpool_limits

    from gui.widgets.icons import app_icon

    threadpool_limits(1)  # for one drawing, waking more threads takes longer than the work
    sys.setswitchinterval(0.001)  # so that a worker lets the window have its turn sooner
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Inkling")
    QApplication.setWindowIcon(app_icon())
    # By default, macOS lets Tab stop only at text boxes and lists.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return app


def tell_in_a_box(problem: str) -> None:
    """For what keeps the window from opening, when there is no console to print it on."""
    if not display_problem():
        from gui.widgets.dialogs import warn

        prepare_application()
        warn(problem)


def open_window(model: str | None, files: Sequence[str] = ()) -> int:
    if model:
        load_reading_model(model)
    if problem := display_problem():
        raise InklingError(problem)
    app = prepare_application()

    from PySide6.QtCore import QTimer

    from gui.window import MainWindow

    window = MainWindow(locate(model).absolute() if model else None)
    if files:
        window.state.files.open(*files)
    app.aboutToQuit.connect(window.shut_down)
    # Python handles Ctrl+C only while Python code runs, so a timer runs a little now and then.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, lambda: app.exit(130)))
    heartbeat = QTimer(interval=100)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    window.show()
    gc.freeze()  # all this lives to the end, and searching it for garbage would hold up the pen for 50 ms
    return app.exec()
