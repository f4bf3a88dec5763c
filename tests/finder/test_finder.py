import subprocess
import sys

import numpy as np
import pytest
from handwriting import ROOT

from network.data.pages.dice import Dice
from network.data.pages.examples import small_stock
from network.data.pages.generator import some_page
from network.finder import outputs as out
from network.finder.convnet import FINDER_PATH, look_at
from network.finder.look import Look
from network.finder_reading.scoring import FEATURES
from network.ink.marks import middles_of
from network.training.finder_targets import targets_for, true_marks
from network.training.scoring_fit import fit, fit_scoring


def pages(count, seed=0):
    dice = Dice(seed)
    return [
        some_page(small_stock(), dice, is_strip=number % 3 == 0, is_photo=number % 2 == 0) for number in range(count)
    ]


def test_the_numpy_pass_gives_what_pytorch_gave():
    with np.load(FINDER_PATH) as file:
        assert look_at(file["example_page"]) == pytest.approx(file["example_outputs"], abs=0.1)


def test_its_weights_are_small():
    assert FINDER_PATH.stat().st_size < 4_000_000


def test_generated_pages_repeat_with_their_seed():
    assert all((one.page == other.page).all() for one, other in zip(pages(12), pages(12), strict=True))


def test_every_readable_mark_has_a_hot_cell_with_its_box():
    readable = with_a_box = 0
    for generated in pages(150):
        values, weights = targets_for(generated)
        assert np.isfinite([values, weights]).all() and np.abs(generated.page).max() <= 1
        rows, columns = np.nonzero(values[..., out.HEAT.start])
        middles = np.column_stack([columns, rows] * 2) * out.CELL + out.CELL / 2
        boxes = middles + values[rows, columns, out.BOX] * out.LENGTH * [-1, -1, 1, 1]
        marks = true_marks(generated)
        readable += marks.is_readable.sum()
        with_a_box += sum(np.isclose(boxes, box, atol=0.01).all(axis=1).any() for box in marks.boxes[marks.is_readable])
    assert with_a_box > 0.99 * readable > 500  # two marks may share a cell


def test_the_shipped_finder_finds_the_marks_of_fresh_pages():
    is_found = []
    for generated in pages(60, seed=1):
        marks, found = true_marks(generated), Look(generated.page, 0j, 1).detections
        for box, kind in zip(marks.boxes[marks.is_readable], marks.kinds[marks.is_readable], strict=True):
            is_there = np.abs(middles_of(found.boxes) - middles_of(box[None])) < 6
            is_found.append((is_there & (found.chances > 0.5) & (found.traits.kinds.argmax(axis=1) == kind)).any())
    assert np.mean(is_found) > 0.78  # the pages are hard on purpose


def test_the_fit_recovers_the_weights_that_made_its_examples():
    random = np.random.default_rng(0)
    weights, values = random.normal(0, 0.5, len(FEATURES)), random.normal(size=(4000, 5, len(FEATURES)))
    right = (values @ weights + random.gumbel(size=(4000, 5))).argmax(axis=1)
    assert fit(values, right) == pytest.approx(weights, abs=0.1)


def test_a_short_fit_trusts_the_finder_and_the_model():
    for weights in fit_scoring(small_stock(), pages=60).values():
        assert weights["the finder's kind"] > 0
        assert weights["the finder's digit"] + weights["the model's digit"] > 0


def test_reading_strokes_imports_nothing_heavy():
    script = """
import sys, network
from network.finder_reading.reader import Reader
from network.ink.drawing import Drawing
Reader(network.load_model()).read(Drawing.of([[[0, 0], [0, 99]]]))
print(*{"scipy", "PIL", "torch"} & {*sys.modules})
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert result.stdout == "\n"
