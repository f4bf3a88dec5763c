import re
from dataclasses import replace

import numpy as np
import pytest
from handwriting import ROOT, written
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from gui.inside.screen import InsideScreen
from gui.widgets.bars import Bars
from gui.widgets.diagram import Diagram
from gui.widgets.stages import Stages
from gui.widgets.tiles import Legend
from network import Network, evidence, load_model
from network.explain.pruning import switched_off
from network.models import library
from network.models.library import BUNDLED
from network.models.model import Model


@pytest.fixture
def inside(draw, ui, do):
    draw(written("8", scale=1.5, at=(60, 30)))
    do("inside")
    return ui(InsideScreen)


@pytest.mark.parametrize(
    ("sizes", "activation"), [([784, 10], "tanh"), ([784, 1, 11], "tanh"), ([784, 1000, 10, 12, 10], "gelu")]
)
def test_every_view_works_for_any_model(inside, until, sizes, activation, pick, ui, state):
    state.answering.choose(library.add(Model(Network(sizes, activation, bias=False, seed=0))).path)
    until(lambda: len(ui(Diagram).scene.values) == len(sizes))
    inside.grab()
    inside.show_view("Why?")
    until(lambda: ui("The nearest training samples").frames)
    inside.show_view("Neurons")
    pick("Layer", "Outputs")
    until(lambda: ui("neuron").text() == "The output for 0" and ui("What the neuron looks for").frames[0].any())
    inside.show_view("Map")
    until(lambda: ui("The map").own)
    inside.grab()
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


def test_neurons_are_switched_off_plainly_and_the_rest_saved_as_a_smaller_model(
    inside, until, click, digits, model_name, ui, state
):
    click("try tiny")
    tiny, before = load_model("tiny"), BUNDLED["tiny"].read_bytes()
    inside.show_view("Neurons")
    until(ui("How many of the least useful neurons are off").isEnabled)
    ui("How many of the least useful neurons are off").setValue(5)
    click("Switch it off")
    off, tests = state.answering.off, digits.take(slice(2000))
    altered = replace(tiny, network=switched_off(tiny.network, off))
    assert (len(off), ui("altered").isVisible()) == (6, True)
    assert ui(Bars).outputs == pytest.approx(altered.network.predict(state.live.guess.mark.frame)[0], abs=1e-5)
    until(
        lambda: f"{tiny.is_right_on(tests).mean():.1%} → {altered.is_right_on(tests).mean():.1%}" in ui("cost").text()
    )
    outputs = ui(Bars).outputs
    click("save as a smaller model")
    until(lambda: model_name() == "Tiny pruned")
    assert (sum(state.answering.model.network.sizes[1:-1]), ui("altered").isVisible()) == (26, False)
    assert ui(Bars).outputs == pytest.approx(outputs, abs=1e-5)
    assert BUNDLED["tiny"].read_bytes() == before


def test_switching_all_on_by_keyboard_hands_the_keys_back_to_the_screen(inside, until, click, press, ui, state):
    click("try tiny")
    inside.show_view("Neurons")
    until(ui("How many of the least useful neurons are off").isEnabled)
    ui("How many of the least useful neurons are off").setValue(5)
    ui("altered").setFocus()
    press("Space")
    assert (len(state.answering.off), inside.main.hasFocus()) == (0, True)


def test_the_drawing_lies_among_its_kind_on_the_map_and_a_click_takes_a_digit(inside, until, qtbot, digits, ui, state):
    inside.show_view("Map")
    scatter = ui("The map")
    until(lambda: scatter.own)
    places = scatter.atlas.places
    assert digits.classes[np.linalg.norm(places - scatter.own[0], axis=1).argmin()] == 8
    qtbot.mouseClick(scatter, Qt.LeftButton, pos=QPointF(*scatter.on_screen(places[0])).toPoint())
    assert state.live.reading.text == str(digits.classes[0])


def test_the_smallest_change_can_be_tried(inside, click_bar, until, click, answer, ui):
    click_bar(3)
    until(ui("try it").isVisible)
    assert "speaks most for 8" in ui("finding").text()
    click("try it")
    assert answer() == "3"


def test_a_card_is_copied_as_a_picture(inside, click, ui):
    click("Copy as a picture")
    assert QApplication.clipboard().image().width() == 2 * ui(Diagram).parentWidget().width()
    QApplication.clipboard().clear()
