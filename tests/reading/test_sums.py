import csv
from dataclasses import replace
from pathlib import Path

import pytest
from handwriting import stroke_file, written

from network import read
from network.reading.reading import Reading
from network.reading.sums import NoResult, work_out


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
    assert "check the 7" in Reading((doubted,)).in_words()


@pytest.mark.parametrize(
    ("strokes", "obstacle"),
    [
        (written("12+ 34="), "line above"),
        (written("2") + written("3", scale=0.55, at=(80, -15)) + written("=", at=(140, 0)), "power"),
        (written("3") + written(".", at=(85, -48)) + written("4=", at=(112, 0)), "times"),
    ],
)
def test_what_is_not_plainly_one_line_of_arithmetic_has_no_result(strokes, obstacle):
    assert read(strokes).result is None
    assert obstacle in read(strokes).obstacle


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
