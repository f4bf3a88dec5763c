import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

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
