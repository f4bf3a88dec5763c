from unittest.mock import Mock

import pytest
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QWidget

from gui.widgets.bars import Bars
from gui.window import MainWindow

PATIENCE = 60_000  # ms: these tests wait for results, and never time them


@pytest.fixture(autouse=True)
def trash(tmp_path, monkeypatch):
    """Stands in for the system's, which tests must not fill."""
    folder = tmp_path / "trash"
    folder.mkdir()
    monkeypatch.setattr(
        "gui.widgets.dialogs.QFile", lambda path: Mock(moveToTrash=lambda: path.rename(folder / path.name))
    )
    return folder


@pytest.fixture
def open_window(qtbot, qapp):
    windows = []

    def make(before_showing=lambda window: None):
        windows.append(MainWindow())
        before_showing(windows[-1])
        qtbot.addWidget(windows[-1], before_close_func=MainWindow.shut_down)  # which asks nothing
        windows[-1].resize(1024, 640)
        with qtbot.waitActive(windows[-1]):
            windows[-1].show()
        return windows[-1]

    yield make
    for window in windows:
        window.deleteLater()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def ui(window):
    """Finds a widget or action by its object name, accessible name, text or class. A visible one wins."""

    def find(name, within=window):
        def is_meant(each):
            if not isinstance(name, str):
                return isinstance(each, name)
            text = each.text().replace("&", "") if isinstance(each, QAbstractButton) else None
            return name in (each.objectName(), each.property("accessibleName"), text)

        found = filter(is_meant, within.findChildren(QObject))
        return max(found, key=lambda each: isinstance(each, QWidget) and each.isVisible())

    return find


@pytest.fixture
def do(window):
    return lambda name, within=window: within.findChild(QAction, name).trigger()


@pytest.fixture
def answer(ui):
    return ui("answer").text


@pytest.fixture
def model_name(ui):
    return lambda: ui("Model").currentText()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def draw(qtbot, ui):
    def with_the_mouse(strokes, canvas=None, lift=True):
        canvas = canvas or ui("canvas")
        for stroke in strokes:
            points = [QPoint(round(x), round(y)) for x, y in stroke]
            qtbot.mousePress(canvas, Qt.LeftButton, pos=points[0])
            for point in points[1:]:
                qtbot.mouseMove(canvas, point)
            if lift:
                qtbot.mouseRelease(canvas, Qt.LeftButton, pos=points[-1])

    return with_the_mouse


@pytest.fixture
def click(qtbot, ui):
    return lambda name, **where: qtbot.mouseClick(ui(name, **where), Qt.LeftButton)


@pytest.fixture
def reply(monkeypatch):
    """Sets how the next confirmations are answered."""

    def with_role(yes):
        role = QMessageBox.DestructiveRole if yes else QMessageBox.RejectRole

        def press(box):
            next(each for each in box.buttons() if box.buttonRole(each) == role).click()
            QApplication.processEvents()

        monkeypatch.setattr(QMessageBox, "exec", press)

    return with_role


@pytest.fixture
def state(window):
    return window.state


@pytest.fixture
def click_bar(qtbot, ui):
    def with_the_mouse(output):
        qtbot.mouseClick(ui(Bars), Qt.LeftButton, pos=ui(Bars).places()[output].center().toPoint())

    return with_the_mouse


@pytest.fixture
def pick(ui):
    def from_the_list(name, text):
        box = ui(name)
        assert box.findText(text) >= 0, [box.itemText(index) for index in range(box.count())]
        box.setCurrentIndex(box.findText(text))
        box.activated.emit(box.currentIndex())

    return from_the_list


@pytest.fixture
def press(qtbot):
    """Keys such as "Ctrl+Z", each to whatever has the focus by then."""

    def one_by_one(*keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))

    return one_by_one
