from pathlib import Path

import pytest
from handwriting import pictured, tabled
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication


def on_screen(canvas, *points):
    return [canvas.viewport.view.map(QPointF(*point)).toTuple() for point in points]


def test_a_pasted_picture_and_a_dragged_part_of_it(draw, answer, until, press, ui, do):
    pictured("738", gap=60).save("p.png")
    QApplication.clipboard().setImage(QImage("p.png"))
    do("paste")
    until(lambda: answer() == "738")
    press("C")
    draw([on_screen(ui("canvas"), (140, 10), (260, 190))])
    until(lambda: answer() == "3")
    QApplication.clipboard().clear()


def test_a_picture_is_zoomed_moved_and_turned(draw, answer, until, press, ui, state):
    pictured("6").save("p.png")
    state.files.open("p.png")
    until(lambda: answer() == "6")
    whole = on_screen(ui("canvas"), (0, 0))
    press("Z", "Z")
    ((x, y),) = on_screen(ui("canvas"), (0, 0))
    assert y < whole[0][1] - 100
    draw([[(200, 200), (230, 240)]])
    assert on_screen(ui("canvas"), (0, 0))[0] == pytest.approx((x + 30, y + 40))
    press("F")
    assert on_screen(ui("canvas"), (0, 0)) == whole
    press("R", "R")
    until(lambda: answer() == "9")


def test_every_canvas_shows_a_sideways_picture_as_it_was_read(answer, until, do, ui, state):
    pictured("2537").rotate(90, expand=True).save("p.png")
    state.files.open("p.png")
    until(lambda: answer() == "2537")
    do("train")
    for canvas in (ui("canvas"), ui("training canvas")):
        (top, _), (bottom, _) = on_screen(canvas, (0, 0), (0, 100))
        assert bottom < top


@pytest.fixture
def grid(until, ui, state):
    tabled([["12", "K", "7"], ["", "305", "4K"]]).save("t.png")
    state.files.open("t.png")
    until(lambda: state.live.reading.cells)
    return ui("The table")


def test_doubtful_cells_are_corrected_by_typing_and_copied(grid, answer, qtbot, press, ui):
    assert (grid.currentRow(), grid.currentColumn(), "2 cells to check" in ui("table advice").text()) == (0, 1, True)
    press("Return")
    assert (grid.currentRow(), grid.currentColumn()) == (1, 2)
    for first, rest in (("4", "8"), ("=", "Kay")):
        qtbot.keyClicks(grid, first)
        qtbot.keyClicks(QApplication.focusWidget(), rest)
        press("Return")
    assert (answer(), ui("table advice").text()) == ("12 =Kay 7 305 48", "No doubts left, but skim it for slips.")
    press("Ctrl+C")
    assert QApplication.clipboard().text() == "12\t'=Kay\t7\n\t305\t48"
    press("Ctrl+Z")
    assert grid.item(0, 1).text() == "?"


def test_a_click_on_the_photo_chooses_its_cell_and_the_table_is_saved(grid, draw, press, monkeypatch, ui, do):
    draw([on_screen(ui("canvas"), (340, 170))])
    assert grid.currentItem().text() == "305"
    assert ui("The chosen cell's ink").image.width() == pytest.approx(200, abs=12)
    press("Del")
    monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path("out.csv"))
    do("save")
    assert Path("out.csv").read_text().splitlines() == ['"12","?","7"', '"","","4?"']


def test_a_picture_ends_up_read_by_the_model_that_was_chosen_last(answer, until, shipped, state):
    pictured("738").save("p.png")
    state.files.open("p.png")
    until(lambda: answer() == "738")
    for off in ([(1, each) for each in range(768)], []):
        state.answering.switch_off(off)
    until(lambda: not state.live.is_busy)
    assert answer() == "738"
