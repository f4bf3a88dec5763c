import gc
import sys

import numpy as np
import pytest
from handwriting import pictured, tiny
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QImage, QInputDevice, QMouseEvent, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from gui.launch import prepare_application
from network.ink.drawing import Stroke
from network.models import library


def send_mouse(canvas, kind, point, button=Qt.NoButton, held=Qt.NoButton):
    place = QPointF(*point)
    QApplication.sendEvent(canvas, QMouseEvent(kind, place, canvas.mapToGlobal(place), button, held, Qt.NoModifier))


def with_a_pen(canvas, end, points):
    """As Qt delivers it: each tablet event that is ignored is followed by one of the mouse."""
    pen = QPointingDevice("pen", 1, QInputDevice.DeviceType.Stylus, end, QInputDevice.Capability.Position, 1, 3)
    steps = [
        (QEvent.TabletPress, QEvent.MouseButtonPress, points[0], Qt.LeftButton, Qt.LeftButton),
        *((QEvent.TabletMove, QEvent.MouseMove, point, Qt.NoButton, Qt.LeftButton) for point in points[1:]),
        (QEvent.TabletRelease, QEvent.MouseButtonRelease, points[-1], Qt.LeftButton, Qt.NoButton),
    ]
    for kind, mouse_kind, point, button, held in steps:
        place = QPointF(*point)
        event = QTabletEvent(kind, pen, place, canvas.mapToGlobal(place), 1, 0, 0, 0, 0, 0, Qt.NoModifier, button, held)
        QApplication.sendEvent(canvas, event)
        assert not event.isAccepted()
        send_mouse(canvas, mouse_kind, point, button, held)


def test_a_pen_s_eraser_end_erases_and_its_tip_then_writes_again(ui, state, draw):
    ends = QPointingDevice.PointerType
    with_a_pen(ui("canvas"), ends.Pen, [(100, 100), (300, 100)])
    with_a_pen(ui("canvas"), ends.Eraser, [(200, 60), (200, 140)])
    with_a_pen(ui("canvas"), ends.Pen, [(100, 200), (150, 200)])
    with_a_pen(ui("canvas"), ends.Eraser, [(400, 300)])
    draw([[(100, 300), (130, 300)]])
    assert [stroke.box.width for stroke in state.document.strokes] == pytest.approx([85, 85, 50, 30], abs=2)


@pytest.mark.parametrize("hovers", [True, False])
def test_a_stroke_whose_release_is_lost_ends_where_it_was(ui, state, hovers):
    for x in (100, 200):
        send_mouse(ui("canvas"), QEvent.MouseButtonPress, (x, 100), Qt.LeftButton, Qt.LeftButton)
        send_mouse(ui("canvas"), QEvent.MouseMove, (x, 200), held=Qt.LeftButton)
        if hovers:
            send_mouse(ui("canvas"), QEvent.MouseMove, (x + 50, 300))
            assert not state.document.is_in_a_gesture
    assert [stroke.box for stroke in state.document.strokes] == [(100, 100, 100, 200), (200, 100, 200, 200)]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no touch screens")
def test_two_fingers_zoom_a_picture_about_their_middle(window, ui, state, until, answer):
    pictured("738").save("p.png")
    state.files.open("p.png")
    until(answer)
    canvas, screen, handle = ui("canvas"), QTest.createTouchDevice(), window.windowHandle()
    middle = canvas.rect().center()
    scale, spot = canvas.viewport.scale, canvas.viewport.on_page(QPointF(middle))

    def fingers(how, apart):
        touch = QTest.touchEvent(handle, screen, False)
        for finger, side in enumerate((-1, 1)):
            getattr(touch, how)(finger, canvas.mapTo(window, middle + QPoint(side * apart, 0)), handle)
        touch.commit()

    fingers("press", 50)
    for apart in range(50, 101, 5):
        fingers("move", apart)
    fingers("release", 100)
    assert canvas.viewport.scale == pytest.approx(2 * scale, rel=0.1)
    assert canvas.viewport.on_page(QPointF(middle)) == pytest.approx(spot, abs=5)
    assert not state.live.is_chosen


@pytest.mark.parametrize("tool", ["pen", "eraser"])
def test_the_earlier_versions_of_a_long_stroke_are_not_kept(ui, state, do, monkeypatch, tool):
    monkeypatch.setattr("network.reading.reader.OUTDATED_POINTS", 1_000)
    document, angles = state.document, np.linspace(0, 6, 200)
    ring = np.column_stack([200 + 100 * np.cos(angles), 200 + 100 * np.sin(angles)]).tolist()

    def points_in_memory():
        gc.collect()
        return sum(len(each.points) for each in gc.get_objects() if type(each) is Stroke)

    before = points_in_memory()
    for point in ring:
        document.draw_to(point)
        if tool == "pen":
            ui("canvas").repaint()
    document.lift_pen()
    for point in ring[:150] if tool == "eraser" else ():
        document.erase(point, point, 5)
        ui("canvas").repaint()
    assert points_in_memory() - before < 10 * len(ring)


def test_tab_reaches_buttons_where_the_system_would_skip_them(ui, press, monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)

    def stops():
        ui("canvas").setFocus()
        return [press("Tab") or QApplication.focusWidget() for _ in range(10)]

    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusTextControls)
    skipping = stops()
    prepare_application()
    assert not any(isinstance(each, QAbstractButton) for each in skipping)
    assert any(isinstance(each, QAbstractButton) for each in stops())


def test_an_unreadable_file_from_finder_is_explained_and_its_icon_is_not_read(state, until, ui, tmp_path):
    (tmp_path / "marks.pdf").write_bytes(b"%PDF-1.7")
    pictured("73").save("icon.png")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "marks.pdf")])
    data.setImageData(QImage("icon.png"))
    state.files.take(data)
    until(lambda: not state.files.is_busy)
    assert "this is a PDF" in ui("message").text()
    assert state.document.is_empty


@pytest.mark.parametrize(("system", "advice"), [("darwin", "⌘-click"), ("win32", "Ctrl-click")])
def test_the_key_that_selects_several_has_its_system_s_name(window, monkeypatch, until, system, advice):
    monkeypatch.setattr("gui.widgets.keys.sys", type("sys", (), {"platform": system}))
    library.add(tiny())
    window.go_to("models")
    until(lambda: any(advice in each.text() for each in window.findChildren(QLabel)))
