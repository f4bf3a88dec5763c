from dataclasses import replace

import numpy as np
import pytest
from finder_reader import ink_of, read
from handwriting import pictured, tabled, written

from network.finder_reading.reader import Reader
from network.finder_reading.reading import Reading
from network.ink.drawing import Drawing
from network.reading.corrections import Correction, Verdict
from network.reading.sums import agree

MARKS = [["42", "", "340"], ["7", "85", ""], ["", "", ""], ["60", "-9", "2.5"]]


@pytest.mark.parametrize("text", ["3.5", "3,75", "-42", "17/20", "10:45", "6×3", "8÷2", "12+7=", "50%", "4?2"])
def test_a_line_is_read_in_strokes_and_in_a_picture(text):
    assert read(written(text.replace("?", "K"))).text == read(pictured(text.replace("?", "K"))).text == text


@pytest.mark.parametrize("strokes", [[], [[[5, 5]]], [[[5, 5]], [[90, 40]]], [[[0, 0], [0, 1e-300]]]])
def test_clicks_alone_are_no_ink(strokes):
    assert read(strokes).text == ""


@pytest.mark.parametrize("quarters", [0, 1, 2, 3])
def test_a_table_is_read_whichever_way_up(quarters):
    assert read(tabled(MARKS).rotate(90 * quarters, expand=True)).tables == [MARKS]


@pytest.mark.parametrize("seed", range(15))
def test_every_stroke_is_in_a_mark_or_accounted_for(shipped, seed):
    random = np.random.default_rng(seed)
    scribbles = [random.normal(0, 15, (5, 2)).cumsum(axis=0) + random.uniform(0, 400, 2) for _ in range(seed)]
    drawing = Drawing.of([*written("12+7=", gap=random.uniform(-5, 30)), *scribbles])
    reading = Reader(shipped).read(drawing)
    marked = {stroke.whole for each in reading.found for stroke in each.mark.strokes}
    assert marked | set(reading.left_out) == set(drawing.strokes)
    assert not marked & set(reading.left_out)


def test_a_draft_reads_the_stroke_under_the_pen(shipped):
    drawing, reader = Drawing.of(written("42+7")), Reader(shipped)
    reader.read(Drawing(drawing.strokes[:-1]))
    assert reader.draft(drawing).text == "42+7"


@pytest.mark.parametrize("source", [written("47+32="), pictured("47+32=")], ids=["strokes", "picture"])
def test_marks_are_relabelled_deleted_joined_and_split(shipped, source):
    ink, reader = ink_of(source), Reader(shipped)
    found = reader.read(ink).found

    def about(marks, verdict, text=None):
        boxes = [box for each in marks for box in [stroke.box for stroke in each.mark.strokes] or [each.mark.box]]
        return Correction(tuple(boxes), verdict, text)

    joined = about(found[3:5], Verdict.ONE_MARK)
    assert reader.read(ink, [about(found[1:2], Verdict.ONE_MARK, "9")]).result == "81"
    assert reader.read(ink, [about(found[3:4], Verdict.NO_MARK)]).text == "47+2="
    assert len(reader.read(ink, [joined]).found) == 5
    assert reader.read(ink, [joined, about(found[3:5], Verdict.SEVERAL_MARKS)]).text == "47+32="


@pytest.mark.parametrize(
    ("left", "right", "is_true"),
    [
        ("2+2", "4", True),
        ("2+2", "5", False),
        ("2÷3", "0.67", True),
        ("2÷3", "0,7", True),
        ("2÷3", "0.66", False),
        ("7÷2", "4", False),
        ("√2", "1.41", True),
        ("√2×√2", "2", True),
        ("1/3", "33.3%", True),
        ("1/2+1/4", "6/8", True),
        ("0.33", "1÷3", True),
        ("1÷3", "33%", True),
        ("0.2×0.2", "0.0", False),
        ("1÷4", "0.2", False),
        ("1÷4", "0.3", True),
        ("9÷8", "1.125", True),
        ("500+500", "1,000", True),
        ("500+500", "1,001", False),
    ],
)
def test_a_stated_result_may_be_rightly_rounded(left, right, is_true):
    assert agree(left, right) == is_true


def test_each_sum_of_a_worksheet_is_checked():
    reading = read(written("2+2=5____3×4=12 9-3=6 8÷2="))
    assert [(each.check, each.value) for each in reading.sums] == [(False, "4"), (True, "12"), (True, "6"), (None, "4")]
    assert (reading.check, reading.result) == (True, "4")


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        ("2+2=____3+4=7", [(None, "4"), (True, "7")]),
        ("3+4=7+2=9", [(False, "7")]),
        ("12 (2+3)×2=10", [(True, "10")]),
    ],
)
def test_neighbours_do_not_spoil_a_check(text, sums):
    assert [(each.check, each.value) for each in read(written(text)).sums] == sums


def test_a_questions_number_never_gets_a_right_answer_crossed():
    assert read(written("3_2+2=4")).check is not False


def test_a_doubtful_line_is_never_crossed():
    (line,) = read(written("2+2=5")).lines
    doubted = replace(line, found=(*line.found[:4], replace(line.found[4], confidence=0.6)))
    assert (Reading((line,)).check, Reading((doubted,)).check) == (False, None)
