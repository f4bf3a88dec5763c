from pathlib import Path

import openpyxl
import pytest
from handwriting import pictured, tabled
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import QLocale, QMimeData, QTimer, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QToolButton

from gui.draw.table_panel import PICTURE
from gui.shared.spreadsheet_export import FILE_TYPES
from gui.widgets.dialogs import ask_where_to_save
from network.reading.corrections import TypedCell

MARKS = [["", "24", "30", "54"], ["", "30", "25", "63"], ["", "7", "2.5", "9.5"], ["", "40", "8", "48"]]


@pytest.fixture
def settled(state, until):
    return lambda: until(lambda: not state.files.is_busy and not state.live.is_busy)


@pytest.fixture
def grid(state, settled, ui):
    page = tabled(MARKS)
    for row, word in enumerate(["Maths", "Drama", "French", "Music"]):
        ImageDraw.Draw(page).text((55, 60 + 90 * row), word, 0, ImageFont.load_default(44))
    page.save("marks.png")
    state.files.open("marks.png")
    settled()
    yield ui("The table")
    QApplication.clipboard().clear()


@pytest.fixture
def save(monkeypatch, do, until):
    def under(name):
        monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path(name))
        do("save")
        until(Path(name).exists)

    return under


@pytest.fixture
def in_german():
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(before)


def test_a_wrong_total_marks_its_row_until_it_is_corrected(grid, ui, qtbot, press):
    assert "9 of 12 numbers sure; 3 cells to check" in ui("table advice").text()
    assert ui("cell problem").text() == "This row adds up to 55, but its total is 63."
    qtbot.keyClicks(grid, "3")
    qtbot.keyClicks(QApplication.focusWidget(), "8")
    press("Return")
    assert ui("table advice").text().startswith("12 of 12 numbers sure")


def test_names_are_shown_as_pictures_and_pasted_over_in_one_step(grid, press, save):
    assert grid.item(0, 0).data(PICTURE).width() > 100
    copied = QMimeData()  # as a spreadsheet offers it
    copied.setText('Zoë\r\n=Ann\r\n\r\n"Bo\nLee"\r\n')
    copied.setImageData(QImage("marks.png"))
    QApplication.clipboard().setMimeData(copied)
    grid.setCurrentCell(0, 0)
    press("Ctrl+V")
    assert grid.item(0, 0).data(PICTURE) is None
    save("marks.xlsx")
    assert list(openpyxl.load_workbook("marks.xlsx").active.values) == [
        ("Zoë", 24, 30, 54),
        ("=Ann", 30, 25, 63),
        (None, 7, 2.5, 9.5),
        ("Bo Lee", 40, 8, 48),
    ]
    press("Ctrl+Z")
    assert [grid.item(row, 0).text() for row in range(4)] == ["?"] * 4


def test_names_that_do_not_fit_are_not_pasted(grid, do, ui, state):
    QApplication.clipboard().setText("a\nb\nc\nd")
    grid.setCurrentCell(1, 0)
    do("paste")
    assert "from A2 on there is room for 3 rows" in ui("message").text()
    assert not state.document.page.corrections


def test_copy_and_csv_have_the_system_s_decimal_sign(in_german, grid, do, save):
    do("copy")
    assert QApplication.clipboard().text().splitlines()[2] == "?\t7\t2,5\t9,5"
    save("marks.csv")
    assert Path("marks.csv").read_text().splitlines()[2] == '"?";"7";"2,5";"9,5"'


@pytest.mark.parametrize(("kind", "name"), [("", "marks.xlsx"), ("C", "marks.csv")])
def test_a_name_gets_the_suffix_of_the_chosen_kind(window, qtbot, kind, name):
    def answer():
        dialog = window.findChild(QFileDialog)
        qtbot.keyClicks(dialog.findChild(QComboBox, "fileTypeCombo"), kind)
        dialog.findChild(QLineEdit, "fileNameEdit").setText("marks")
        dialog.accept()

    QTimer.singleShot(0, answer)
    assert ask_where_to_save(window, "Save", "numbers.xlsx", *FILE_TYPES).name == name


def test_files_dropped_together_are_all_opened_corrected_and_saved(state, settled, ui, save):
    pictured("738").save("a.png")
    Path("b.png").write_bytes(b"no picture")
    tabled([["12", "48"]] * 2).save("c.pdf", save_all=True, append_images=[tabled([["30", "75"]] * 2)], resolution=300)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(Path(name).absolute()) for name in ("a.png", "b.png", "c.pdf")])
    state.files.take_dropped(dropped)
    settled()
    assert "1 file could not be read" in ui("message").text()
    assert [Path(each).name for each in state.files.recent()] == ["a.png", "c.pdf"]
    state.document.go_to_row(2)
    settled()
    assert state.document.page.caption == "c.pdf"
    state.document.type_into([TypedCell(state.live.reading.cells[0][0][0].box, "38")])
    state.document.go_to_row(0)
    settled()
    save("all.xlsx")
    assert {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook("all.xlsx")} == {
        "a.png": [(738,)],
        "c.pdf": [(12, 48), (12, 48)],
        "c.pdf #2": [(38, 75), (30, 75)],
    }
    state.files.open("c.pdf")
    settled()
    state.document.go_to_row(1)
    settled()
    assert state.live.reading.tables == [[["38", "75"], ["30", "75"]]]


def test_a_workbook_of_one_page_among_too_many_says_so(state, settled, do, ui, monkeypatch):
    page = tabled([["12", "48"]] * 2)
    page.save("c.tif", save_all=True, append_images=[page, page])
    state.files.open("c.tif")
    settled()
    monkeypatch.setattr("gui.shared.spreadsheet_export.MOST_SHEETS", 2)
    monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path("one.xlsx"))
    do("save")
    assert "only the page that is shown" in ui("message").text()


def test_quitting_asks_while_a_workbook_is_saved_and_a_blank_page_is_named(
    window, state, settled, do, ui, until, reply, monkeypatch
):
    first = tabled([["12", "48"]] * 2)
    first.save("c.pdf", save_all=True, append_images=[Image.new("L", first.size, 255)], resolution=300)
    state.files.open("c.pdf")
    settled()
    monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path("all.xlsx"))
    reply(yes=False)
    do("save")
    assert not window.close()
    until(Path("all.xlsx").exists)
    assert "is missing 1 page: c.pdf #2: no writing" in ui("message").text()
    assert window.close()


def test_a_picture_without_a_table_has_a_button_to_save_it(state, settled, window, ui, monkeypatch):
    pictured("738").save("a.png")
    state.files.open("a.png")
    settled()
    monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path("a.xlsx"))
    (saver,) = (each for each in window.findChildren(QToolButton) if each.defaultAction() is ui("save"))
    assert saver.isVisible()
    saver.click()
    assert list(openpyxl.load_workbook("a.xlsx").active.values) == [(738,)]
