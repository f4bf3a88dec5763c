import re

import pytest
from handwriting import ROOT, written
from PySide6.QtCore import QPoint, Qt

from gui.draw.screen import DrawScreen
from gui.inside.ideal_view import IdealView
from gui.inside.panel import InsidePanel
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.inside.why_view import WhyView
from gui.widgets.bars import Bars
from gui.widgets.diagram import Diagram
from gui.widgets.stages import Stages
from gui.widgets.tiles import Legend, Strip
from network import Network, evidence
from network.models import library
from network.models.model import Model


@pytest.fixture
def inside(draw, ui, do):
    do("inside")
    draw(written("8", scale=1.5, at=(60, 30)))
    return ui(InsidePanel)


@pytest.mark.parametrize("sizes", [[784, 10], [784, 1, 11], [784, 1000, 10, 12, 10]])
def test_every_view_works_for_any_model(inside, until, sizes, ui, state):
    state.answering.choose(library.add(Model(Network(sizes, "tanh", bias=False, seed=0))).path)
    until(lambda: ui(Strip).digits and len(ui(Diagram).scene.values) == len(sizes))
    ui(SignalView).grab()
    inside.setCurrentWidget(ui(WhyView))
    assert ui(Strip).digits
    inside.setCurrentWidget(ui(StepView))
    until(lambda: ui("workings").text())
    for stage in range(5):
        ui(Stages).go_to(stage)
        ui(StepView).grab()
        assert "=" in ui("workings").text()
    inside.setCurrentWidget(ui(IdealView))
    until(lambda: ui("The ideal input for 5").values.any())


def test_a_neuron_is_chosen_by_pointer_or_keys(inside, qtbot, until, ui):
    diagram = ui(Diagram)
    until(lambda: diagram.scene.links)
    qtbot.mouseClick(diagram, Qt.LeftButton, pos=diagram.grids()[1].centre(5).toPoint())
    qtbot.keyClick(diagram, Qt.Key_Down)
    assert ui("neuron").text().startswith("Neuron 6 of hidden layer 1")
    assert {link.target for link in diagram.scene.links[0]} == {6}


def test_clicking_a_bar_asks_why_not_that(inside, qtbot, until, shipped, ui, state):
    until(lambda: ui(Diagram).scene.links)
    bars = ui(Bars, ui(DrawScreen))
    qtbot.mouseClick(bars, Qt.LeftButton, pos=QPoint(80, round(bars.height() * 3.5 / 11)))
    until(lambda: ui(Legend).accessibleName().endswith("for 3 to for 8"))
    expected = evidence(shipped.network, state.live.guess.mark.frame, 8, against=3)
    assert ui("The drawing, coloured by evidence").values == pytest.approx(expected / abs(expected).max())


def test_a_closed_panel_does_no_work(inside, draw, qtbot, ui, do):
    do("inside")
    diagram = ui(Diagram)
    scene = diagram.scene
    draw(written("1", at=(300, 30)))
    qtbot.wait(60)
    assert diagram.scene is scene


def test_the_bars_move_at_the_end_of_a_step_on_a_copy(inside, until, click, answer, ui):
    view = ui(StepView)
    inside.setCurrentWidget(view)
    until(ui("next stage").isEnabled)
    target, before = ui("The target").currentIndex(), ui(Bars, view).outputs
    for _ in range(4):
        assert (ui(Bars, view).outputs == before).all()
        click("next stage")
    assert ui(Bars, view).outputs[target] > before[target] + 0.3
    assert answer() == "8"


def test_opening_the_panel_does_not_grow_the_window(window, inside, qtbot):
    qtbot.wait(50)
    assert window.size().toTuple() == (1024, 610)
    assert inside.height() <= inside.parentWidget().height()


def test_a_models_own_labels_are_on_its_bars_and_buttons(inside, ui, state):
    state.answering.choose(ROOT / "tests/stored/model-2.npz")
    assert re.findall(r"([^,]+): \d+%", ui(Bars).accessibleDescription()) == ["★", " <b>ring</b>", " not a digit"]
    assert ui("It was ★").isEnabled()
    for view in (WhyView, StepView, IdealView, SignalView):
        inside.setCurrentWidget(ui(view))
        inside.grab()
    assert ui("The target").itemText(1) == "<b>ring</b>"
