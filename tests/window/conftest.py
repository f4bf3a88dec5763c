from unittest.mock import Mock

import pytest
from PIL import ImageFont
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from gui.window import MainWindow

PATIENCE = 60_000  # ms: these tests wait for results, and never time them


@pytest.fixture(scope="session", autouse=True)
def font(qapp):
    """On Windows the offscreen plugin finds no fonts, and measures text as wide boxes. Pillow brings one."""
    if not QFontDatabase.families():
        added = QFontDatabase.addApplicationFontFromData(ImageFont.load_default(9).font_bytes)
        qapp.setFont(QFont(QFontDatabase.applicationFontFamilies(added)[0], 9))


@pytest.fixture(autouse=True)
def trash(tmp_path, monkeypatch):
    """Stands in for the system's, which tests must not fill."""
    folder = tmp_path / "trash"
    folder.mkdir()
    monkeypatch.setattr("gui.trash.QFile", lambda path: Mock(moveToTrash=lambda: path.rename(folder / path.name)))
    return folder


@pytest.fixture
def open_window(qtbot, qapp):
    qapp.setStyle("Fusion")
    windows = []

    def make():
        windows.append(MainWindow())
        qtbot.addWidget(windows[-1])
        windows[-1].resize(1024, 610)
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
def answer(window):
    return window.findChild(QLabel, "answer").text


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def draw(qtbot, window):
    def with_the_mouse(strokes, canvas=window.canvas, lift=True):
        for stroke in strokes:
            points = [QPoint(round(x), round(y)) for x, y in stroke]
            qtbot.mousePress(canvas, Qt.LeftButton, pos=points[0])
            for point in points[1:]:
                qtbot.mouseMove(canvas, point)
            if lift:
                qtbot.mouseRelease(canvas, Qt.LeftButton, pos=points[-1])

    return with_the_mouse


@pytest.fixture
def click(qtbot):
    return lambda widget: qtbot.mouseClick(widget, Qt.LeftButton)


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
