import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from handwriting import ROOT, pictured, tabled, written
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gui.state.page_format import MAX_BYTES
from network.ink.marks import Box
from network.reading.corrections import relabel

CELLS = [["12", "K", "7"], ["", "305", "48"]]


class User:
    """Works in one window."""

    def __init__(self, window, until):
        self.window, self.state, self.document, self._until = window, window.state, window.state.document, until
        self.problems = []
        self.state.messages.told.connect(lambda text, is_bad: self.problems.append(text) if text and is_bad else None)

    def wait(self):
        state = self.state
        self._until(lambda: not (state.files.is_busy or state.live.is_busy or state.keeper.is_busy))
        return self

    @property
    def text(self):
        return self.wait().state.live.reading.text

    def open(self, path):
        self.state.files.open(str(path))
        return self.wait()

    def write(self, text, at=(50, 50)):
        for stroke in written(text, at=at):
            for point in stroke:
                self.document.draw_to(tuple(point))
            self.document.lift_pen()

    def say(self, index, text):
        found = self.wait().state.live.reading.found
        self.document.correct(relabel(found[index], text, found))

    def type(self, row, column, text):
        self.document.type_into(self.wait().state.live.reading.cells[0][row][column].box, text)


@pytest.fixture
def launch(open_window, until):
    def as_a_new_user():
        users = []
        open_window(lambda window: users.append(User(window, until)))
        return users[0]

    return as_a_new_user


@pytest.fixture
def user(window, until):
    return User(window, until)


@pytest.fixture
def relaunch(launch):
    def after(user):
        user.window.close()
        return launch().wait()

    return after


@pytest.fixture
def sheet():
    tabled(CELLS).save("sheet.png")
    return Path("sheet.png")


@pytest.fixture
def kept(home):
    return lambda pattern="*": sorted(path for path in (home / "pages").glob(pattern) if path.suffix != ".lock")


def test_a_blank_page_stores_nothing(user, relaunch, home):
    assert relaunch(user).document.is_empty
    assert not (home / "pages").exists()


def test_a_drawing_comes_back_with_its_corrections_until_it_is_cleared(user, relaunch, kept):
    user.write("47")
    user.say(1, "9")
    user = relaunch(user)
    user.write("3", at=(230, 50))
    assert user.text == "493"
    user.document.clear()
    assert relaunch(user).document.is_empty
    assert not kept()


def test_a_correction_does_not_pass_to_what_is_written_in_its_place(user):
    user.write("17")
    user.say(1, "9")
    user.document.delete(user.state.live.reading.found[1], user.state.live.reading.found)
    user.document.undo()
    assert user.text == "19"
    box = user.document.strokes[-1].box
    user.document.erase(((box.left + box.right) / 2, 0), ((box.left + box.right) / 2, 300), box.width / 2 + 5)
    user.document.lift_pen()
    user.write("7", at=box[:2])
    assert user.text == "17"


CRASH = """
import os, sys
from PySide6.QtCore import QTimer
from gui.launch import prepare_application
from gui.window import MainWindow
app = prepare_application()
window = MainWindow()
for point in [(100, 60), (220, 60), (150, 260)]:
    window.state.document.draw_to(point)
window.state.document.lift_pen()
timer = QTimer(interval=10)
timer.timeout.connect(lambda: window.state.keeper.is_busy or os._exit(9))
timer.start()
app.exec()
"""


def test_the_page_comes_back_after_a_crash(launch):
    assert subprocess.run([sys.executable, "-c", CRASH], cwd=ROOT, timeout=120).returncode == 9
    assert launch().text == "7"


def test_a_table_comes_back_and_its_corrections_follow_the_file(user, relaunch, sheet):
    user.open(sheet).type(0, 1, "Kay")
    user = relaunch(user)
    assert user.text == "12 Kay 7 305 48"
    user.document.clear()
    user = relaunch(user)
    assert user.document.is_empty
    assert user.open(sheet.rename("moved.png")).text == "12 Kay 7 305 48"


def test_a_cell_that_is_still_being_typed_is_kept(user, relaunch, sheet, qtbot, ui):
    user.open(sheet)
    qtbot.keyClicks(ui("The table"), "4")
    qtbot.keyClicks(QApplication.focusWidget(), "2")
    assert relaunch(user).text == "12 42 7 305 48"


def test_each_page_of_a_tiff_has_its_own_corrections(user, relaunch, monkeypatch, do):
    tabled(CELLS).save("t.tif", save_all=True, append_images=[tabled([["5", "6", "7"], ["8", "9", "10"]])])
    user.open("t.tif").type(0, 1, "1")
    user.document.go_to_row(1)
    assert user.text == "5 6 7 8 9 10"
    user.type(0, 0, "2")
    user.document.go_to_row(0)
    user.wait()
    monkeypatch.setattr("gui.draw.screen.ask_where_to_save", lambda *_: Path("out.csv"))
    do("save")
    assert Path("out.csv").read_text().splitlines()[0] == '"12","1","7"'
    user.document.go_to_row(1)
    assert relaunch(user).text == "2 6 7 8 9 10"


def test_corrections_outlast_the_reach_of_undo_and_the_recent_files_lead_to_them(user, sheet, ui, do):
    user.open(sheet.rename("R&D.png")).type(0, 1, "1")
    for number in range(9):
        pictured(str(number)).save(f"{number}.png")
        user.open(f"{number}.png")
    do("open recent")
    offers = ui("recent files").actions()
    assert [each.text() for each in offers] == [*(f"{number}.png" for number in range(8, -1, -1)), "R&&D.png"]
    offers[-1].trigger()
    ui("recent files").close()
    assert user.text == "12 1 7 305 48"


def test_corrections_stay_on_their_ink_through_a_turn_and_a_crop(user, relaunch):
    pictured("738", gap=60).rotate(90, expand=True).save("p.png")
    user.open("p.png").say(1, "5")
    user.document.turn(1)
    assert user.text == "758"
    user.say(2, "0")
    user.document.pick_part(Box(140, 10, 400, 190))
    assert user.text == "50"
    user = relaunch(user)
    assert (user.text, user.document.page.ink.part) == ("50", Box(140, 10, 400, 190))


def test_an_undone_or_discarded_correction_stays_away(user, sheet, do, kept):
    user.open(sheet).type(0, 0, "1")
    user.type(0, 1, "2")
    user.document.undo()
    assert user.open(sheet).text == "1 ? 7 305 48"
    do("discard corrections")
    assert not kept("corrected-*")
    do("undo")
    assert user.open(sheet).text == "1 ? 7 305 48"


@pytest.mark.parametrize("way", ["pasted", "deleted"])
def test_a_picture_without_a_file_comes_back_from_a_copy(user, relaunch, sheet, way, kept):
    if way == "pasted":
        QApplication.clipboard().setImage(QImage(str(sheet)))
        user.state.files.take(QApplication.clipboard().mimeData())
        QApplication.clipboard().clear()
    else:
        user.open(sheet)
        assert not kept("*.png")
    user.type(0, 1, "1")
    user.wait()
    sheet.unlink()
    for _ in range(2):
        user = relaunch(user)
        assert (user.text, len(kept("*.png"))) == ("12 1 7 305 48", 1)
    user.document.clear()
    user.wait()
    assert not kept("window-*")


def test_a_row_that_was_drawn_on_comes_back_so_and_leaves_its_file_s_corrections_alone(user, relaunch, small_csv):
    user.open(small_csv).document.go_to_row(3)
    user.say(0, "4")
    for point in ((6, 5), (20, 5)):
        user.document.draw_to(point)
    user.document.lift_pen()
    drawn = user.document.page.ink.frame
    user = relaunch(user)
    assert (user.document.page.ink.frame == drawn).all()
    for row in (2, 3):
        user.document.go_to_row(row)
    assert user.text == "4"


def test_a_file_that_has_changed_or_gone_is_said_to_have(user, launch, sheet):
    user.open(sheet).type(0, 0, "1")
    user.window.close()
    tabled([["5", "6", "7"], ["8", "9", "10"]]).save(sheet)
    user = launch()
    assert user.text == "5 6 7 8 9 10"
    assert "has changed" in user.problems[0]
    user.window.close()
    sheet.unlink()
    user = launch().wait()
    assert user.document.is_empty
    assert "sheet.png" in user.problems[0]


def test_after_a_launch_with_a_file_undo_leads_to_the_last_page(user, open_window, until, sheet):
    user.write("47")
    user.window.close()
    user = User(open_window(lambda window: window.state.files.open(str(sheet))), until)
    assert user.text == "12 ? 7 305 48"
    while user.document.can_undo:
        user.document.undo()
    assert user.text == "47"


def test_two_windows_keep_their_own_pages(user, launch):
    user.write("47")
    user.wait()
    for lock in Path(os.environ["INKLING_HOME"]).rglob("*.lock"):
        os.utime(lock, (0, 0))  # it has been open for long
    other = launch().wait()
    assert other.document.is_empty
    other.write("3")
    other.window.close()
    user.window.close()
    assert sorted(launch().text for _ in range(3)) == ["", "3", "47"]


def test_two_windows_correct_one_file(user, launch, sheet):
    other = launch().open(sheet)
    user.open(sheet).type(0, 0, "1")
    other.type(0, 1, "2")
    user.type(0, 2, "3")
    other.type(0, 0, "4")
    user.type(1, 1, "5")
    assert launch().open(sheet).text == "4 2 3 5 48"


def test_everything_can_be_forgotten(user, relaunch, sheet, reply, do, kept):
    user.open(sheet).type(0, 1, "Kay")
    for yes in (False, True):
        assert user.wait() and len(kept()) == 3
        reply(yes)
        do("forget pages")
    user = relaunch(user)
    assert (kept(), user.document.is_empty, user.state.files.recent()) == ([], True, [])
    assert user.open(sheet).text == "12 ? 7 305 48"


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "[" * 100_000,
        lambda text: "[]",
        lambda text: text.replace('"version":1', '"version":"one"'),
        lambda text: text.replace('"box":[', '"box":[NaN,').replace('"files":[', '"files":[3,'),
        lambda text: " " * MAX_BYTES + text,
    ],
)
def test_a_damaged_store_is_explained_and_then_works_again(user, launch, relaunch, sheet, kept, damage):
    user.open(sheet).type(0, 0, "1")
    user.window.close()
    for path in kept():
        path.write_text(damage(path.read_text()))
    user = launch().wait()
    assert (user.document.is_empty, user.state.files.recent()) == (True, [])
    user.open(sheet).type(0, 1, "2")
    assert ["damaged" in each for each in user.problems] == [True, True]
    user = relaunch(user)
    assert (user.text, user.problems) == ("12 2 7 305 48", [])


def test_the_files_of_a_later_release_are_left_as_they_are(user, launch, sheet, kept):
    user.open(sheet).type(0, 0, "1")
    user.window.close()
    later = {path: json.dumps(json.loads(path.read_text()) | {"version": 2}) for path in kept()}
    for path, text in later.items():
        path.write_text(text)
    user = launch().wait().open(sheet)
    user.type(0, 1, "2")
    user.window.close()
    assert "newer Inkling" in user.problems[0]
    assert {path: path.read_text() for path in later} == later


def test_where_nothing_can_be_stored_that_is_said_once_and_the_window_still_remembers(user, sheet, home):
    home.mkdir(exist_ok=True)
    (home / "pages").touch()
    user.open(sheet).type(0, 1, "1")
    user.wait().document.clear()
    user.wait().write("47")
    assert user.wait().open(sheet).text == "12 1 7 305 48"
    assert ["will not be there" in each for each in user.problems] == [True]


def test_the_store_stays_within_its_limits(user, launch, kept, monkeypatch):
    monkeypatch.setattr("gui.state.page_store.MAX_CORRECTED_PAGES", 2)
    monkeypatch.setattr("gui.state.page_store.MAX_LEFT_PAGES", 1)
    for digit in "234":
        pictured(digit).save(f"{digit}.png")
        user.open(f"{digit}.png").say(0, "9")
        user.wait()
    assert [user.open(f"{digit}.png").text for digit in "234"] == ["2", "9", "9"]
    other = launch()
    other.write("5")
    for each in (other, user):
        each.window.close()
    assert len(kept("window-*")) == 1


def test_the_pages_of_format_1_come_back(home, launch):
    with zipfile.ZipFile(ROOT / "tests/stored/pages-1.zip") as archive:
        archive.extractall()
    shutil.move("pages", home / "pages")
    users = [launch() for _ in range(4)]
    assert sorted(user.text for user in users) == ["12 Kay 7 305 48", "4", "49", "50"]
    assert [Path(path).name for path in users[0].state.files.recent()] == ["sheet.png", "sideways.png"]
    assert users[0].open("sideways.png").text == "50"
    assert not any(user.problems for user in users)


def test_corrections_that_undo_brings_back_from_another_page_are_kept(user, relaunch, do):
    tabled(CELLS).save("t.tif", save_all=True, append_images=[tabled([["5", "6", "7"], ["8", "9", "10"]])])
    user.open("t.tif").type(0, 1, "Kay")
    user.wait()
    do("discard corrections")
    user.document.go_to_row(1)
    user.document.undo()
    assert relaunch(user).text == "12 Kay 7 305 48"


def test_a_picture_whose_file_is_written_over_meanwhile_comes_back_as_it_was(user, relaunch, sheet):
    user.open(sheet).type(0, 1, "Kay")
    user.wait()
    tabled([["5", "6", "7"], ["8", "9", "10"]]).save(sheet)  # as a scanner does with its next page
    for _ in range(2):
        user = relaunch(user)
        assert (user.text, user.problems) == ("12 Kay 7 305 48", [])


def test_corrections_to_the_copy_of_a_moved_picture_follow_its_file(user, relaunch, sheet):
    user.open(sheet).type(0, 1, "Kay")
    moved = sheet.rename("moved.png")
    user = relaunch(user)
    user.type(0, 0, "1")
    assert user.open(moved).text == "1 Kay 7 305 48"


@pytest.mark.skipif(sys.platform == "win32", reason="a Windows profile is private as a whole")
@pytest.mark.parametrize("work", [lambda user, sheet: user.open(sheet), lambda user, _: user.write("4")])
def test_other_accounts_cannot_read_the_pages(user, sheet, home, work):
    work(user, sheet)
    user.wait()
    assert (home / "pages").stat().st_mode & 0o077 == 0
