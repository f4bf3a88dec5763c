import gc
import weakref

import numpy as np
import pytest
from handwriting import DIGITS, arc, pictured, written

from network import read
from network.ink.drawing import Drawing
from network.reading.parts import WHOLE, cut, whole
from network.reading.reader import Reader


def text_of(model, strokes):
    return Reader(model).read(Drawing.of(strokes)).text


@pytest.mark.parametrize("seed", range(40))
def test_moving_scaling_or_reordering_leaves_a_reading_alone(shipped, seed):
    random = np.random.default_rng(seed)
    scribble = [
        random.normal(0, 20, (random.integers(1, 9), 2)).cumsum(axis=0) + random.uniform(0, 200, 2) for _ in range(4)
    ]
    text = "".join(random.choice([*"0123456789.,-+×÷/=() "], 6)) + "1"
    strokes = scribble if seed % 2 else written(text, gap=random.uniform(2, 40))
    scale, offset = 10 ** random.uniform(-3, 3), random.uniform(-1e3, 1e3, 2)
    moved = [strokes[index] * scale + offset for index in random.permutation(len(strokes))]
    before, after = (Reader(shipped).read(Drawing.of(each)) for each in (strokes, moved))
    assert before.text == after.text
    assert before.confidence == pytest.approx(after.confidence, abs=0.02)
    for one, other in zip(before.guesses, after.guesses, strict=True):
        assert one.outputs == pytest.approx(other.outputs, abs=0.02)


@pytest.mark.parametrize("text", ["0123456789", "45", "54", "111", "12 345", "7 2"])
def test_numbers_are_read_in_order(shipped, text):
    assert text_of(shipped, written(text)[::-1]) == text


def test_slanted_neighbours_whose_boxes_overlap_are_two_digits(shipped):
    strokes = [stroke @ [[1, 0], [-0.3, 1]] for stroke in written("1707", gap=12)]
    boxes = [mark.box for mark in [each.mark for each in read(strokes).found]]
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
    (clean,), (dotted,) = (
        [each.mark for each in read(strokes).found] for strokes in (DIGITS["3"], [stray, *DIGITS["3"]])
    )
    assert (clean.frame == dotted.frame).all()


@pytest.mark.parametrize(("text", "depth"), [("71", 104), ("407", 115), ("77", 150), ("7", 120)])
def test_an_underline_is_ignored(shipped, text, depth):
    assert text_of(shipped, [*written(text), [[-10, depth], [85 * len(text), depth + 3]]]) == text


@pytest.mark.parametrize("strokes", [[], [[[5, 5]]], [[[5, 5], [5, 5]]], [[[5, 5]], [[90, 40]]]])
def test_clicks_alone_are_no_ink(shipped, strokes):
    assert text_of(shipped, strokes) == ""


def test_what_is_not_a_digit_is_a_question_mark(shipped):
    face = [arc(50, 50, 50, 50), arc(50, 55, 28, 22, 20, 160), [[34, 30], [34, 36]], [[66, 30], [66, 36]]]
    assert (text_of(shipped, written("4K2")), text_of(shipped, face)) == ("4?2", "?")


LINES = [
    "3.5",
    "3,75",
    "1,000",
    "-42",
    "-.5",
    "1/2",
    "17/20",
    "(12)",
    "10:45",
    "6×3",
    "8÷2",
    "12+7=",
    "(3.5-1)×20=",
    "24/06/25",
]


@pytest.mark.parametrize("text", LINES)
def test_signs_are_read_in_strokes_and_in_pictures(text):
    assert read(written(text)).text == read(pictured(text)).text == text


def test_every_model_reads_sums(inkling):
    inkling("train", "--preset", "linear", "--epochs", 1, "--out", "linear.npz")
    assert read(written("(3+0)×2="), "linear.npz").result == "6"


@pytest.mark.parametrize(
    ("text", "gap", "rows"),
    [("12_34", 20, [["12", "34"]]), ("2456", 110, [["2456"]]), ("12_+_3 45_6", 20, [["12+3"], ["45", "6"]])],
)
def test_a_gap_is_judged_against_the_writers_own_spacing(text, gap, rows):
    assert read(written(text, gap=gap)).rows == rows


def test_a_percent_sign_is_not_cut_into_digits():
    assert read(written("50%")).text == read(pictured("50%")).text == "50?"


@pytest.mark.parametrize("lean", [-25, 0, 20, 45, 70])
def test_a_lone_stroke_is_a_one(lean):
    assert read([[[lean, 0], [0, 100]]]).text == "1"


def test_digits_joined_in_one_stroke_are_split():
    assert read([np.concatenate(written("20", gap=12))]).text == "20"


def test_ink_that_is_left_out_lowers_the_confidence():
    underlined = [*written("407"), [[-10, 115], [255, 118]]]
    assert read(underlined).confidence < 0.9 < read(written("407")).confidence


@pytest.mark.parametrize("seed", range(30))
def test_every_stroke_is_in_a_mark_or_accounted_for(shipped, seed):
    random = np.random.default_rng(seed)
    scribbles = [
        random.normal(0, 15, (random.integers(1, 9), 2)).cumsum(axis=0) + random.uniform(0, 400, 2) for _ in range(seed)
    ]
    drawing = Drawing.of([*written(LINES[seed % len(LINES)], gap=random.uniform(-5, 30)), *scribbles])
    reading = Reader(shipped).read(drawing)
    keys = [key for each in (*reading.found, *reading.left_out) for key in each.keys]
    assert len(keys) == len(set(keys))
    for stroke in drawing.strokes:
        assert {key for key in keys if key[0] is stroke} in (whole(stroke).keys, {part.key for part in cut(stroke)})
    assert 0 <= reading.confidence <= 1


@pytest.mark.parametrize("last", range(9))
def test_a_draft_reads_what_is_by_the_pen_and_the_lift_reads_as_ever(shipped, last):
    strokes, reader = list(Drawing.of(written("(12+7)×3")).strokes), Reader(shipped)
    strokes.append(strokes.pop(last))
    reader.read(Drawing(tuple(strokes[:-1])))
    drawing = Drawing(tuple(strokes))
    draft = reader.read(drawing, growing=strokes[-1])
    assert (strokes[-1], WHOLE) in {key for each in draft.found for key in each.keys}
    assert draft.text == "(12+7)×3" or last in (0, 6)  # a bracket's partner is read again only on the lift
    lifted, fresh = reader.read(drawing), Reader(shipped).read(drawing)
    assert (lifted.text, lifted.confidence) == (fresh.text, pytest.approx(fresh.confidence, abs=1e-4))


def test_a_mixed_number_is_not_summed_as_one_fraction():
    reading = read(written("2_1/2+3=", gap=12))
    assert (reading.text, reading.result) == ("2 1/2+3=", None)


def test_what_is_known_of_a_stroke_goes_with_it():
    drawing = Drawing.of([np.concatenate(written("20", gap=12))])
    stroke = weakref.ref(drawing.strokes[0])
    cut(stroke())
    del drawing
    gc.collect()
    assert stroke() is None


@pytest.mark.parametrize("text", [".5", ".25"])
def test_a_number_may_begin_with_its_point(text, shipped):
    assert Reader(shipped).read(Drawing.of(written(text))).text == text


@pytest.mark.parametrize("gap", [8, 16, 24])
@pytest.mark.parametrize("digit", "0123456789")
def test_a_close_leading_point_is_never_dropped_with_confidence(digit, gap):
    reading = read(written(f".{digit}", gap=gap))
    assert reading.text == f".{digit}" or reading.confidence < 0.9


@pytest.mark.parametrize("digit", "0358")
def test_a_click_well_before_a_digit_is_no_point(digit, shipped):
    assert text_of(shipped, written(f".{digit}", gap=45)) == digit


def test_dust_before_a_pictured_digit_is_no_point():
    page = pictured("5", scale=3, at=(90, 50))
    page.paste(0, (45, 345, 49, 349))
    assert (read(page).text, read(pictured(".5", scale=3, pen=12, gap=15)).text) == ("5", ".5")


def test_an_eight_of_two_flat_rings_is_one_digit(shipped):
    assert text_of(shipped, [arc(45, 24, 42, 24), arc(45, 74, 48, 26)]) == "8"
