from pathlib import Path

import pytest
from handwriting import written
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, QRectF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.widgets.bars import Bars

FRAME = "The 28 by 28 picture that the network sees"


def test_the_answer_follows_the_pen_and_an_empty_canvas_has_none(draw, answer, qtbot, ui, do):
    assert (answer(), ui(Bars).outputs.any()) == ("", False)
    draw(written("7", scale=2, at=(100, 100)), lift=False)
    assert (answer(), ui(Bars).outputs.argmax(), ui(FRAME).frames[0].max()) == (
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
        .copy(QRect(ui("canvas").mapTo(window, QPoint()), ui("canvas").size()))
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


def test_an_example_is_an_mnist_digit_that_can_be_erased_and_drawn_on(draw, answer, until, digits, ui, do, state):
    do("example")
    until(answer)
    assert (ui(FRAME).frames[0] * 255).round().tolist() == digits.pixels[state.document.page.row].tolist()
    state.document.go_to_row(2)
    assert answer() == "1"

    def over(*pixels):
        draw([[ui("canvas").viewport.view.map(QPointF(*pixel)).toTuple() for pixel in pixels]])

    over((6, 5), (17, 5))
    assert answer() == "7"
    do("eraser")
    over(*[(x, y) for y in range(28) for x in (0, 28)])
    assert (answer(), ui(FRAME).frames[0].any()) == ("", False)
    for text in ("7", "1"):
        do("undo")
        assert answer() == text


def test_a_saved_drawing_reads_the_same(draw, answer, until, state):
    draw(written("4059 12", at=(30, 30)))
    state.files.save(Path("drawing.png"))
    state.files.open("drawing.png")
    until(lambda: not state.document.page.is_own and answer())
    assert answer() == "4059 12"


def test_a_dropped_table_is_stepped_through(window, answer, until, small_csv, ui):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(small_csv)])
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    until(answer)
    ui("Row of the table").stepUp()
    assert (answer(), ui("caption").text()) == ("0", "small.csv, labelled 0. Draw on it, or erase.")


def test_a_bad_file_is_explained_and_the_drawing_stays(draw, answer, until, ui, state):
    draw(written("6", at=(60, 60)))
    Path("bad.png").write_text("no picture")
    state.files.open("bad.png")
    until(ui("message").isVisible)
    assert ui("message").text().startswith("bad.png: this is not a picture")
    assert answer() == "6"


def test_a_sum_shows_its_result_or_what_is_in_the_way(draw, answer, ui, do):
    draw(written("2+3= 12+7=", at=(30, 50)))
    assert (answer(), ui("answer").lines) == ("2+3= 12+7=", [("2+3=", "5"), ("12+7=", "19")])
    do("copy")
    assert QApplication.clipboard().text() == "2+3=5\n12+7=19"
    do("clear")
    draw(written("8÷0=", at=(30, 50)))
    assert ui("answer").lines == [("8÷0=", "")]
    assert ui("verdict").text().endswith("No result: it divides by zero.")


def test_a_small_division_keeps_its_dots(draw, answer):
    draw(written("8÷4=", scale=0.35, at=(30, 50)))
    assert answer() == "8÷4="


def test_a_click_on_a_tag_offers_fixes_that_can_be_undone(draw, answer, click, ui, do):
    draw(written("7+3", at=(30, 50)))
    assert not ui("Fix this mark").isVisible()
    draw([[ui("canvas").marks.selected_tag(QRectF(ui("canvas").rect())).center().toTuple()]])
    assert (answer(), ui("Fix this mark").isVisible()) == ("7+3", True)
    click("other")
    click("It is 9")
    assert (answer(), ui("Fix this mark").isVisible()) == ("7+9", False)
    draw(written("2", at=(290, 50)))
    assert answer() == "7+92"
    for text in ("7+9", "7+3"):
        do("undo")
        assert answer() == text


def test_marks_are_typed_over_joined_and_split(draw, answer, click, press, state):
    draw(written("13", at=(30, 50)))
    press("Left", "Left", "4")
    assert answer() == "43"
    press("Left")
    click("join")
    assert len(state.live.reading.found) == 1
    click("split")
    assert answer() == "13"


def test_backspace_takes_the_chosen_or_the_last_mark_with_its_ink(draw, answer, press, state):
    draw(written("4527", at=(30, 50)))
    press("Backspace")
    assert answer() == "452"
    state.live.choose(0)
    press("Del")
    assert (answer(), len(state.document.strokes)) == ("52", 3)
    press("Ctrl+Z", "Ctrl+Z")
    assert answer() == "4527"


def test_a_chosen_sign_has_no_bars(draw, ui, state):
    draw(written("7+", at=(30, 50)))
    assert ui("sees").text() == "It sees a 7"
    state.live.choose(1)
    assert (ui("sees").text(), ui(Bars).outputs.any()) == ("The sign +", False)


def test_the_keyboard_draws(answer, press):
    press(*["Ctrl+Up"] * 5, *["Shift+Right"] * 6, *["Shift+Down", "Shift+Down", "Shift+Left"] * 4)
    assert answer() == "7"
