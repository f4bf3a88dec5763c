"""Notation that Inkling does not read must not pass for something that it does."""

import numpy as np
import pytest
from handwriting import DIGITS, arc, written

from network import read
from network.ink.drawing import Drawing
from network.reading.corrections import relabel, split
from network.reading.reader import Reader

CUBED = written("2") + written("3", scale=0.55, at=(80, -15))


def fraction(above, below, gap=18, left=0):
    widths = [np.concatenate(written(each))[:, 0].max() for each in (above, below)]
    bar = np.array([[left - 15, 100 + gap], [left + max(widths) + 15, 101 + gap]])
    top, bottom = (left + (max(widths) - width) / 2 for width in widths)
    return [*written(above, at=(top, 0)), bar, *written(below, at=(bottom, 100 + 2 * gap))]


@pytest.mark.parametrize("gap", [8, 18, 35])
@pytest.mark.parametrize("terms", [("1", "2"), ("3", "4"), ("12", "5"), ("1", "100"), ("1+2", "3")])
def test_a_stacked_fraction_is_one_unread_mark(terms, gap):
    assert read(fraction(*terms, gap)).text == "?"


@pytest.mark.parametrize("shift", [-12, 12])
@pytest.mark.parametrize("terms", [("1", "2"), ("3", "4"), ("12", "5")])
def test_a_fraction_whose_bar_is_off_centre_is_never_two_sure_numbers(terms, shift):
    strokes, bar = fraction(*terms, gap=20), len(written(terms[0]))
    strokes[bar] += [0, shift]
    assert read(strokes).confidence < 0.9


def test_a_sum_of_stacked_fractions_has_no_result():
    signs = written("+", at=(110, 65)) + written("=", at=(350, 65))
    reading = read(fraction("1", "2") + fraction("3", "4", left=230) + signs)
    assert (reading.text, reading.result) == ("?+?=", None)
    assert "slash" in reading.obstacle


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ([*written("12 34"), [[-20, 270], [160, 270]], *written("46", at=(0, 290))], "12 34 46"),
        (
            [*written("25"), *written("13", at=(0, 220)), [[-20, 340], [160, 340]], *written("38", at=(0, 360))],
            "25 13 38",
        ),
        ([*written("12 34"), [[-10, 115], [110, 115]]], "12 34"),
        ([*written("4"), [[0, 140], [66, 140]], np.add(DIGITS["5"][0], [0, 143])], "4 5"),
    ],
    ids=["a column sum", "a roomy one", "an underline", "the cap of a 5"],
)
def test_other_bars_between_digits_make_no_fraction(strokes, text):
    assert read(strokes).text == text


def test_a_digit_after_a_long_tail_is_not_raised():
    nine = [[*arc(28, 24, 27, 24, 0, -360), [50, 130]]]
    assert "power" not in read(nine + written("0", scale=0.7, at=(80, 0))).in_words()


def test_the_user_can_take_a_fraction_apart(shipped):
    ink, reader = Drawing.of(fraction("12", "34")), Reader(shipped)
    assert {"12", "34"} <= set(reader.read(ink, [split(reader.read(ink).found[0])]).text.split())


def test_a_raised_digit_is_in_doubt_until_the_user_vouches_for_it(shipped):
    ink, reader = Drawing.of(CUBED), Reader(shipped)
    reading = reader.read(ink)
    assert reading.confidence < 0.6
    assert "power" in reading.in_words()
    assert reader.read(ink, [relabel(reading.found[1], "3")]).confidence > 0.9


@pytest.mark.parametrize("foot", [-10, 5, 20, 40])
@pytest.mark.parametrize(("before", "after"), [("2", "="), ("5", "="), ("10", "×2="), ("5+2", "="), ("2", "+1=")])
def test_a_sum_with_a_power_has_no_result(before, after, foot):
    right = np.concatenate(written(before))[:, 0].max()
    power = written("3", scale=0.5, at=(right + 15, foot - 50))
    reading = read(written(before) + power + written(after, at=(right + 70, 0)))
    assert (reading.result, "power" in reading.obstacle) == (None, True)
