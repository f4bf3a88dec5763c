import pytest
from handwriting import written
from PySide6.QtCore import QPoint, Qt

from network import Network, evidence, library
from network.model import Model


@pytest.fixture
def inside(window, draw):
    assert window.inside is None
    window.commands.inside.trigger()
    draw(written("8", scale=1.5, at=(60, 30)))
    return window.inside


@pytest.mark.parametrize("sizes", [[784, 10], [784, 1, 11], [784, 1000, 10, 12, 10]])
def test_every_view_works_for_any_model(window, inside, until, sizes):
    window.answerer.choose(library.add(Model(Network(sizes, "tanh", bias=False, seed=0))).path)
    until(lambda: inside.signal.favourites.digits and len(inside.signal.diagram.scene.values) == len(sizes))
    inside.signal.grab()
    inside.setCurrentWidget(inside.why)
    assert inside.why.nearest.digits
    inside.setCurrentWidget(inside.step)
    until(lambda: inside.step.step)
    for stage in range(5):
        inside.step.stages.go_to(stage)
        inside.step.grab()
        assert "=" in inside.step.stages.numbers.text()
    inside.setCurrentWidget(inside.ideal)
    until(lambda: inside.ideal.tiles[5].values.any())


def test_a_neuron_is_chosen_by_pointer_or_keys(inside, qtbot, until):
    diagram = inside.signal.diagram
    until(lambda: diagram.scene.links)
    qtbot.mouseClick(diagram, Qt.LeftButton, pos=diagram.grids()[1].centre(5).toPoint())
    qtbot.keyClick(diagram, Qt.Key_Down)
    assert inside.signal.details.text().startswith("Neuron 6 of hidden layer 1")
    assert {link.target for link in diagram.scene.links[0]} == {6}


def test_clicking_a_bar_asks_why_not_that(window, inside, qtbot, until, shipped):
    until(lambda: inside.signal.diagram.scene.links)
    bars = window.panel.bars
    qtbot.mouseClick(bars, Qt.LeftButton, pos=QPoint(80, round(bars.height() * 3.5 / 11)))
    until(lambda: inside.why.legend.accessibleName().endswith("for 3 to for 8"))
    expected = evidence(shipped.network, window.reader.digit.mark.frame, 8, against=3)
    assert inside.why.picture.values == pytest.approx(expected / abs(expected).max())


def test_a_closed_panel_does_no_work(window, inside, draw, qtbot):
    window.commands.inside.trigger()
    scene = inside.signal.diagram.scene
    draw(written("1", at=(300, 30)))
    qtbot.wait(60)
    assert inside.signal.diagram.scene is scene


def test_the_bars_move_at_the_end_of_a_step_on_a_copy(window, inside, until, click, answer):
    view = inside.step
    inside.setCurrentWidget(view)
    until(view.next.isEnabled)
    target, before = view.target.currentIndex(), view.bars.outputs
    for _ in range(4):
        assert (view.bars.outputs == before).all()
        click(view.next)
    assert view.bars.outputs[target] > before[target] + 0.3
    assert answer() == "8"


def test_xor_takes_typed_weights_steps_back_and_offers_a_way_out(inside, click, until):
    view = inside.xor
    inside.setCurrentWidget(view)
    for box in view.boxes.values():
        box.setValue(1)
        box.setValue(0)
    assert "Error 0.5. Stuck" in view.status.text()
    click(view.restart)
    before = view.status.text(), view.boxes[1, 2, 0].value()
    click(view.forward)
    assert view.boxes[1, 2, 0].value() != before[1]
    click(view.back)
    assert (view.status.text(), view.boxes[1, 2, 0].value()) == before
    click(view.run)
    until(lambda: view.lab.steps_taken > 50)


def test_a_weight_can_be_typed_with_a_decimal_comma(inside, qtbot):
    box = inside.xor.boxes[0, 0, 0]
    box.selectAll()
    qtbot.keyClicks(box, "0,15")
    qtbot.keyClick(box, Qt.Key_Return)
    assert inside.xor.lab.step.before.weights[0][0, 0] == pytest.approx(0.15)


def test_opening_the_panel_does_not_grow_the_window(window, inside, qtbot):
    qtbot.wait(50)
    assert window.size().toTuple() == (1024, 610)
    assert inside.height() <= inside.parentWidget().height()
