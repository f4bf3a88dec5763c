import numpy as np
import pytest
from handwriting import ODD_SIGN, written
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.widgets.bars import Bars
from gui.widgets.tile_list import TileList
from network.data.formats.archive import write_archive
from network.data.store import Store
from network.training.personal import personal_model


def labels():
    return sorted(int(sample.label) for sample in Store().read()[0])


@pytest.fixture
def learned(until, state):
    return lambda: until(lambda: not state.answering.is_learning)


@pytest.fixture
def settled(until, state):
    return lambda: until(lambda: not state.handwriting.digits.is_busy)


@pytest.fixture
def forget(until, click, do):
    def in_a_window(window):
        do("samples", window)
        click("Forget all…", within=window)
        until(lambda: not window.state.handwriting.digits.is_busy)

    return in_a_window


@pytest.fixture
def odd(draw, answer):
    draw([np.array(stroke) + 60 for stroke in ODD_SIGN])
    assert answer() != "9"
    return answer()


def test_one_click_teaches_and_undo_takes_it_all_back(odd, click, learned, answer, home, ui, click_bar):
    before = ui(Bars).outputs
    click_bar(9)
    learned()
    assert (answer(), ui("lesson").text(), labels()) == ("9", "It now knows that this is a 9.", [9])
    assert ui("Model").currentText() == "Shipped + my handwriting"
    click("undo lesson")
    learned()
    assert ui(Bars).outputs == pytest.approx(before, abs=1e-5)
    assert (labels(), list((home / "personal").iterdir())) == ([], [])


def test_undo_takes_back_a_lesson_before_it_takes_ink(odd, click_bar, answer, do):
    click_bar(9)
    do("undo")
    assert (labels(), answer()) == ([], odd)


def test_keys_work_once_the_bar_has_the_focus_and_a_second_answer_replaces_the_first(odd, qtbot, click, ui):
    qtbot.keyClick(ui("canvas"), Qt.Key_5)
    assert labels() == []
    for key in (Qt.Key_5, Qt.Key_9):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key_W)
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert labels() == [9]
    click("undo lesson")
    assert labels() == [5]


def test_what_was_learned_is_there_next_time_until_forgotten(
    window, odd, learned, open_window, until, reply, home, trash, ui, click_bar, forget
):
    click_bar(9)
    learned()
    window.close()
    again = open_window()
    until(lambda: "handwriting" in ui("Model", again).currentText())
    reply(True)
    forget(again)
    assert ui("Model", again).currentText() == "Shipped"
    assert [path.name for path in home.rglob("*") if path.is_file() and path.parent.name != "pages"] == ["window.ini"]
    for path in trash.iterdir():
        path.rename(home / "samples" / path.name)
    assert labels() == [9]


def test_forgetting_in_one_window_reaches_the_other(
    window, odd, learned, open_window, until, reply, model_name, click_bar, forget
):
    click_bar(9)
    learned()
    reply(True)
    forget(open_window())
    window.activateWindow()
    until(lambda: model_name() == "Shipped")


def test_the_model_follows_the_gallery(odd, click, learned, answer, reply, ui, do, click_bar, settled, pick):
    click_bar(9)
    do("samples")
    settled()
    ui(TileList).choose(0)
    pick("Relabel the chosen samples", "8")
    settled()
    learned()
    assert (labels(), answer()) == ([8], "8")
    ui(TileList).choose(0)
    reply(True)
    click("delete")
    settled()
    assert (labels(), answer()) == ([], odd)


def test_the_exercise_reports_on_samples_that_it_was_not_taught(draw, click, learned, ui, do):
    do("samples")
    click("teach it my handwriting")
    draw(written("5", at=(9, 9)), ui("exercise canvas"))
    click("next")
    click("back")
    for round_number in range(4):
        for sign in "0123456789":
            assert (ui("prompt").text(), ui("next").isEnabled()) == (f"Write {sign}", False)
            draw(written(sign, scale=1 + round_number / 5, at=(60, 60)), ui("exercise canvas"))
            click("next")
    learned()
    assert ui("prompt").text() == "10 of 10 before, 10 of 10 now"
    assert labels() == sorted([*range(10)] * 3)


def test_undo_in_the_exercise_cannot_bring_the_last_digit_back_under_a_new_label(draw, click, qtbot, ui, do):
    do("samples")
    click("teach it my handwriting")
    exercise = QApplication.activeModalWidget()
    qtbot.waitUntil(exercise.isActiveWindow)
    draw(written("0", at=(9, 9)), ui("exercise canvas"))
    click("next")
    qtbot.keyClick(ui("exercise canvas"), Qt.Key_Z, Qt.ControlModifier)
    click("next")
    assert (labels(), ui("prompt").text()) == ([0], "Write 1")


def test_a_correction_that_cannot_be_learned_is_not_kept(monkeypatch, draw, learned, answer, ui, click_bar, model_name):
    monkeypatch.setattr("network.training.adaptation.MOST_LOST", -1)  # so that every lesson costs too much
    draw(written("0", at=(60, 60)))
    click_bar(6)
    learned()
    assert (answer(), ui("lesson").text()) == ("0", "It could not learn this.")
    assert "too like" in ui("message").text()
    assert (labels(), model_name(), ui("undo lesson").isVisible()) == ([], "Shipped", False)


def test_a_correction_that_cannot_be_learned_spares_those_around_it(
    monkeypatch, odd, draw, do, learned, click_bar, answer, model_name
):
    def without_sixes(base, samples):
        return personal_model(base, [each for each in samples if each.label != "6"]) or base

    monkeypatch.setattr("gui.state.answering.personal_model", without_sixes)
    click_bar(9)
    learned()
    click_bar(6)  # the same ink
    learned()
    assert (labels(), answer(), model_name()) == ([9], "9", "Shipped + my handwriting")
    for sign, label in (("0", 6), ("1", 1)):  # the second comes before the first has been judged
        do("clear")
        draw(written(sign, at=(60, 60)))
        click_bar(label)
    learned()
    assert (labels(), model_name()) == ([1, 9], "Shipped + my handwriting")


def test_a_cancelled_deletion_changes_nothing(odd, learned, reply, ui, window, click_bar, forget):
    click_bar(9)
    learned()
    reply(False)
    forget(window)
    assert (labels(), ui("lesson").text()) == ([9], "It now knows that this is a 9.")


def test_samples_are_imported_off_the_windows_thread_and_exported_again(
    digits, click, settled, monkeypatch, tmp_path, ui, do
):
    write_archive(digits.take(slice(300)), "class.zip")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (["class.zip", "gone.zip"], ""))
    monkeypatch.setattr("gui.samples.screen.ask_where_to_save", lambda *_: tmp_path / "out.zip")
    do("samples")
    click("import")
    assert ui("summary").text() == "Working…"
    settled()
    assert ui(TileList).captions == sorted(digits.truths[:300])
    assert ui("message").text().startswith("class.zip: 300 new samples. gone.zip")
    click("export")
    settled()
    assert Store("elsewhere").import_archive("out.zip") == (300, [])
