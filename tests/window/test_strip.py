"""The network under the canvas."""

from dataclasses import replace

import numpy as np
import pytest
from handwriting import pictured, tabled, written
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QScrollArea

from gui.draw.network_strip import NetworkStrip
from gui.inside.screen import InsideScreen
from gui.widgets.diagram import Diagram
from gui.widgets.tiles import Legend
from network import Network, read
from network.data.store import Store
from network.models import library
from network.models.model import Model
from network.reading.found import Row
from network.reading.reading import Reading
from network.reading.wording import remark_on

NAMES = ("pixels", "neurons", "bars")


def place_of(picture, part):
    points = (QPoint(x, y) for y in range(1, picture.height(), 2) for x in range(1, picture.width(), 2))
    return next(point for point in points if picture.part_at(QPointF(point)) == part)


def test_it_follows_the_mark_under_the_pen(draw, ui, qtbot, state, until, answer):
    draw(written("0", at=(30, 50)))
    down, across = written("4", at=(150, 50))
    draw([down])
    draw([across], lift=False)
    assert ui("bars").outputs.argmax() == 4
    assert ui("pixels").frame == pytest.approx(state.live.found.mark.to_frame())
    qtbot.mouseRelease(ui("canvas"), Qt.LeftButton, pos=QPoint(*map(round, across[-1])))
    draw(written("7", at=(260, 50)), lift=False)
    assert ui("bars").outputs.argmax() == 7
    until(lambda: answer() == "047")  # once the pen rests


def test_afterwards_it_shows_the_mark_that_is_to_be_checked(draw, ui, state, shipped):
    torn = shipped.network.copy()  # between 4 and 9, whose outputs are made the same
    torn.weights[-1][:, 9] = torn.weights[-1][:, 4]
    torn.biases[-1][9] = torn.biases[-1][4]
    state.answering.choose(library.add(Model(torn)).path)
    draw(written("453", at=(30, 50)))
    weakest = min(state.live.reading.found, key=lambda each: each.confidence)
    assert (weakest.is_doubtful, weakest is state.live.reading.found[0]) == (True, True)
    assert ui("pixels").frame == pytest.approx(weakest.mark.to_frame())


def test_it_shows_the_networks_own_values(draw, ui, state, shipped):
    draw(written("3", at=(60, 60)))
    values = [each[0] for each in shipped.network.forward(state.live.guess.mark.to_frame())]
    assert set(ui("neurons").shown) == set(np.argsort(-values[1])[:9])
    assert np.concatenate(ui("later layers").values) == pytest.approx(np.concatenate(values[2:-1]))


def test_pointing_tells_a_pixels_value_and_where_a_neuron_looks(draw, ui, qtbot, shipped):
    draw(written("3", at=(60, 60)))
    pixels, neurons = ui("pixels"), ui("neurons")
    darkest = int(pixels.frame.argmax())
    qtbot.mouseMove(pixels, place_of(pixels, (0, darkest)))
    assert ui("pixels title").text() == f"This pixel is {pixels.frame.max():.2f}"
    qtbot.mouseMove(neurons, place_of(neurons, (1, neurons.shown[4])))
    assert pixels.field == pytest.approx(shipped.network.weights[0][:, neurons.shown[4]])
    qtbot.mouseMove(ui("canvas"), QPoint(9, 9))
    assert (pixels.field, ui("pixels title").text()) == (None, "784 pixels")


def test_a_click_opens_a_neuron_or_a_bar_in_inside_and_teaches_nothing(draw, ui, qtbot, do, click_bar, until):
    draw(written("8", at=(60, 60)))
    qtbot.mouseClick(ui("later layers"), Qt.LeftButton, pos=place_of(ui("later layers"), (3, 17)))
    assert (ui(Diagram).isVisible(), ui("neuron").text()) == (True, "Layer 3, neuron 17")
    do("draw")
    click_bar(3)
    until(lambda: ui(Legend).accessibleName().endswith("for 3 to for 8"))
    assert (ui(InsideScreen).views["Why?"].isVisible(), Store().names()) == (True, [])


@pytest.mark.parametrize(
    "sizes",
    [[784, 10], [784, 1, 10], [784, 16, 16, 10], [784, *[12] * 62, 10], [784, 20, 3000, 100]],
    ids=["no hidden layer", "one neuron", "tiny", "64 layers", "100 labels"],
)
def test_it_fits_any_model(window, draw, ui, qtbot, state, sizes):
    draw(written("3", at=(60, 60)))
    qtbot.mouseMove(ui("later layers"), place_of(ui("later layers"), (3, 200)))
    state.answering.choose(library.add(Model(Network(sizes, "tanh", seed=0), is_of_symbols=sizes[-1] > 10)).path)
    qtbot.wait(20)
    for name in (*NAMES, "later layers"):
        qtbot.mouseMove(ui(name), ui(name).rect().center())
        window.grab()
    assert all(ui(name).isVisible() for name in NAMES)
    assert ui("later layers").isVisible() == (len(sizes) > 3)
    assert ui("bars").outputs.argmax() in ui("bars").places()
    assert (ui(QScrollArea).horizontalScrollBar().maximum(), ui(QScrollArea).verticalScrollBar().maximum()) == (0, 0)


def test_it_follows_a_change_of_theme_at_once(window, draw, do):
    draw(written("3", at=(60, 60)))
    strip = window.findChild(NetworkStrip)
    do("theme")
    at_once = strip.grab().toImage()
    strip.refresh()
    assert strip.grab().toImage() == at_once


def test_it_grows_with_the_window_and_shrinks_again(window, ui, qtbot):
    small = ui("pixels").width()
    window.resize(1920, 1080)
    qtbot.waitUntil(lambda: ui("pixels").width() == 2 * small)
    window.resize(1024, 640)
    qtbot.waitUntil(lambda: ui("pixels").width() == small)


def test_it_folds_away_for_a_picture_and_comes_back(state, until, ui, click, do):
    pictured("42").save("photo.png")
    tabled([["1", "2"], ["3", "4"]]).save("table.png")
    state.files.open("photo.png")
    until(lambda: state.live.reading.found)
    assert not ui("pixels").isVisible()
    click("Show the network at work")
    assert (ui("pixels").isVisible(), ui("pixels").frame.any()) == (True, True)
    state.files.open("table.png")
    until(lambda: state.live.reading.cells)
    assert not ui("pixels").isVisible()
    do("clear")
    assert ui("pixels").isVisible()


def test_the_empty_page_has_things_to_try(click, answer, draw, ui, do, state):
    click("Work out a sum")
    assert state.live.reading.result == "9"
    do("clear")
    click("Turn a 4 into a 9")
    assert (answer(), ui("hint").text()) == ("4", "Close the top, and watch the 9 grow.")
    draw([[stroke.points[0] for stroke in state.document.strokes]])
    assert answer() == "9"


def test_a_doubtful_digit_says_how_to_fix_it_and_a_fixed_one_claims_no_certainty(draw, ui, state, qtbot, answer):
    state.answering.choose(library.add(Model(Network([784, 10], "tanh", seed=0))).path)
    draw(written("1", at=(60, 60)))
    assert state.live.found.is_doubtful
    assert ui("hint").text() == "Click the mark to fix it."
    state.live.choose(0)
    qtbot.keyClick(ui("canvas"), "7")
    assert (answer(), ui("verdict").text()) == ("7", "as you said")


def test_the_verdict_on_a_lone_digit_is_not_at_odds_with_its_bars():
    (guess,) = read(written("4")).found
    outputs = np.zeros(11)
    outputs[[4, 9]] = 0.7, 0.3
    wavering = replace(guess, outputs=outputs, confidence=0.97)
    assert remark_on(Reading((Row.of_one(wavering),))) == ("or perhaps a 9", True)
