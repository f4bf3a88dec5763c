import ast
import runpy

import numpy as np
import pytest
from handwriting import ROOT, written

import network

SCRIPT = ROOT / "docs/minimal_app.py"
SEVEN = [[(80, 70), (190, 70), (120, 220)]]


@pytest.fixture
def window(qtbot):
    """Stands in for Inkling's own window, so that `draw`, `click` and `ui` work on this one."""
    made = runpy.run_path(str(SCRIPT))["Window"]()
    qtbot.addWidget(made)
    made.show()
    yield made
    made.trainer.wait()


def bars(window):
    return [bar.value() for bar in window.bars]


def test_it_is_short_and_uses_only_public_names():
    source = SCRIPT.read_text("utf-8")
    imports = [each for each in ast.parse(source).body if isinstance(each, ast.ImportFrom)]
    (ours,) = (each for each in imports if not each.module.startswith("PySide6"))
    assert ours.module == "network"
    assert {each.name for each in ours.names} <= set(network.__all__)
    assert len(source.splitlines()) <= 150


def test_the_bars_follow_the_pen_and_clear_empties_them(window, draw, click):
    blank = window.picture.pixmap().toImage()
    assert not any(bars(window))
    draw(SEVEN, lift=False)
    assert bars(window)[7] > 80
    assert window.picture.pixmap().toImage() != blank
    click("Clear")
    assert not any(bars(window))
    assert window.picture.pixmap().toImage() == blank


@pytest.mark.parametrize(("size", "corner"), [(50, 10), (60, 200), (240, 20)])
def test_it_reads_every_digit_at_any_size_and_place(window, draw, click, size, corner):
    for digit in range(10):
        strokes = written(str(digit))
        points = np.vstack(strokes)
        draw([(stroke - points.min(axis=0)) * size / np.ptp(points, axis=0).max() + corner for stroke in strokes])
        assert np.argmax(bars(window)) == digit
        click("Clear")


def test_it_trains_a_network_while_the_window_keeps_reading(window, draw, click, until):
    shipped = window.net
    steps = []
    window.progress.valueChanged.connect(steps.append)
    click("Train a new network")
    draw(SEVEN)
    assert bars(window)[7] > 80
    assert not window.train_button.isEnabled()
    until(window.train_button.isEnabled)
    assert steps == [1, 2, 3, 4, 5]
    assert window.net is not shipped
    assert np.argmax(bars(window)) == 7
    frames, digits = network.load_mnist("test")
    assert np.mean(window.net.predict(frames).argmax(axis=1) == digits) > 0.96
