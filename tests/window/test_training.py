import csv
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from handwriting import ROOT, written
from PySide6.QtCore import Qt, QThread
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QProgressBar, QTreeWidget

from gui.models import report
from gui.training.dialog import TrainingDialog
from gui.training.form import SettingsForm
from gui.widgets.bars import Bars
from gui.widgets.tile_list import TileList
from network.models import library


@pytest.fixture
def studio(ui, do):
    do("train")
    return ui(TrainingDialog)


@pytest.fixture
def start(studio, click, small_csv, ui, state):
    def with_settings(**texts):
        for name, text in ({"data": small_csv, "layers": "784,32,11", "epochs": 5} | texts).items():
            ui(SettingsForm).set_text(name, str(text))
        click("start")
        return state.training.run

    return with_settings


@pytest.fixture
def finish(studio, until, state):
    return lambda: until(lambda: not state.training.is_running)


def test_start_needs_no_other_input_and_progress_moves_within_an_epoch(
    studio, click, until, finish, ui, state, model_name
):
    assert not studio.isModal()
    assert [ui(name).isVisible() for name in ("activation", "optimizer", "samples", "dropout")] == [True] * 3 + [False]
    click("start")
    until(lambda: ui(QProgressBar).value() > 0)
    assert state.training.run.curves == []
    click("stop")
    finish()
    assert 'Stopped. Saved as "Default"' in ui("status").text()
    assert model_name() == "Shipped"


def test_the_result_is_saved_offered_and_can_be_replayed(studio, start, finish, draw, click, ui, state, model_name):
    draw(written("0", at=(20, 60)), ui("training canvas"))
    start()
    finish()
    (entry,) = library.entries()
    assert model_name() == "Shipped"
    training, unseen = ui("Accuracy").curves
    assert unseen.y.tolist() == [100 * each.unseen_accuracy for each in entry.card.measures]
    assert (training.x[0], training.x[-1], training.y[0] < 30, training.y[-1] > 50) == (0, 5, True, True)
    trained = ui(Bars, studio).outputs.max()
    ui("Replay the run").setValue(0)
    assert model_name().startswith("Replay")
    assert 0 < ui(Bars, studio).outputs.max() < trained
    click("Use this model")
    assert (state.answering.path, model_name(), studio.isVisible()) == (entry.path, "small, 784-32-11, epochs 5", False)


def test_the_canvas_follows_the_run_which_pauses_and_resumes(studio, start, until, click, qtbot, model_name):
    run = start(epochs=100_000)
    until(lambda: model_name().startswith("In training"))
    click("pause")

    def has_come_to_rest():
        before = run.done
        qtbot.wait(200)
        return run.done == before

    until(has_come_to_rest)
    paused_at = run.done
    click("pause")
    until(lambda: run.done > paused_at)


@pytest.mark.parametrize("way", ["escape", "close", "quit", "quit while paused", "system's quit"])
def test_leaving_in_mid_run_keeps_the_run_and_the_chosen_model(
    window, studio, start, until, qtbot, reply, way, ui, do, state, model_name
):
    run = start(epochs=100_000)
    until(lambda: run.curves)
    if "paused" in way:
        ui("pause").click()
    ways = {"escape": lambda: qtbot.keyClick(studio, Qt.Key_Escape), "close": studio.close}
    ways["system's quit"] = window.windowHandle().close  # as Qt closes each window for macOS's ⌘Q
    for yes in (False, True):
        assert studio.isVisible()
        assert state.training.is_running
        reply(yes)
        ways.get(way, lambda: do("quit"))()
    assert not any(thread.isRunning() for thread in window.findChildren(QThread))
    assert [entry.card.status for entry in library.entries()] == ["stopped"]
    assert model_name() == "Shipped"


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl+C in another console")
def test_ctrl_c_in_mid_run_exits_cleanly(window, open_window, start):
    script = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QPushButton
from gui.launch import open_window
app = QApplication([])
def start():
    (window,) = (each for each in app.topLevelWidgets() if hasattr(each, "state"))
    window.findChild(QAction, "train").trigger()
    window.findChild(QPushButton, "start").click()
    training = window.state.training
    training.progressed.connect(lambda: training.run.done and print("training", flush=True))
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
    [
        ({"layers": "784,10", "learning_rate": "1e37", "optimizer": "momentum", "epochs": 2}, "no longer finite"),
        ({"data": "missing.csv"}, "missing.csv"),
        ({"learning_rate": "1e30", "optimizer": "sgd"}, "no longer finite"),
    ],
)
def test_a_failure_in_the_thread_is_a_message(studio, start, finish, texts, message, ui, model_name):
    start(**texts)
    finish()
    assert message in ui("message", studio).text()
    assert ui("start").isEnabled()
    assert model_name() == "Shipped"


def test_settings_are_checked_as_they_are_typed(studio, qtbot, click, ui, pick):
    ui("Remove hidden layer 1").click()
    ui("Neurons in hidden layer 1").clear()
    qtbot.keyClicks(ui("Neurons in hidden layer 1"), "2o")
    assert not ui("start").isEnabled()
    assert "expected" in ui("problem").text()
    ui("Neurons in hidden layer 1").setText("20")
    click("Advanced")
    pick("Outputs", "10 digits")
    assert ui("size").text() == "15,910 weights and biases"
    assert ui("Preset").findText("Shipped recipe") < 0
    assert "ten seconds" not in ui("advice").text()
    ui("Copy command").click()
    assert QApplication.clipboard().text().replace("'", "") == "inkling train --preset default --layers 784,20,10"


def test_runs_are_compared_renamed_moved_and_deleted(
    studio, start, finish, click, reply, monkeypatch, tmp_path, trash, ui, do, model_name
):
    for rate in (0.01, 0.02):
        start(learning_rate=rate, epochs=2)
        finish()
    click("Use this model")
    do("models")
    table = ui(QTreeWidget)
    assert [table.topLevelItem(0).text(place) for place in (1, 2)] == ["784-32-11", "25,483"]
    assert table.topLevelItem(0).text(4).endswith(" s")
    table.topLevelItem(1).setSelected(True)
    assert [curve.name for curve in ui("Loss").curves] == ["rate 0.02", "rate 0.01"]
    assert ui("differences").text() == "Learning rate: 0.02 / 0.01."

    table.topLevelItem(1).setSelected(False)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Quick", True))
    click("rename")
    assert model_name() == "Quick"
    monkeypatch.setattr("gui.models.comparison.ask_where_to_save", lambda *_: tmp_path / "out.npz")
    click("export")
    for yes, left in ((False, 2), (True, 1)):
        reply(yes)
        click("delete")
        assert len(library.entries()) == left
    assert model_name() == "Shipped"
    assert not ui("delete").isVisible()
    assert [library.load_model(path).card.name for path in trash.iterdir()] == ["Quick"]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([str(tmp_path / "out.npz")], ""))
    click("import")
    assert [entry.card.name for entry in library.entries()] == ["Quick", "small, 784-32-11, rate 0.01, epochs 2"]

    table.setCurrentItem(table.topLevelItem(0))
    click("Train further")
    assert ui(SettingsForm).recipe.start_from == str(library.locate("Quick"))


def test_a_cell_of_the_matrix_opens_its_digits(until, answer, inkling, ui, do, click, qtbot):
    do("models")
    click("Mistakes")
    until(lambda: ui("Confusion matrix").rowCount())
    confusion = inkling("evaluate", "mnist", "--json").objects[0]["confusion"]
    count, truth, read_as = max(
        (confusion[row][column], row, column) for row in range(10) for column in range(10) if row != column
    )
    ui("Confusion matrix").setCurrentCell(truth, read_as)
    assert ui("Confusion matrix").currentItem().text() == str(count) == str(len(ui(TileList).captions))
    ui(TileList).choose(0)
    qtbot.keyClick(ui(TileList), Qt.Key_Return)
    assert ui("canvas").isVisible()
    assert answer() == str(read_as)


def test_presets_with_and_without_hidden_layers_follow_each_other(studio, pick, qtbot, ui):
    for preset, count in (("Rate too high", "235,146"), ("No hidden layer", "7,850"), ("Tiny", "13,002")):
        pick("Preset", preset)
        qtbot.wait(10)
        assert ui("size").text().startswith(count)


def test_starting_from_a_model_shows_that_models_shape(studio, ui):
    ui("start_from").setText("shipped")
    assert (ui("Neurons in hidden layer 1").text(), ui("layers").isEnabled()) == ("768", False)


def test_chosen_runs_become_one_page_of_pdf_and_a_table(
    studio, start, finish, click, until, monkeypatch, digits, ui, do
):
    for rate in (0.01, 0.02):
        start(learning_rate=rate, epochs=1)
        finish()
    library.rename(library.entries()[0].path, "=<b>Fast")
    models = [library.load_model(entry.path) for entry in library.entries()]
    do("models")
    ui(QTreeWidget).clearSelection()
    for line in (0, 1):
        ui(QTreeWidget).topLevelItem(line).setSelected(True)
    monkeypatch.setattr("gui.models.comparison.ask_where_to_save", lambda *words: Path(words[2]))
    click("report")
    until(Path("report.pdf").exists)
    assert len(re.findall(rb"/Type /Page\b", Path("report.pdf").read_bytes())) == 1
    text = report.report(models, list(map(report.tested, models))).toPlainText()
    assert all(
        each in text for each in ("=<b>Fast", "Learning rate", f"{models[1].is_right_on(digits).mean():.2%} right")
    )
    click("csv")
    rows = list(csv.DictReader(Path("runs.csv").read_text("utf-8").splitlines()))
    assert (rows[0]["name"], rows[0]["Learning rate"], rows[-1]["Learning rate"]) == ("'=<b>Fast", "0.02", "0.01")
    measures = [each for model in models for each in model.card.measures]
    assert [float(row["unseen_loss"]) for row in rows] == pytest.approx(
        [each.unseen_loss for each in measures], abs=1e-4
    )
