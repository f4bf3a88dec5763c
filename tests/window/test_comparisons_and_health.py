import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QTreeWidget

from gui.training.dialog import TrainingDialog
from gui.training.form import SettingsForm
from gui.widgets.run_charts import RunCharts
from network.models import library
from network.models.model import Measure


@pytest.fixture
def dialog(ui, do, small_csv):
    do("train")
    for name, text in {"data": small_csv, "layers": "784,32,11", "epochs": 2}.items():
        ui(SettingsForm).set_text(name, str(text))
    return ui(TrainingDialog)


@pytest.fixture
def compare(dialog, ui, pick):
    def these(setting, *values):
        pick("Setting to compare", f"Compare: {setting}")
        for place, value in enumerate(values, start=1):
            ui(f"Value {place}").setText(value)

    return these


@pytest.fixture
def run_to_the_end(click, until, state):
    def press_start():
        click("start")
        until(lambda: not state.training.is_running)

    return press_start


def test_the_dialog_shows_each_layers_health_and_names_a_stall(dialog, pick, run_to_the_end, ui):
    pick("Preset", "Vanishing gradients")
    ui(SettingsForm).set_text("samples", "5000")
    run_to_the_end()
    gradients = [layer.gradient for layer in ui("Health").layers]
    assert (len(gradients), gradients[0] < gradients[-1] / 100) == (7, True)
    assert ui("diagnosis").text().startswith("Vanishing gradients")
    ui("Replay the run").setValue(0)
    assert [layer.moved for layer in ui("Health").layers] == [0] * 7

    pick("Preset", "No hidden layer")
    ui(SettingsForm).set_text("epochs", "1")
    run_to_the_end()
    assert (ui("diagnosis").isVisible(), len(ui("Health").layers)) == (False, 1)


def test_a_run_that_explodes_at_once_shows_its_gradients(dialog, run_to_the_end, ui, state):
    state.training.findChild(QTimer).setInterval(10**6)  # so that it ends before any report
    dialog.set_up({"preset": "vanishing", "activation": "relu", "init": "large", "samples": "500"})
    run_to_the_end()
    assert ui("Health").layers[0].gradient > 100


def test_the_loss_of_a_run_that_began_from_a_trained_model_is_on_its_chart(qtbot, window):
    charts = RunCharts()
    qtbot.addWidget(charts)
    losses = [0.01, 0.06, 0.07, 90, 0.06, 0.05]
    charts.show_run([Measure(epoch, loss, loss, 0.99, 0.99) for epoch, loss in enumerate(losses)], 5)
    _, top = charts.loss.viewRange()[1]
    assert 0.07 < top < 1  # and one wild step does not flatten the rest


def test_one_press_trains_each_value_and_leaves_them_chosen_for_the_report(dialog, compare, run_to_the_end, click, ui):
    compare("optimizer")
    assert (ui("start").text(), ui("optimizer").isEnabled()) == ("Start 3 runs", False)
    run_to_the_end()
    cards = [entry.card for entry in reversed(library.entries())]
    assert [card.recipe["optimizer"] for card in cards] == ["sgd", "momentum", "adam"]
    assert cards[2].name == "small, optimizer adam, 784-32-11, epochs 2"
    curves = ui("Loss", dialog).curves
    assert [curve.name for curve in curves] == ["sgd", "momentum", "adam"]
    assert [curve.y.tolist() for curve in curves] == [[each.unseen_loss for each in card.measures] for card in cards]
    assert ui(QProgressBar).value() == ui(QProgressBar).maximum()
    click("Open in Models")
    assert [item.text(0) for item in ui(QTreeWidget).selectedItems()] == [card.name for card in reversed(cards)]
    assert (ui("report").isVisible(), ui("report").isEnabled(), dialog.isVisible()) == (True, True, False)


def test_a_run_that_blows_up_does_not_end_a_comparison(compare, run_to_the_end, ui):
    compare("learning rate", "1e30", "0.01", "")
    run_to_the_end()
    assert [entry.card.recipe["learning_rate"] for entry in library.entries()] == [0.01]
    assert ui("diagnosis").text() == "Learning rate 1e30: exploding gradients."
    assert "1e30 (failed)" in ui("status").text()


def test_stop_ends_a_whole_comparison(compare, click, until, state, ui):
    ui(SettingsForm).set_text("epochs", "100000")
    compare("seed")
    click("start")
    until(lambda: state.training.run.curves)
    click("stop")
    until(lambda: not state.training.is_running)
    assert [entry.card.status for entry in library.entries()] == ["stopped"]


def test_missing_data_ends_a_comparison_with_its_message(dialog, compare, run_to_the_end, ui, state):
    ui(SettingsForm).set_text("data", "missing.csv")
    compare("seed")
    run_to_the_end()
    assert "missing.csv" in ui("message", dialog).text()
    assert state.training.run is state.training.compared["0"]


def test_values_are_checked_as_they_are_typed(compare, ui, pick):
    compare("dropout", "0", "2")
    assert (ui("start").isEnabled(), "dropout: expected" in ui("problem").text().lower()) == (False, True)
    compare("nothing, one run")
    assert (ui("start").isEnabled(), ui("start").text(), ui("dropout").isEnabled()) == (True, "Start", True)
