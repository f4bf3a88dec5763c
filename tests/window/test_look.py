import pytest
from handwriting import ROOT, written
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QSlider,
    QWidget,
)

from gui.widgets.bars import Bars
from gui.widgets.theme import DARK, LIGHT
from gui.window import SCREENS
from network import Network
from network.models import library
from network.models.model import Card, Model

INPUTS = (QComboBox, QLineEdit, QAbstractSpinBox, QSlider, QAbstractItemView)


def contrast(*colours):
    def luminance(colour):
        linear = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour.getRgbF())
        return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=False))

    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(theme):
    grounds = (theme.paper, theme.ground, theme.tint, theme.track)
    pairs = [
        (text, ground) for text in (theme.ink, theme.muted, theme.positive, theme.doubt_text) for ground in grounds
    ]
    pairs += [(theme.on_positive, theme.positive), (theme.doubt_text, theme.doubt_tint)]
    pairs += [(each, theme.paper) for each in theme.series]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def controls_in(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.window() is window
        and isinstance(widget, (*INPUTS, QAbstractButton))
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), INPUTS)
    ]


@pytest.mark.parametrize("place", [*SCREENS, "train"])
def test_each_screen_fits_a_small_window_and_every_control_has_a_name_and_is_reached_by_tab(
    window, place, draw, qtbot, press, ui, do
):
    draw(written("12+7=", at=(30, 50)))
    do(place)
    shown = ui(QDialog) if place == "train" else window
    shown.resize(1024, 640)
    qtbot.waitUntil(shown.isActiveWindow)
    qtbot.wait(50)
    assert shown.size().toTuple() == (1024, 640)
    for area in filter(QWidget.isVisible, shown.findChildren(QScrollArea)):
        assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)
    controls = controls_in(shown)
    rects = [QRect(each.mapTo(shown, QPoint()), each.size()) for each in controls]
    assert not any(one.intersects(other) for index, one in enumerate(rects) for other in rects[:index])
    assert [each for each in controls if not (each.accessibleName() or each.property("text"))] == []
    reached = set()
    for _ in range(len(controls) + 12):
        press("Tab")
        reached.add(QApplication.focusWidget())
    in_a_group = [each for each in controls if isinstance(each, QAbstractButton) and each.group()]  # arrows reach those
    assert {each for each in controls if each.isEnabled()} - reached - set(in_a_group) == set()


def test_theme_zoom_size_and_model_are_remembered(window, open_window, press, pick, ui, state):
    def paper(within):
        return ui("canvas", within).grab().toImage().pixelColor(30, 30).lightness()

    state.answering.choose(library.add(Model(Network([784, 10]), Card(name="<b>Mine</b>"))).path)
    light, usual = paper(window), ui("Model").width()
    press("Ctrl+D", "Ctrl+=")
    assert paper(window) < 60 < 240 < light
    assert ui("Model").width() > usual
    pick("Model", "Shipped")
    assert len(ui(Bars).outputs) == 11
    pick("Model", "<b>Mine</b>")
    window.close()
    again = open_window()
    assert (ui("Model", again).currentText(), len(ui(Bars, again).outputs)) == ("<b>Mine</b>", 10)
    assert (paper(again) < 60, ui("Model", again).width() > usual) == (True, True)


def test_a_screen_reader_gets_the_answer_as_a_value_and_hears_it_once(draw, monkeypatch, ui):
    heard = []
    monkeypatch.setattr(ui("answer"), "announce", heard.append)
    draw(written("7", at=(60, 60)))
    told = QAccessible.queryAccessibleInterface(ui("answer"))
    assert (told.text(QAccessible.Text.Name), told.text(QAccessible.Text.Value)) == ("Answer", "7")
    assert [each.split() for each in heard] == [["7.", "99%", "sure"]]


def test_help_has_the_manual_and_lists_every_key(window, ui, do):
    do("keys")
    listed = ui("Manual").toPlainText()
    keys = {each.shortcut().toString() for each in window.findChildren(QAction)}
    keys -= {"", ui("redo").shortcut().toString()}  # which differs from system to system
    assert [key for key in keys if key not in listed] == []
    ui("Manual").anchorClicked.emit("training.md#presets")
    assert ui("Manual").toPlainText().startswith((ROOT / "docs/training.md").read_text("utf-8")[2:10])
    assert ui("Pages").currentItem().data(Qt.DisplayRole) == "Training"
