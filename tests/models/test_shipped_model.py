from dataclasses import replace

import numpy as np
import pytest
from handwriting import arc

from network import read
from network.core.calibration import at_temperature, calibration_error, fit_temperature
from network.ink.marks import to_floats
from network.models.library import SHIPPED_PATH
from network.training.recipes import PRESETS, recipe_of


def test_it_scores_what_its_card_says(inkling, shipped):
    (result,) = inkling("evaluate", "mnist", "--json").objects
    assert result["count"] == 10_000
    assert result["accuracy"] == pytest.approx(shipped.card.scores["mnist_test"], abs=0.0003)
    assert result["accuracy"] >= 0.99
    assert result["calibration_error"] < 0.02


def test_it_was_made_by_its_preset_and_is_small(shipped):
    assert shipped.card.status == "finished"
    assert replace(recipe_of(shipped), threads=1) == replace(PRESETS["shipped"].recipe, threads=1)
    assert SHIPPED_PATH.stat().st_size <= 6_000_000


def test_the_temperature_that_spoiled_calibration_is_found_again(shipped, digits):
    frames = to_floats(digits.pixels[:3000])
    usual = fit_temperature(shipped.network.predict(frames), digits.classes[:3000])
    timid = at_temperature(shipped.network, 2).predict(frames)
    assert fit_temperature(timid, digits.classes[:3000]) == pytest.approx(usual / 2, rel=0.02)


def test_calibration_error_by_plain_arithmetic():
    confidences, right = np.array([0.9, 0.9, 0.5, 0.5]), np.array([True, True, True, False])
    assert calibration_error(confidences, right) == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ([[[0, 92], [22, 84], [52, 48], [70, 0], [68, 100]]], "1"),
        ([arc(60, 36, 60, 36, -80, 290)], "0"),
        ([[[46, 0], [2, 64], [50, 66], [72, 54], [66, 36], [52, 40], [46, 100]]], "4"),
        ([[*arc(28, 26, 27, 24, -20, -390), [62, 4], [54, 2], [52, 30], [48, 100]]], "9"),
    ],
    ids=["french", "wide", "looped 4", "looped 9"],
)
def test_it_reads_other_countries_hands(strokes, text):
    assert read(strokes).text == text
