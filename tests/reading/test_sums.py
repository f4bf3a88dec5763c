import csv
from dataclasses import replace
from pathlib import Path

import pytest
from handwriting import stroke_file, written

from network import read
from network.reading.reading import Reading
from network.reading.sums import NoResult, agree, work_out
from network.reading.wording import remark_on


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("12+7", "19"),
        ("2+3×4", "14"),
        ("(2+3)×4", "20"),
        ("8÷2÷2", "2"),
        ("1-2-3", "-4"),
        ("0.1+0.2", "0.3"),
        ("3,5×2", "7"),
        ("1/3", "1/3"),
        ("7÷2", "3.5"),
        ("-5×-2", "10"),
        ("2(3+4)", "14"),
        ("1,000,000+1", "1000001"),
        ("1.000,5+0,125", "1000.625"),
        ("1.000.000+1.000", "1001000"),
        ("1,000,000+1,000", "1001000"),
        ("1.000+2,5", "1002.5"),
        ("1,000+2.5", "1002.5"),
        ("3.142×0.5", "1.571"),
        ("3,142×0,5", "1.571"),
        ("1,000.5+1.250", "1001.75"),
        ("0.125+1", "1.125"),
        ("3.1420×2", "6.284"),
        ("1234.567+1", "1235.567"),
        ("1.5+2,5", "4"),
        ("007+.5", "7.5"),
        ("2^10", "1024"),
        ("2^(-4)", "0.0625"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("√49", "7"),
        ("√(1/4)+8^(1/3)", "2.5"),
        ("√2", "≈1.414213562"),
        ("2√3", "≈3.464101615"),
        ("√2×√2-2", "≈0"),
        ("30%×10", "3"),
        ("2^2%", "0.04"),
        ("(-8)^(1/3)", "-2"),
        ("√2×10^(-50)×10^50", "≈1.414213562"),
        ("20%+30%", "0.5"),
        ("50+10%×50", "55"),
        ("99999999999×99999999999", "9999999999800000000001"),
    ],
)
def test_a_sum_is_worked_out_exactly(text, result):
    assert work_out(text) == result


@pytest.mark.parametrize(
    ("text", "obstacle"),
    [
        ("1÷(2-2)", "divides by zero"),
        ("1+?", "could not be read"),
        ("1,000+1", "thousands or decimals"),
        ("1.000+500", "point in 1.000 could mean thousands or decimals"),
        ("3.142×2", "write 3142 or 3.1420"),
        ("1.000+1,000", "thousands or decimals"),
        ("1.000+0.5+0,5", "thousands or decimals"),
        ("1.000.5", "not a number"),
        ("1+", "not complete"),
        ("", "not complete"),
        ("×2", "not complete"),
        ("(1+2", "no partner"),
        ("1+2)", "no partner"),
        ("1 2", "no sign between"),
        ("1.2.3", "not a number"),
        ("10:45+1", "time"),
        ("6÷2(1+2)", "two things"),
        ("8÷1/2", "two things"),
        ("(" * 999, "limit"),
        ("(" * 199, "not complete|too deeply"),
        ("9^9^9", "1,000 digits"),
        ("9^999×9^999", "1,000 digits"),
        ("√2^(9^9+0.5)", "1,000 digits"),
        ("50+10%", "two things"),
        ("2 1/2+1", "two things"),
        ("6÷2√3", "two things"),
        ("√(-1)", "negative"),
        ("0^0", "no agreed value"),
        ("0^(-1)", "divides by zero"),
        ("1÷(√2×√2-2)", "divides by zero"),
    ],
)
def test_what_is_in_the_way_is_named(text, obstacle):
    with pytest.raises(NoResult, match=obstacle):
        work_out(text)


def test_a_doubtful_mark_gives_no_result():
    (line,) = read(written("12+7=")).lines
    doubted = replace(line, found=(*line.found[:3], replace(line.found[3], confidence=0.6), line.found[4]))
    assert (Reading((line,)).result, Reading((doubted,)).result) == ("19", None)
    assert remark_on(Reading((doubted,))).text.startswith("Check the 7")


def test_a_sum_that_may_have_begun_on_the_line_above_has_no_result():
    reading = read(written("12+ 34="))
    assert (reading.result, "line above" in reading.obstacle) == (None, True)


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


def test_the_commands_know_signs_and_results(inkling):
    texts = ["12+7=", "8÷0=", "-5+3", "-42", "=1+2"]
    stroke_file("s.jsonl", [(text, written(text)) for text in texts])
    first, second, third, *_ = inkling("read", "s.jsonl", "--json", "--out", "out.csv").objects
    assert (first["result"], [each["text"] for each in first["signs"]]) == ("19", ["+", "="])
    assert [each["text"] for each in first["digits"]] == ["1", "2", "7"]
    assert (second["result"], second["obstacle"], third["result"]) == (None, "it divides by zero", None)
    assert "12+7= 19" in inkling("read", "s.jsonl").out
    cells = [row["text"] for row in csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())]
    assert cells == ["12+7=", "8÷0=", "'-5+3", "-42", "'=1+2"]
    assert inkling("evaluate", "s.jsonl", "--json").objects[0]["accuracy"] == 1
