import pytest
from PySide6.QtCore import Qt

from gui.inside.panel import InsidePanel
from gui.playground.xor_view import XorView
from gui.widgets.number_box import NumberBox


@pytest.fixture
def view(do, ui):
    do("inside")
    ui(InsidePanel).setCurrentWidget(ui(XorView))
    return ui(XorView)


def test_xor_takes_typed_weights_steps_back_and_offers_a_way_out(view, click, until, ui):
    for box in (each for each in view.findChildren(NumberBox) if each.accessibleName() != "Learning rate"):
        box.setValue(1)
        box.setValue(0)
    assert "Error 0.5. Stuck" in ui("xor status").text()
    click("New weights")
    before = ui("xor status").text(), ui("bias of y").value()
    click("Step")
    assert ui("bias of y").value() != before[1]
    click("Back")
    assert (ui("xor status").text(), ui("bias of y").value()) == before
    click("Run")
    until(lambda: view.lab.steps_taken > 50)


def test_a_weight_can_be_typed_with_a_decimal_comma(view, qtbot, ui):
    box = ui("x1 → h1")
    box.selectAll()
    qtbot.keyClicks(box, "0,15")
    qtbot.keyClick(box, Qt.Key_Return)
    assert view.lab.step.before.weights[0][0, 0] == pytest.approx(0.15)
