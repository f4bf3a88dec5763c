import pytest
from handwriting import tiny, written
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider

from gui.widgets.builders import column, container, label
from gui.widgets.notice import Notice
from gui.window import SCREENS
from network.models import library

LONG = "A file with a long name.csv: line 3 has 12 values, and a row of pixels has 784 or 785. It is left out."


@pytest.mark.parametrize("place", [*SCREENS, "Neurons", "One step", "Map"])
def test_a_notice_covers_no_control(window, place, draw, do, click, ui, state, qtbot):
    library.add(tiny())
    draw(written("7", at=(60, 60)))
    do(place if place in SCREENS else "inside")
    if place not in SCREENS:
        click(place)
    state.messages.tell(LONG)

    def is_clear():
        notice = QRect(ui(Notice).mapTo(window, QPoint()), ui(Notice).size())
        controls = [each for kind in (QAbstractButton, QComboBox, QSlider) for each in window.findChildren(kind)]
        others = [each for each in controls if each.isVisible() and not ui(Notice).isAncestorOf(each)]
        assert window.rect().contains(notice)
        assert not any(notice.intersects(QRect(each.mapTo(window, QPoint()), each.size())) for each in others)

    qtbot.wait(150)
    qtbot.waitUntil(is_clear)


def test_a_notice_keeps_clear_of_a_warning_at_the_cost_of_other_words(qtbot):
    warning = label("Exploding gradients", "doubt")
    words = [label("word") for _ in range(8)]
    parent = container(column(warning, *words, stretch=(1, 0)))
    qtbot.addWidget(parent)
    parent.resize(500, 500)
    parent.show()
    notice = Notice(parent)
    notice.tell(LONG)
    assert not notice.geometry().intersects(warning.geometry())


def test_a_problem_stays_until_the_user_goes_on(window, ui, state, qtbot, monkeypatch):
    monkeypatch.setattr("gui.widgets.notice.PASSING_MS", 0)
    monkeypatch.setattr("gui.widgets.notice.MS_A_LETTER", 0)
    state.messages.tell(LONG)
    qtbot.wait(50)
    assert ui("message").isVisible()
    QTest.keyClick(window.windowHandle(), Qt.Key_Left)
    assert not ui("message").isVisible()


def test_a_problem_is_not_swept_away_before_it_can_be_read(window, ui, state):
    state.messages.tell(LONG)
    QTest.keyClick(window.windowHandle(), Qt.Key_Left)
    assert ui("message").isVisible()
