import numpy as np
import pytest
from handwriting import DIGITS, arc, written

from network.ink.drawing import Drawing
from network.reading.reader import Reader, find_marks


def text_of(model, strokes):
    return Reader(model).read(Drawing.of(strokes)).text


@pytest.mark.parametrize("seed", range(40))
def test_moving_scaling_or_reordering_leaves_a_reading_alone(shipped, seed):
    random = np.random.default_rng(seed)
    scribble = [
        random.normal(0, 20, (random.integers(1, 9), 2)).cumsum(axis=0) + random.uniform(0, 200, 2) for _ in range(4)
    ]
    strokes = scribble if seed % 2 else written(str(random.integers(10_000)), gap=random.uniform(2, 40))
    scale, offset = 10 ** random.uniform(-3, 3), random.uniform(-1e3, 1e3, 2)
    moved = [strokes[index] * scale + offset for index in random.permutation(len(strokes))]
    before, after = (Reader(shipped).read(Drawing.of(each)) for each in (strokes, moved))
    assert before.text == after.text
    for one, other in zip(before.guesses, after.guesses, strict=True):
        assert one.outputs == pytest.approx(other.outputs, abs=0.02)


@pytest.mark.parametrize("text", ["0123456789", "45", "54", "111", "12 345", "7 2"])
def test_numbers_are_read_in_order(shipped, text):
    assert text_of(shipped, written(text)[::-1]) == text


def test_slanted_neighbours_whose_boxes_overlap_are_two_digits(shipped):
    strokes = [stroke @ [[1, 0], [-0.3, 1]] for stroke in written("1707", gap=12)]
    boxes = [mark.box for mark in find_marks(Drawing.of(strokes))]
    assert boxes[1].right > boxes[2].left
    assert text_of(shipped, strokes) == "1707"


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ([[[8, 0], [0, 55], [42, 55]], [[52, 10], [50, 100]]], "4"),
        ([DIGITS["5"][0], [[24, -6], [80, -8]]], "5"),
        ([[[30, 0], [0, 78], [40, 80]], [[54, 30], [50, 100]]], "4"),
        ([arc(30, 50, 30, 50, 100, 260), arc(30, 50, 30, 50, -80, 80)], "0"),
        ([arc(30, 22, 22, 22), arc(30, 74, 27, 26)], "8"),
        ([*DIGITS["7"], [[18, 52], [66, 50]]], "7"),
        ([[[0, 0], [0, 100]], [[60, 0], [60, 100]], [[0, 50], [60, 50]]], "?"),
    ],
)
def test_a_sign_made_of_separate_strokes_stays_one(shipped, strokes, text):
    assert text_of(shipped, strokes) == text_of(shipped, strokes[::-1]) == text


@pytest.mark.parametrize("stray", [[[200, 300]], [[-40, 10], [-37, 13]], [[30, -25]]])
def test_an_accidental_dot_changes_nothing(stray):
    (clean,), (dotted,) = (find_marks(Drawing.of(strokes)) for strokes in (DIGITS["3"], [stray, *DIGITS["3"]]))
    assert (clean.frame == dotted.frame).all()


@pytest.mark.parametrize(("text", "depth"), [("71", 104), ("407", 115), ("77", 150), ("7", 120)])
def test_an_underline_is_ignored(shipped, text, depth):
    assert text_of(shipped, [*written(text), [[-10, depth], [85 * len(text), depth + 3]]]) == text


@pytest.mark.parametrize("strokes", [[], [[[5, 5]]], [[[5, 5], [5, 5]]], [[[5, 5]], [[90, 40]]]])
def test_clicks_alone_are_no_ink(shipped, strokes):
    assert text_of(shipped, strokes) == ""


def test_what_is_not_a_digit_is_a_question_mark(shipped):
    face = [arc(50, 50, 50, 50), arc(50, 55, 28, 22, 20, 160), [[34, 30], [34, 36]], [[66, 30], [66, 36]]]
    assert (text_of(shipped, written("4X2")), text_of(shipped, face)) == ("4?2", "?")
