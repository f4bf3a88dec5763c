import numpy as np
import pytest
from handwriting import written

from gui.inside.screen import InsideScreen
from gui.inside.step_view import StepView
from gui.widgets.bars import Bars
from gui.widgets.diagram import Diagram
from gui.widgets.stages import DELTAS, Stages
from network import Network
from network.models import library
from network.models.model import Card, Model


@pytest.fixture
def open_step(draw, do, until, ui, state):
    def on_a_four(network=None):
        if network:
            state.answering.choose(library.add(Model(network, Card(name="Mine"))).path)
        draw(written("4", at=(60, 60)))
        do("inside")
        ui(InsideScreen).show_view("One step")
        until(ui(Stages).isVisible)
        return ui(StepView)

    return on_a_four


def test_it_opens_on_the_right_answer_and_on_the_links_of_one_neuron(open_step, ui):
    view = open_step()
    scene = ui(Diagram, view).scene
    layer, neuron = scene.ringed
    assert (ui("The target").currentText(), view.step.targets.argmax()) == ("4", 4)
    assert view.step.error_after < view.step.error
    assert [len(each) for each in scene.shown.values()] == [5, 5, 5, 11]
    assert {link.target for link in scene.links[layer - 1]} == {link.source for link in scene.links[layer]} == {neuron}


def test_a_model_that_is_only_guessing_is_not_taught_its_own_guess(open_step, ui, state):
    open_step(Network([784, 8, 10], loss="cross_entropy", seed=1))
    assert state.live.guess.winner != 4
    assert ui("The target").currentText() == "4"


def test_an_untrained_copy_moves_the_bars_and_the_model_stays(open_step, until, click, pick, answer, ui):
    open_step()
    pick("What learns", "an untrained copy")
    until(lambda: ui(Bars).outputs[4] < 0.3)
    before = ui(Bars).outputs
    for _ in range(4):
        assert (ui(Bars).outputs == before).all()
        click("next stage")
    assert (ui(Bars).outputs[4] > 0.5, answer()) == (True, "4")


def test_deltas_are_drawn_on_one_scale_across_the_layers(open_step, ui):
    view = open_step(Network([784, *[8] * 7, 10], "sigmoid", "cross_entropy", seed=0))
    view.stages.tabs.pick(DELTAS)
    diagram = ui(Diagram, view)
    picture = view.grab().toImage()

    def vividness(layer):
        centres = (diagram.mapTo(view, each.toPoint()) for each in diagram.columns()[layer].centres.values())
        return max(picture.pixelColor(centre).saturationF() for centre in centres)

    assert np.abs(view.step.deltas[0]).max() < 0.001
    assert vividness(1) < 0.05 < 0.7 < vividness(8)
