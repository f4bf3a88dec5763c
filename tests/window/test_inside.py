import re

import pytest
from handwriting import ROOT, written
from PySide6.QtCore import Qt

from gui.inside.screen import InsideScreen
from gui.widgets.bars import Bars
from gui.widgets.diagram import Diagram
from gui.widgets.stages import Stages
from gui.widgets.tiles import Legend
from network import Network, evidence
from network.models import library
from network.models.model import Model


@pytest.fixture
def inside(draw, ui, do):
    draw(written("8", scale=1.5, at=(60, 30)))
    do("inside")
    return ui(InsideScreen)


@pytest.mark.parametrize("sizes", [[784, 10], [784, 1, 11], [784, 1000, 10, 12, 10]])
def test_every_view_works_for_any_model(inside, until, sizes, ui, state):
    state.answering.choose(library.add(Model(Network(sizes, "tanh", bias=False, seed=0))).path)
    until(lambda: len(ui(Diagram).scene.values) == len(sizes))
    inside.grab()
    inside.show_view("Why?")
    until(lambda: ui("The nearest training digits").frames)
    inside.show_view("One step")
    until(ui(Stages).isVisible)
    for stage in range(5):
        ui(Stages).tabs.pick(stage)
        inside.grab()
        assert "=" in ui("workings").text()


def test_a_blank_page_lights_nothing_and_the_small_canvas_draws_on_the_shared_page(draw, answer, until, ui, do):
    do("inside")
    assert not any(each.any() for each in ui(Diagram).scene.values)
    draw(written("4", at=(60, 60)), ui("inside canvas"))
    until(lambda: ui(Diagram).scene.values[-1].argmax() == 4)
    do("draw")
    assert answer() == "4"


def test_a_neuron_is_chosen_by_pointer_or_keys_and_its_numbers_are_the_networks(inside, qtbot, shipped, ui, state):
    diagram = ui(Diagram)
    (_, centre), (below, _) = list(diagram.columns()[2].centres.items())[3:5]
    qtbot.mouseClick(diagram, Qt.LeftButton, pos=centre.toPoint())
    qtbot.keyClick(diagram, Qt.Key_Down)
    assert ui("neuron").text() == f"Layer 2, neuron {below}"
    assert ui("activation").text() == f"{shipped.network.forward(state.live.guess.mark.frame)[2][0, below]:.2f}"


def test_clicking_a_bar_asks_why_not_that(inside, click_bar, until, shipped, ui, state):
    click_bar(3)
    until(lambda: ui(Legend).accessibleName().endswith("for 3 to for 8"))
    expected = evidence(shipped.network, state.live.guess.mark.frame, 8, against=3)
    assert ui("The drawing, coloured by evidence").frames[0] == pytest.approx(expected / abs(expected).max())


def test_a_hidden_screen_does_no_work(inside, draw, qtbot, ui, do):
    diagram = ui(Diagram)
    do("draw")
    scene = diagram.scene
    draw(written("1", at=(300, 30)))
    qtbot.wait(60)
    assert diagram.scene is scene


def test_the_bars_move_at_the_end_of_a_step_on_a_copy(inside, until, click, answer, ui):
    inside.show_view("One step")
    until(ui(Stages).isVisible)
    target, before = ui("The target").currentIndex(), ui(Bars).outputs
    for _ in range(4):
        assert (ui(Bars).outputs == before).all()
        click("next stage")
    assert ui(Bars).outputs[target] > before[target] + 0.3
    assert answer() == "8"


def test_a_models_own_labels_are_on_its_bars(inside, ui, state):
    state.answering.choose(ROOT / "tests/stored/model-2.npz")
    assert set(re.findall(r"([^,]+): \d+%", " " + ui(Bars).accessibleDescription())) <= {
        " ★",
        " <b>ring</b>",
        " not a digit",
    }
    for name in inside.views:
        inside.show_view(name)
        inside.grab()
    assert ui("The target").itemText(1) == "<b>ring</b>"
