import signal
import subprocess
import sys

import pytest
from handwriting import ROOT, written
from PySide6.QtCore import Qt, QThread
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QPushButton

from network import library


@pytest.fixture
def studio(window):
    window.findChild(QAction, "train").trigger()
    return window.studio


@pytest.fixture
def start(studio, click, small_csv):
    def with_settings(**texts):
        for name, text in ({"data": small_csv, "layers": "32", "epochs": 5} | texts).items():
            studio.train.form.set_text(name, str(text))
        click(studio.findChild(QPushButton, "start"))
        return studio.train.trainer.run

    return with_settings


@pytest.fixture
def finish(studio, until):
    return lambda: until(lambda: not studio.train.is_running)


def test_start_needs_no_other_input_and_progress_moves_within_an_epoch(window, studio, click, until, finish):
    assert not studio.isModal()
    assert not studio.train.form.isVisible()
    click(studio.findChild(QPushButton, "start"))
    until(lambda: studio.train.progress.value() > 0)
    assert studio.train.trainer.run.curves == []
    click(studio.train.stop)
    finish()
    assert studio.train.status.text().startswith('Stopped, and saved as "Default"')
    assert window.answerer.name == "Shipped"


def test_the_result_is_saved_offered_and_can_be_replayed(window, studio, start, finish, draw, click):
    draw(written("0", at=(60, 60)))
    start()
    finish()
    (entry,) = library.entries()
    assert window.answerer.name == "Shipped"
    click(studio.findChild(QPushButton, "use"))
    assert (window.answerer.path, window.answerer.name) == (entry.path, "784-32-11")
    assert studio.train.curves.runs == [entry.card.curves]
    trained = window.panel.bars.outputs.max()
    studio.train.follower.slider.setValue(0)
    assert window.answerer.name.startswith("Replay")
    assert window.panel.bars.outputs.max() < trained
    studio.reject()
    assert window.answerer.name == "784-32-11"


def test_the_canvas_follows_the_run_which_pauses_and_resumes(window, studio, start, until, click, qtbot):
    run = start(epochs=100_000)
    until(lambda: window.answerer.name.startswith("In training"))
    click(studio.train.pause)

    def has_come_to_rest():
        before = run.done
        qtbot.wait(200)
        return run.done == before

    until(has_come_to_rest)
    paused_at = run.done
    click(studio.train.pause)
    until(lambda: run.done > paused_at)


@pytest.mark.parametrize("way", ["escape", "close", "quit", "quit while paused"])
def test_leaving_in_mid_run_keeps_the_run_and_the_chosen_model(window, studio, start, until, qtbot, reply, way):
    run = start(epochs=100_000)
    until(lambda: run.curves)
    studio.train.pause.setChecked("paused" in way)
    ways = {"escape": lambda: qtbot.keyClick(studio, Qt.Key_Escape), "close": studio.close}
    for yes in (False, True):
        assert studio.isVisible()
        assert studio.train.is_running
        reply(yes)
        ways.get(way, window.commands.quit.trigger)()
    assert not any(thread.isRunning() for thread in studio.train.findChildren(QThread))
    assert [entry.card.status for entry in library.entries()] == ["stopped"]
    assert window.answerer.name == "Shipped"


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl+C in another console")
def test_ctrl_c_in_mid_run_exits_cleanly():
    script = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.launch import open_window
app = QApplication([])
def start():
    (window,) = (each for each in app.topLevelWidgets() if hasattr(each, "studio"))
    window.open_studio("train")
    page = window.studio.train
    page.start.click()
    page.trainer.progressed.connect(lambda: page.trainer.run.done and print("training", flush=True))
QTimer.singleShot(0, start)
sys.exit(open_window(None))
"""
    process = subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert [entry.card.status for entry in library.entries()] == ["stopped"]


@pytest.mark.parametrize(
    ("texts", "message"),
    [({"data": "missing.csv"}, "missing.csv"), ({"learning_rate": "1e30", "optimizer": "sgd"}, "no longer finite")],
)
def test_a_failure_in_the_thread_is_a_message(window, studio, start, finish, texts, message):
    start(**texts)
    finish()
    assert message in studio.train.status.text()
    assert studio.train.start.isEnabled()
    assert window.answerer.name == "Shipped"


def test_settings_are_checked_as_they_are_typed(studio, qtbot, click):
    page = studio.train
    click(page.fold)
    page.form.fields["layers"].clear()
    qtbot.keyClicks(page.form.fields["layers"], "784,20,")
    assert not page.start.isEnabled()
    assert "expected" in page.summary.text()
    qtbot.keyClicks(page.form.fields["layers"], "10")
    assert page.summary.text() == "784-20-10: 15,910 parameters"
    assert "half a minute" not in page.advice.text()
    click(page.copy)
    assert QApplication.clipboard().text().replace("'", "") == "inkling train --preset default --layers 784,20,10"


def test_runs_are_compared_renamed_moved_and_deleted(
    window, studio, start, finish, click, reply, monkeypatch, tmp_path, trash
):
    for rate in (0.01, 0.02):
        start(learning_rate=rate, epochs=2)
        finish()
    click(studio.train.use)
    studio.open_at("models")
    page = studio.models
    page.table.topLevelItem(1).setSelected(True)
    assert len(page.curves.runs) == 2
    assert [page.key.topLevelItem(line).text(2) for line in (0, 1)] == ["learning rate 0.02", "learning rate 0.01"]

    page.table.topLevelItem(1).setSelected(False)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Quick", True))
    click(page.rename)
    assert window.answerer.name == "Quick"
    monkeypatch.setattr("gui.studio.models_page.ask_where_to_save", lambda *_: tmp_path / "out.npz")
    click(page.export)
    for yes, left in ((False, 2), (True, 1)):
        reply(yes)
        click(page.delete)
        assert len(library.entries()) == left
    assert window.answerer.name == "Shipped"
    assert not page.delete.isEnabled()
    assert [library.load_model(path).card.name for path in trash.iterdir()] == ["Quick"]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([str(tmp_path / "out.npz")], ""))
    click(next(each for each in page.findChildren(QPushButton) if "Import" in each.text()))
    assert [entry.card.name for entry in library.entries()] == ["Quick", "784-32-11"]

    page.table.setCurrentItem(page.table.topLevelItem(0))
    click(page.further)
    assert studio.train.form.recipe().start_from == str(library.locate("Quick"))


def test_a_cell_of_the_matrix_opens_its_digits(window, studio, until, answer, inkling):
    studio.open_at("evaluate")
    page = studio.evaluate
    until(lambda: page.evaluation)
    confusion = inkling("evaluate", "mnist", "--json").objects[0]["confusion"]
    count, truth, read_as = max(
        (confusion[row][column], row, column) for row in range(10) for column in range(10) if row != column
    )
    page.matrix.setCurrentCell(truth, read_as)
    assert page.matrix.currentItem().text() == str(count) == str(page.digits.count())
    page.digits.setCurrentRow(0)
    assert answer() == str(read_as)
