import numpy as np
import pytest
from handwriting import ODD_SIGN, written
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.widgets.bars import Bars
from network.data.store import stored_samples


def labels():
    return sorted(int(sample.label) for sample in stored_samples()[0])


@pytest.fixture
def learned(until, state):
    return lambda: until(lambda: not state.answering.is_learning)


@pytest.fixture
def odd(draw, answer):
    draw([np.array(stroke) + 60 for stroke in ODD_SIGN])
    assert answer() != "9"
    return answer()


def test_one_click_teaches_and_undo_takes_it_all_back(odd, click, learned, answer, home, ui):
    before = ui(Bars).outputs
    click("It was 9")
    learned()
    assert (answer(), ui("lesson").text(), labels()) == ("9", "Learned 9", [9])
    assert ui("speaker").text() == "Model: Shipped + my handwriting"
    click("Undo what was learned")
    learned()
    assert ui(Bars).outputs == pytest.approx(before, abs=1e-5)
    assert (labels(), list((home / "personal").iterdir())) == ([], [])


def test_keys_work_once_the_bar_has_the_focus_and_a_second_answer_replaces_the_first(odd, qtbot, click, ui):
    qtbot.keyClick(ui("canvas"), Qt.Key_5)
    assert labels() == []
    for key in (Qt.Key_5, Qt.Key_9):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key_W)
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert labels() == [9]
    click("Undo what was learned")
    assert labels() == [5]


def test_what_was_learned_is_there_next_time_until_forgotten(
    window, odd, click, learned, open_window, until, reply, home, trash, ui, do
):
    click("It was 9")
    learned()
    window.close()
    again = open_window()
    until(lambda: "handwriting" in ui("speaker", again).text())
    reply(True)
    do("forget", again)
    assert ui("speaker", again).text() == "Model: Shipped"
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["window.ini"]
    for path in trash.iterdir():
        path.rename(home / "samples" / path.name)
    assert labels() == [9]


def test_forgetting_in_one_window_reaches_the_other(
    window, odd, click, learned, open_window, until, reply, do, model_name
):
    click("It was 9")
    learned()
    reply(True)
    do("forget", open_window())
    window.activateWindow()
    until(lambda: model_name() == "Shipped")


def test_the_model_follows_the_gallery(odd, click, learned, answer, qtbot, reply, ui, do):
    click("It was 9")
    do("gallery")
    ui("Samples").setCurrentRow(0)
    qtbot.keyClick(ui("Relabel the selected samples"), Qt.Key_8)
    learned()
    assert (labels(), answer()) == ([8], "8")
    ui("Samples").setCurrentRow(0)
    reply(True)
    click("delete")
    assert (labels(), answer()) == ([], odd)


def test_the_exercise_reports_on_samples_that_it_was_not_taught(draw, click, learned, ui, do):
    do("exercise")
    draw(written("5", at=(9, 9)), ui("exercise_canvas"))
    click("next")
    click("back")
    for round_number in range(4):
        for sign in "0123456789":
            assert (ui("prompt").text(), ui("next").isEnabled()) == (f"Write {sign}", False)
            draw(written(sign, scale=1 + round_number / 5, at=(60, 60)), ui("exercise_canvas"))
            click("next")
    learned()
    assert ui("prompt").text() == "10 of 10 before, 10 of 10 now"
    assert labels() == sorted([*range(10)] * 3)


def test_undo_in_the_exercise_cannot_bring_the_last_digit_back_under_a_new_label(draw, click, qtbot, ui, do):
    do("exercise")
    exercise = QApplication.activeModalWidget()
    qtbot.waitUntil(exercise.isActiveWindow)
    draw(written("0", at=(9, 9)), ui("exercise_canvas"))
    click("next")
    qtbot.keyClick(ui("exercise_canvas"), Qt.Key_Z, Qt.ControlModifier)
    click("next")
    assert (labels(), ui("prompt").text()) == ([0], "Write 1")


def test_ink_that_cannot_be_told_from_a_digit_is_not_called_learned(monkeypatch, draw, click, learned, answer, ui):
    monkeypatch.setattr("network.training.adaptation.MOST_LOST", -1)  # so that every lesson costs too much
    draw(written("0", at=(60, 60)))
    click("It was 6")
    learned()
    assert (answer(), ui("lesson").text()) == ("0", "Not learned")
    assert "too like" in ui("message").text()


def test_a_cancelled_deletion_changes_nothing(odd, click, learned, do, reply, ui):
    click("It was 9")
    learned()
    reply(False)
    do("forget")
    assert (labels(), ui("lesson").text()) == ([9], "Learned 9")
