import numpy as np
import pytest
from handwriting import ODD_SIGN, written
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from network.teaching.samples import stored_samples


def labels():
    return sorted(sample.label for sample in stored_samples()[0])


@pytest.fixture
def learned(window, until):
    return lambda: until(lambda: not window.teaching.teacher.is_learning)


@pytest.fixture
def odd(draw, answer):
    draw([np.array(stroke) + 60 for stroke in ODD_SIGN])
    assert answer() != "9"
    return answer()


def test_one_click_teaches_and_undo_takes_it_all_back(window, odd, click, learned, answer, home):
    bar, before = window.teaching.bar, window.panel.bars.outputs
    click(bar.choices[9])
    learned()
    assert (answer(), bar.status.text(), labels()) == ("9", "Learned 9", [9])
    assert window.panel.speaker.text() == "Model: Shipped + my handwriting"
    click(bar.undo)
    learned()
    assert (window.panel.bars.outputs == before).all()
    assert (labels(), list((home / "personal").iterdir())) == ([], [])


def test_keys_work_once_the_bar_has_the_focus_and_a_second_answer_replaces_the_first(window, odd, qtbot, click):
    qtbot.keyClick(window.canvas, Qt.Key_5)
    assert labels() == []
    for key in (Qt.Key_5, Qt.Key_9):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key_W)
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert labels() == [9]
    click(window.teaching.bar.undo)
    assert labels() == [5]


def test_what_was_learned_is_there_next_time_until_forgotten(
    window, odd, click, learned, open_window, until, reply, home, trash
):
    click(window.teaching.bar.choices[9])
    learned()
    window.close()
    again = open_window()
    until(lambda: again.answerer.personal)
    reply(True)
    again.commands.forget.trigger()
    assert again.answerer.name == "Shipped"
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["window.ini"]
    for path in trash.iterdir():
        path.rename(home / "samples" / path.name)
    assert labels() == [9]


def test_forgetting_in_one_window_reaches_the_other(window, odd, click, learned, open_window, until, reply):
    click(window.teaching.bar.choices[9])
    learned()
    reply(True)
    open_window().commands.forget.trigger()
    window.activateWindow()
    until(lambda: window.answerer.name == "Shipped")


def test_the_model_follows_the_gallery(window, odd, click, learned, answer, qtbot, reply):
    click(window.teaching.bar.choices[9])
    window.commands.gallery.trigger()
    gallery = QApplication.activeModalWidget()
    gallery.list.setCurrentRow(0)
    qtbot.keyClick(gallery.relabel, Qt.Key_8)
    learned()
    assert (labels(), answer()) == ([8], "8")
    gallery.list.setCurrentRow(0)
    reply(True)
    click(gallery.delete)
    assert (labels(), answer()) == ([], odd)


def test_the_exercise_reports_on_samples_that_it_was_not_taught(window, draw, click, learned):
    window.commands.exercise.trigger()
    exercise = QApplication.activeModalWidget()
    draw(written("5", at=(9, 9)), exercise.canvas)
    click(exercise.next)
    click(exercise.back)
    for round_number in range(4):
        for sign in "0123456789":
            assert (exercise.prompt.text(), exercise.next.isEnabled()) == (f"Write {sign}", False)
            draw(written(sign, scale=1 + round_number / 5, at=(60, 60)), exercise.canvas)
            click(exercise.next)
    learned()
    assert exercise.prompt.text() == "10 of 10 before, 10 of 10 now"
    assert labels() == sorted([*range(10)] * 3)


def test_undo_in_the_exercise_cannot_bring_the_last_digit_back_under_a_new_label(window, draw, click, qtbot):
    window.commands.exercise.trigger()
    exercise = QApplication.activeModalWidget()
    qtbot.waitUntil(exercise.isActiveWindow)
    draw(written("0", at=(9, 9)), exercise.canvas)
    click(exercise.next)
    qtbot.keyClick(exercise.canvas, Qt.Key_Z, Qt.ControlModifier)
    click(exercise.next)
    assert (labels(), exercise.prompt.text()) == ([0], "Write 1")


def test_ink_that_cannot_be_told_from_a_digit_is_not_called_learned(window, draw, click, learned, answer):
    draw(written("0", at=(60, 60)))
    click(window.teaching.bar.choices[6])
    learned()
    assert (answer(), window.teaching.bar.status.text()) == ("0", "Not learned")
    assert "too like" in window.notice.message.text()
