import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.playground.decision_map import DecisionMap
from gui.playground.screen import PlaygroundScreen
from gui.playground.wiring import Wiring
from gui.widgets.number_box import NumberBox
from gui.widgets.stages import Stages


@pytest.fixture
def screen(do, ui):
    do("playground")
    return ui(PlaygroundScreen)


def test_xor_takes_typed_weights_steps_back_and_offers_a_way_out(screen, click, until, ui):
    for box in ui(Wiring).findChildren(NumberBox):
        box.setValue(1)
        box.setValue(0)
    assert (ui("error").text(), "Stuck" in ui("progress").text()) == ("0.5", True)
    click("New weights")
    before = ui("error").text(), ui("bias of y").value()
    click("Step")
    assert ui("bias of y").value() == pytest.approx(screen.lab.step.before.biases[1][0], abs=1e-4) != before[1]
    click("Back")
    assert (ui("error").text(), ui("bias of y").value()) == before
    click("Run")
    until(lambda: len(screen.lab.errors) > 50)


@pytest.mark.parametrize("size", [(1024, 640), (1200, 700), (1366, 700)])
def test_no_line_of_the_working_is_cut(screen, window, size, qtbot, pick, ui):
    window.resize(*size)
    pick("Problem", "Spiral")
    for stage in range(5):
        ui(Stages).tabs.pick(stage)
        qtbot.wait(20)
        for text in ui(Stages).findChildren(QLabel):
            assert text.heightForWidth(text.width()) <= text.height()
            assert ui(Stages).rect().contains(text.geometry())


def test_in_a_larger_network_the_chosen_neurons_weights_can_be_edited(screen, qtbot, pick, ui):
    pick("Problem", "Spiral")
    qtbot.mouseClick(ui(Wiring), Qt.LeftButton, pos=ui(Wiring).squares()[2][4].center().toPoint())
    ui("h3 → k5").setValue(2.5)
    net = screen.lab.step.before
    assert (net.sizes, net.weights[1][2, 4]) == ([2, 8, 8, 1], 2.5)
    assert ui("The output for every pair of inputs").outputs[0, 0] == pytest.approx(net.predict([-3.4, 3.4])[0, 0])
    pick("Hidden neurons", "3")
    assert screen.grab().width() and screen.lab.step.before.sizes == [2, 3, 1]


def test_a_change_of_activation_is_told_and_a_chosen_one_stays(screen, pick, ui):
    pick("Problem", "Circle")
    assert (ui("Activation").currentText(), "tanh" in ui("progress").text()) == ("tanh", True)
    pick("Activation", "relu")
    pick("Problem", "XOR")
    assert [each.name for each in screen.lab.step.before.activations] == ["relu", "sigmoid"]


def test_noise_brings_test_points_with_a_curve_of_their_own(screen, click, ui):
    assert len(ui("Error, by step").curves) == 1
    ui("Noise").setValue(6)
    click("Step")
    test = ui("Error, by step").curves[1]
    assert (ui("noise share").text(), test.name, test.y[-1]) == ("30%", "test", screen.lab.test_error)


def test_painted_points_are_learned_kept_and_erased(screen, pick, draw, click, until, ui):
    def drag_at(height):
        draw([[ui(DecisionMap).position_of(x, height).toTuple() for x in np.linspace(-2, 2, 40)]], ui(DecisionMap))

    pick("Problem", "Your own")
    assert screen.grab().width() and not ui("run").isEnabled()
    drag_at(1)
    click("Add 0")
    drag_at(-1)
    click("Run")
    until(lambda: "Solved" in ui("progress").text())
    assert screen.lab.step.before.predict([[0, 1], [0, -1]]).round().tolist() == [[1], [0]]
    assert screen.lab.right(screen.lab.tests) == len(screen.lab.tests) > 10
    pick("Problem", "XOR")
    pick("Problem", "Your own")
    click("Erase")
    drag_at(1)
    assert set(screen.lab.training.targets.ravel()) == {0}
    click("Reset")
    assert screen.grab().width() and len(screen.lab.training) == 0


def test_a_click_on_a_weight_pauses_so_that_it_can_be_typed_over(screen, click, ui):
    for _ in range(2):
        click("Run")
        assert ui("run").text() == "Pause"
        click("x1 → h1")
        assert ui("run").text() == "Run"


@pytest.mark.parametrize("activation", ["relu", "gelu"])
def test_numbers_that_overflow_leave_a_way_back(screen, activation, pick, click, ui):
    pick("Problem", "Circle")
    pick("Activation", activation)
    ui("Learning rate").setValue(100)
    ui("Weight decay").setValue(10)
    for _ in range(30):
        click("Step")
    assert screen.grab().width() and np.isnan(screen.lab.step.error)
    assert "overflowed" in ui("progress").text()
    click("New weights")
    assert screen.lab.step.error < 40
