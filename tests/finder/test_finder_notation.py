"""School arithmetic that does not keep to one line: fractions, powers, roots and column sums."""

from fractions import Fraction

import numpy as np
import pytest
from finder_reader import read
from handwriting import DIGITS, arc, bounds, drawn_into_a_picture, set_out, stack, written

from network.data.notation import Column, Power, Root, Stack, latex, plain
from network.data.pages.dice import Dice
from network.reading.corrections import Correction, Verdict


@pytest.mark.parametrize(
    ("text", "spelled", "result"),
    [
        ([Stack(["1"], ["2"]), "+", Stack(["3"], ["4"]), "="], "1/2+3/4=", "1.25"),
        ([Stack([*"7+9"], ["2"]), "="], "(7+9)/2=", "8"),
        ([*"6÷", Stack(["3"], ["4"]), "="], "6÷(3/4)=", "8"),
        (["3", Stack(["1"], ["2"]), *"+4="], "3 1/2+4=", "7.5"),
        (["2", Power([*"10"]), "="], "2^10=", "1024"),
        (["2", Power([*"-4"]), "="], "2^(-4)=", "0.0625"),
        ([*"5+2", Power(["3"]), *"×2="], "5+2^3×2=", "21"),
        ([Root([*"49"]), "="], "√49=", "7"),
        ([Root([*"7+9"]), *"+2="], "√(7+9)+2=", "6"),
        ([*"30%×20="], "30%×20=", "6"),
        ([Column([[*"135"], [*"73"]], "+", [])], "135+73=", "208"),
        ([Column([[*"52"], [*"7"], [*"30"]], "+", [])], "52+7+30=", "89"),
        ([Column([[*"64"], [*"28"]], "-", [])], "64-28=", "36"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_notation_is_read_and_worked_out(text, spelled, result):
    for ink in (set_out(text), drawn_into_a_picture(set_out(text))):
        reading = read(ink)
        assert (reading.rows, reading.result) == ([[spelled]], result)


@pytest.mark.parametrize("gap", [8, 18, 35])
@pytest.mark.parametrize("terms", [("1", "2"), ("3", "4"), ("12", "5"), ("1", "100"), ("1+2", "3")])
def test_a_stacked_fraction_is_read_however_close_its_bar(terms, gap):
    fraction = Stack(*map(list, terms))
    assert read(stack(fraction, gap)).text == plain([fraction])


@pytest.mark.parametrize(("answer", "is_right"), [("208", True), ("108", False)])
def test_an_answer_under_a_column_is_checked(answer, is_right):
    reading = read(set_out([Column([[*"135"], [*"73"]], "+", [*answer])]))
    assert (reading.text, reading.check, reading.result) == (f"135+73={answer}", is_right, None)


def test_a_carry_is_no_operand():
    strokes = set_out([Column([[*"58"], [*"27"]], "+", [])])
    assert read(strokes + written("1", scale=0.45, at=(bounds(strokes)[2] - 130, -65))).result == "85"


def test_a_raised_dot_in_a_sum_means_times():
    reading = read(written("3") + written(".", at=(85, -48)) + written("4=", at=(112, 0)))
    assert (reading.text, reading.result) == ("3×4=", "12")


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ([*written("12"), *written("34", at=(0, 190)), [[-10, 310], [150, 310]]], "12 34"),
        ([*written("4"), [[0, 140], [66, 140]], np.add(DIGITS["5"][0], [0, 143])], "4 5"),
        ([[*arc(28, 24, 27, 24, 0, -360), [50, 130]], *written("0", scale=0.7, at=(80, 0))], "90"),
        ([*written("2"), *written("3", at=(85, -14)), *written("5", at=(170, 6))], "235"),
    ],
    ids=["an underline", "the cap of a 5", "a long tail", "a wavering digit"],
)
def test_plain_writing_is_not_taken_for_notation(strokes, text):
    assert read(strokes).text == text


def test_a_digit_after_a_fraction_does_not_join_its_denominator():
    reading = read(set_out([Stack(["3"], ["4"]), *"5="]))
    assert (reading.text, reading.result) == ("3/4 5=", None)


@pytest.mark.parametrize(("verdict", "text", "result"), [(Verdict.ONE_MARK, "5", "32"), (Verdict.LEVEL, None, "23")])
def test_an_exponent_can_be_corrected_or_brought_down(verdict, text, result):
    strokes = set_out(["2", Power(["3"]), "="])
    boxes = tuple(stroke.box for stroke in read(strokes).found[1].mark.strokes)
    assert read(strokes, [Correction(boxes, verdict, text)]).result == result


def test_latex():
    text = [Stack([*"1,5"], [Root(["2"])]), "×", "2", Power([*"10"]), "%"]
    assert latex(text) == r"\frac{1{,}5}{\sqrt{2}}\times 2^{10}\%"


def some_term(dice):
    """A text and its value."""
    one, other = dice.randint(2, 30), dice.randint(2, 9)
    return dice.choice(
        [
            ([*str(one)], Fraction(one)),
            ([Stack([*str(one)], [str(other)])], Fraction(one, other)),
            ([*str(one), Power([str(other)])], Fraction(one**other)),
            ([Root([*str(other**2)])], Fraction(other)),
        ]
    )


def test_random_expressions_are_written_read_and_worked_out():
    dice, misread = Dice(0), []
    for _ in range(40):
        (left, one), (right, other), sign = some_term(dice), some_term(dice), dice.choice("+-×")
        text = [*left, sign, *right, "="]
        reading = read(set_out(text))
        if reading.text == plain(text):
            assert Fraction(reading.sums[0].value) == {"+": one + other, "-": one - other, "×": one * other}[sign]
        else:
            misread.append(reading.confidence)
    assert len(misread) <= 2
    assert all(confidence < 0.9 for confidence in misread)
