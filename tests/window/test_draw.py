from pathlib import Path

import pytest
from handwriting import pictured, written
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QWidget,
)

from gui.draw.screen import DrawScreen
from gui.studio import Studio
from gui.widgets.bars import Bars
from gui.window import MainWindow
from network import Network
from network.models import library
from network.models.model import Card, Model
from network.reading.edits import relabel


def test_the_answer_follows_the_pen_and_an_empty_canvas_has_none(draw, answer, qtbot, ui, do):
    assert (answer(), ui(Bars).outputs.any()) == ("", False)
    draw(written("7", scale=2, at=(100, 100)), lift=False)
    assert (answer(), ui(Bars).outputs.argmax(), ui("The 28 by 28 picture that the network sees").values.max()) == (
        "7",
        7,
        1,
    )
    qtbot.mouseRelease(ui("canvas"), Qt.LeftButton, pos=QPoint(148, 300))
    do("clear")
    assert (answer(), ui(Bars).outputs.any()) == ("", False)


@pytest.mark.parametrize(("scale", "at"), [(0.35, (8, 8)), (4, (300, 30))])
def test_size_and_place_do_not_matter(draw, answer, scale, at):
    draw(written("3", scale=scale, at=at))
    assert answer() == "3"


def test_partial_repaints_leave_the_screen_as_a_full_one_would(window, qtbot, ui):
    for stroke in written("407", scale=1.5, at=(50, 80)):
        qtbot.mouseRelease(ui("canvas"), Qt.LeftButton)
        qtbot.mousePress(ui("canvas"), Qt.LeftButton, pos=QPoint(*map(round, stroke[0])))
        for point in stroke:
            qtbot.mouseMove(ui("canvas"), QPoint(*map(round, point)))
            QApplication.processEvents()
    on_screen = (
        window.screen()
        .grabWindow(window.winId())
        .toImage()
        .copy(ui("canvas").geometry().translated(ui(DrawScreen).mapTo(window, QPoint())))
    )
    assert on_screen.convertToFormat(QImage.Format_RGB32) == ui("canvas").grab().toImage().convertToFormat(
        QImage.Format_RGB32
    )


def test_a_finger_draws_too(window, answer, ui):
    finger, handle = QTest.createTouchDevice(), window.windowHandle()
    first, *rest = (ui("canvas").mapTo(window, QPoint(*point)) for point in [(100, 60), (220, 60), (150, 260)])
    QTest.touchEvent(handle, finger).press(0, first, handle).commit()
    for point in rest:
        QTest.touchEvent(handle, finger).move(0, point, handle).commit()
    QTest.touchEvent(handle, finger).release(0, rest[-1], handle).commit()
    assert answer() == "7"


def test_a_click_leaves_a_dot_and_reads_as_no_ink(draw, answer, ui):
    draw([[(200, 200), (201, 201)]])
    picture = ui("canvas").grab().toImage()
    assert picture.pixelColor(QPoint(200, 200) * picture.devicePixelRatio()).lightness() < 100
    assert answer() == ""


def test_undo_redo_and_clear_on_their_keys(draw, answer, qtbot, ui):
    draw(written("17", at=(50, 50)))
    qtbot.keyClick(ui("canvas"), Qt.Key_Z, Qt.ControlModifier)
    assert answer() == "1"
    QTest.keySequence(ui("canvas"), ui("redo").shortcut())
    assert answer() == "17"
    qtbot.keyClick(ui("canvas"), Qt.Key_Delete)
    assert answer() == ""
    qtbot.keyClick(ui("canvas"), Qt.Key_Z, Qt.ControlModifier)
    assert answer() == "17"


def test_the_eraser_cuts_a_stroke_in_one_step_of_undo(draw, qtbot, ui, do, state):
    draw([[(100, 100), (300, 100)]])
    qtbot.keyClick(ui("canvas"), Qt.Key_E)
    draw([[(200, 60), (200, 95), (200, 140)]])
    assert [stroke.box.width for stroke in state.document.strokes] == pytest.approx([85, 85], abs=2)
    do("undo")
    assert len(state.document.strokes) == 1


def test_a_number_is_selected_by_digit_and_copied_whole(draw, answer, qtbot, ui):
    draw(written("407", at=(50, 50)))
    draw([[(175, 100)]])
    assert (answer(), ui(Bars).outputs.argmax()) == ("407", 0)
    qtbot.keyClick(ui("canvas"), Qt.Key_Left)
    assert ui(Bars).outputs.argmax() == 4
    qtbot.keyClick(ui("canvas"), Qt.Key_C, Qt.ControlModifier)
    assert QApplication.clipboard().text() == "407"


def test_an_example_is_an_mnist_digit_and_drawing_replaces_it(draw, answer, until, digits, ui, do, state):
    do("example")
    until(answer)
    assert (ui("The 28 by 28 picture that the network sees").values * 255).round().tolist() == digits.pixels[
        state.document.page.row
    ].tolist()
    draw(written("2", at=(60, 60)))
    assert (answer(), round(state.document.strokes[0].box.top)) == ("2", 60)


def test_a_saved_drawing_reads_the_same(draw, answer, until, state):
    draw(written("4059 12", at=(30, 30)))
    state.files.save(Path("drawing.png"))
    state.files.open("drawing.png")
    until(lambda: not state.document.page.is_own and answer())
    assert answer() == "4059 12"


def test_a_pasted_picture_and_a_dragged_part_of_it(draw, answer, until, ui, do):
    pictured("738", gap=60).save("p.png")
    QApplication.clipboard().setImage(QImage("p.png"))
    do("paste")
    until(lambda: answer() == "738")
    middle, height = ui("canvas").width() / 2, ui("canvas").height()
    draw([[(middle - 90, 5), (middle + 90, height - 5)]])
    until(lambda: answer() == "3")
    QApplication.clipboard().clear()


def test_a_dropped_table_is_stepped_through(window, answer, until, small_csv, ui):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(small_csv)])
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    until(answer)
    ui("Row of the table").stepUp()
    assert (answer(), ui("caption").text()) == ("0", "small.csv · labelled 0")


def test_a_bad_file_is_explained_and_the_drawing_stays(draw, answer, until, ui, state):
    draw(written("6", at=(60, 60)))
    Path("bad.png").write_text("no picture")
    state.files.open("bad.png")
    until(ui("message").isVisible)
    assert ui("message").text().startswith("bad.png: this is not a picture")
    assert answer() == "6"


def test_size_and_model_are_remembered_and_shipped_is_one_click_away(window, open_window, ui, do, state):
    entry = library.add(Model(Network([784, 10]), Card(name="<b>Mine</b>")))
    state.answering.choose(entry.path)
    window.resize(780, 520)
    window.close()
    again = MainWindow()
    assert (again.height(), len(ui(Bars, again).outputs)) == (520, 10)
    assert (ui("speaker", again).text(), ui("speaker", again).textFormat()) == ("Model: <b>Mine</b>", Qt.PlainText)
    do("shipped", again)
    assert ui("speaker", again).text() == "Model: Shipped"
    again.close()


def test_the_canvas_follows_a_change_of_theme(window, ui):
    def paper():
        return ui("canvas").grab().toImage().pixelColor(20, 20).lightness()

    window.setPalette(QPalette(QColor("#eeeeee")))
    light = paper()
    window.setPalette(QPalette(QColor("#222222")))
    assert paper() < 60 < 240 < light


def test_everything_fits_a_small_screen_and_has_a_name(window, ui, do, click):
    do("inside")
    do("train")
    click("Settings")
    QApplication.processEvents()
    for each in (window, ui(Studio)):
        assert each.minimumSizeHint().width() <= 1024
        assert each.minimumSizeHint().height() <= 610
    inputs = (QComboBox, QLineEdit, QAbstractSpinBox, QSlider, QAbstractItemView)
    for widget in window.findChildren(QWidget):
        is_part = (
            isinstance(widget, QHeaderView)
            or isinstance(widget.parent(), inputs)
            or widget.window().windowType() == Qt.Popup
        )
        if isinstance(widget, inputs) and not is_part:
            assert widget.accessibleName(), widget
        if isinstance(widget, QAbstractButton) and widget.isVisible():
            assert widget.text() or widget.accessibleName(), widget


def test_a_sum_shows_its_result_or_what_is_in_the_way(draw, answer, ui, do):
    draw(written("12+7=", at=(30, 50)))
    assert (answer(), ui("result").text()) == ("12+7=", "19")
    do("clear")
    draw(written("8÷0=", at=(30, 50)))
    assert (ui("result").isVisible(), ui("verdict").text()) == (False, "no result: it divides by zero")


def test_an_edit_is_part_of_the_page_and_can_be_undone(draw, answer, state, do):
    draw(written("7", at=(30, 50)))
    state.document.edit(relabel(state.live.found, "9"))
    draw(written("3", at=(130, 50)))
    assert answer() == "93"
    for text in ("9", "7"):
        do("undo")
        assert answer() == text


def test_a_small_division_keeps_its_dots_and_a_long_result_fits(draw, answer, ui, do):
    draw(written("8÷4=", scale=0.35, at=(30, 50)))
    assert answer() == "8÷4="
    do("clear")
    draw(written("98765×45678=", scale=0.5, at=(10, 50)))
    do("inside")
    QApplication.processEvents()
    for label in (ui("answer"), ui("result")):
        assert label.fontMetrics().horizontalAdvance(label.text()) <= label.width() or label.toolTip()
    assert (ui("result").text(), ui(Bars).outputs.argmax()) == ("4511387670", 8)
