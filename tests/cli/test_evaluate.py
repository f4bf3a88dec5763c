import shutil
from pathlib import Path

import numpy as np
import pytest
from handwriting import pictured, stroke_file, written
from PIL import Image

from network import load_model, read


def off_the_diagonal(result):
    return np.sum(result["confusion"]) - np.trace(result["confusion"])


def test_a_blank_picture_is_not_a_digit(inkling):
    for label in ("none", "7"):
        Path("data", label).mkdir(parents=True)
    Image.new("L", (90, 90), 255).save("data/none/blank.png")
    pictured("7").save("data/7/seven.png")
    (result,) = inkling("evaluate", "data", "--json").objects
    assert (result["accuracy"], result["per_digit"]) == (1, {"7": 1, "none": 1})
    assert result["calibration_error"] < 0.1


@pytest.mark.parametrize(
    ("label", "text", "is_right"),
    [
        ("12+7", "12+7", True),
        ("12-7", "12+7", False),
        ("1 2", "12", False),
        ("12", "17", False),
        ("12", "127", False),
        ("+", "7", False),
        ("1=2", "1+2", False),
        ("none", "77", False),
        ("none", "+", True),
    ],
)
def test_every_record_is_in_the_matrix_and_only_a_wrong_one_is_off_its_diagonal(inkling, label, text, is_right):
    (result,) = inkling("evaluate", stroke_file("s.jsonl", [(label, written(text))]), "--json").objects
    assert result["accuracy"] == is_right
    assert np.sum(result["confusion"]) > 0
    assert (off_the_diagonal(result) == 0) == is_right


def test_training_data_is_known_under_any_name(inkling, small_csv):
    inkling("train", "--preset", "linear", "--data", small_csv, "--epochs", "1", "--out", "m.npz")
    shutil.move(small_csv, "renamed.csv")
    result = inkling("evaluate", "renamed.csv", "mnist", "--model", "m.npz", "--json")
    own, unseen = result.objects
    assert 540 <= own["trained_on"] < 600, "a tenth was held back"
    assert (unseen["trained_on"], result.code) == (0, 0)
    (note,) = result.err.splitlines()
    assert f"was trained on {own['trained_on']} of these 600 samples" in note


def test_the_shipped_model_knows_mnists_training_digits(inkling, small_csv):
    assert "Shipped was trained on" in inkling("evaluate", small_csv).err


def test_what_was_taught_counts_as_training_data_and_still_does_after_more_training(inkling, small_csv):
    stroke_file("s.jsonl", [(text, written(text)) for text in "27"])
    assert inkling("evaluate", "s.jsonl", "--model", "tiny").err == ""
    inkling("teach", "s.jsonl", "--model", "tiny", "--out", "taught.npz")
    inkling("train", "--start-from", "taught.npz", "--data", small_csv, "--epochs", "1", "--out", "further.npz")
    for model in ("taught.npz", "further.npz"):
        assert "trained on 2 of these 2" in inkling("evaluate", "s.jsonl", "--model", model).err


@pytest.mark.parametrize("other", ["ring", "none"])
def test_a_symbol_may_be_called_a_question_mark(inkling, other):
    stroke_file("s.jsonl", [("?", written("7")), (other, written("0"))])
    inkling("train", "--data", "s.jsonl", "--layers", "16", "--epochs", "2", "--repeats", "40", "--out", "m.npz")
    (guess,) = read(written("7"), load_model("m.npz")).guesses
    assert (guess.text, guess.is_unread, guess.rival) == ("?", False, other)
    assert not inkling("read", "s.jsonl", "--model", "m.npz").out.startswith("s.jsonl #1: ?  (not a digit")

    stroke_file("t.jsonl", [("?", written("7")), ("none", written("7"))])
    (result,) = inkling("evaluate", "t.jsonl", "--model", "m.npz", "--json").objects
    assert result["per_digit"] == {"?": 1, "none": 0}
