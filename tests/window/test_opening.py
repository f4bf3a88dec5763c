import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest
from handwriting import pictured, sample
from PySide6.QtCore import QByteArray, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from gui.main import main_without_console
from gui.widgets.dialogs import throw_away
from network.data.formats.archive import write_archive


def drop(window, path, image=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(Path(path).absolute())])
    if image:
        data.setImageData(image)
    event = QDropEvent(QPointF(9, 9), Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.ShiftModifier)
    window.dropEvent(event)
    return event.dropAction()


def test_a_dropped_file_is_copied_and_may_be_deleted_at_once(window, answer, until):
    for text in ("73", "58"):
        pictured(text).save("p.png")
        assert drop(window, "p.png") == Qt.CopyAction
        Path("p.png").unlink()
    until(lambda: answer() == "58")


def test_a_good_image_wins_over_a_dead_file(window, answer, until):
    pictured("73").save("p.png")
    drop(window, "gone.png", QImage("p.png"))
    until(lambda: answer() == "73")


def test_an_image_that_cannot_be_decoded_is_a_message(until, ui, state):
    data = QMimeData()
    data.setData("application/x-qt-image", QByteArray(b"no picture"))
    state.files.take(data)
    until(lambda: "cannot be decoded" in ui("message").text())


def test_the_warning_about_damaged_samples_stays(answer, until, ui, state):
    write_archive([sample("4")], "class.zip")
    with zipfile.ZipFile("class.zip", "a") as archive:
        archive.writestr("broken.json", "{")
    state.files.open("class.zip")
    until(answer)
    assert ui("message").isVisible()
    assert "broken.json" in ui("message").text()


def test_a_last_model_that_cannot_be_reached_does_not_stop_the_window(home, open_window, ui):
    home.mkdir(exist_ok=True)
    (home / "window.ini").write_text(f"[General]\nmodel={'x' * 300}/model.npz\n")
    assert ui("Model", open_window()).currentText() == "Shipped"


def test_without_a_trash_nothing_is_deleted_unasked(window, monkeypatch):
    answers = iter([True, False, True, True])
    monkeypatch.setattr("gui.widgets.dialogs.QFile", lambda _: Mock(moveToTrash=lambda: False))
    monkeypatch.setattr("gui.widgets.dialogs.confirm", lambda *_: next(answers))
    Path("model.npz").touch()
    for is_left in (True, False):
        throw_away(window, [Path("model.npz")], "it")
        assert Path("model.npz").exists() == is_left


def test_open_with_shows_the_picture(qapp, monkeypatch, until):
    def run_until_read():
        (window,) = (each for each in qapp.topLevelWidgets() if each.isVisible())
        until(lambda: window.findChild(QLabel, "answer").text() == "73")
        return int(not window.close())

    pictured("73").save("my photo.png")
    monkeypatch.setattr("sys.argv", ["inkling-window", "my photo.png"])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(QApplication, "exec", lambda *_: run_until_read())
    assert main_without_console() == 0


@pytest.mark.parametrize("words", [["--model", "gone.npz"], ["--gone"]])
def test_without_a_console_an_error_is_shown_in_a_box(qapp, monkeypatch, words):
    shown = []
    monkeypatch.setattr("sys.argv", ["inkling-window", *words])
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    assert main_without_console() != 0
    assert words[-1] in shown[0]
