import csv
import json
from pathlib import Path

import numpy as np
import pytest
from handwriting import ODD_SIGN, ROOT, pictured, stroke_file, written

import network
from network.data.formats.archive import read_archive, set_in_archive
from network.data.sets import SymbolSet, new_set, symbol_sets
from network.models import library

NAMES = {"K": "Kay", "X": "=cross", "%": "é <b>"}
STORED = ROOT / "tests/stored"
QUICK = ("--repeats", 150)


@pytest.fixture
def symbols():
    slants = [np.array([[1, 0], [lean, 1]]) for lean in (-0.1, 0, 0.1)]
    records = [(name, [each @ slant for each in written(sign)]) for sign, name in NAMES.items() for slant in slants]
    return stroke_file("Signs.jsonl", records)


def test_other_labels_need_no_other_setting_and_get_nothing_of_mnists(symbols, inkling):
    trained = inkling("train", "--data", symbols)
    model = network.load_model("Signs")
    assert (trained.code, "too few samples to tell" in trained.err, "MNIST" in trained.out) == (0, True, False)
    assert (model.labels, model.card.scores, model.card.recipe["styles"]) == (sorted(NAMES.values()), {}, 0)
    for sign, name in NAMES.items():
        assert network.read(written(sign, scale=3), model).text == network.read(pictured(sign), model).text == name
    assert inkling("evaluate", symbols, "--model", "Signs", "--json").objects[0]["accuracy"] == 1
    assert "not a model of Western digits" in inkling("evaluate", "mnist", "--model", "Signs").err
    assert "no output for the label" in inkling("evaluate", symbols).err
    inkling("read", symbols, "--model", "Signs", "--out", "out.csv")
    assert {row[1] for row in csv.reader(Path("out.csv").read_text("utf-8").splitlines()[1:])} == {
        "Kay",
        "'=cross",
        "é <b>",
    }


def test_a_model_of_drawn_symbols_doubts_other_ink(symbols, inkling):
    inkling("train", "--data", symbols)
    assert min(network.read(written(sign), "Signs").confidence for sign in NAMES) > 0.9
    assert np.mean([network.read(written(digit), "Signs").confidence < 0.8 for digit in "0123456789"]) >= 0.8


def test_folders_keep_their_case_and_a_box_is_no_rule(inkling):
    for name, sign in (("Star", "X"), ("star", "+"), ("equals", "=")):
        Path("data", name).mkdir(parents=True, exist_ok=True)
        pictured(sign).save(f"data/{name}/{ord(sign)}.png")
    folders = sorted(path.name for path in Path("data").iterdir())  # two of them are one on some systems
    inkling("train", "--data", "data", "--out", "m.npz", *QUICK)
    assert network.load_model("m.npz").labels == folders
    assert inkling("evaluate", "data", "--model", "m.npz", "--json").objects[0]["accuracy"] == 1


def test_other_numerals_with_the_labels_0_to_9_are_not_taken_for_western_digits(digits, inkling):
    np.savez("other.npz", x=digits.pixels[:600], y=(digits.classes[:600] + 3) % 10)
    assert "right on validation" in inkling("train", "--preset", "default", "--data", "other.npz", "--repeats", 3).out
    card = (model := network.load_model("other")).card
    assert (model.labels, list(card.scores)) == ([*"0123456789"], ["validation"])
    assert (card.recipe["styles"], card.recipe["non_digits"], card.scores["validation"] > 0.7) == (0, 0, True)


def test_a_model_of_symbols_is_taught_trained_further_and_exported(symbols, inkling):
    inkling("train", "--data", symbols, "--non-digits", 0.02, *QUICK)
    wrong = next(name for name in NAMES.values() if name != network.read(ODD_SIGN, "Signs").text)
    inkling("teach", stroke_file("more.jsonl", [(wrong, ODD_SIGN)]), "--model", "Signs", "--out", "taught.npz")
    assert network.read(ODD_SIGN, "taught.npz").text == wrong
    assert inkling("train", "--start-from", "Signs", "--epochs", 1, "--out", "further.npz").code == 0
    assert network.load_model("further.npz").card.recipe["non_digits"] == 0.02
    for path in ("taught.npz", "further.npz"):
        assert inkling("evaluate", symbols, "--model", path, "--json").objects[0]["accuracy"] == 1
    assert "no output for its label" in inkling("train", "--start-from", "shipped", "--data", symbols).err
    runtime = pytest.importorskip("onnxruntime")
    inkling("export", "--model", "Signs", "--out", "m.onnx")
    assert "Kay" in runtime.InferenceSession("m.onnx").get_modelmeta().custom_metadata_map["labels"]


def test_too_many_labels_are_refused(inkling):
    refused = inkling("train", "--data", stroke_file("many.jsonl", [(f"s{each}", written("K")) for each in range(101)]))
    assert (refused.code, "the limit is 100" in refused.err, library.entries()) == (1, True, [])


def test_a_set_whose_note_is_damaged_is_still_listed():
    made = new_set("../Mine")
    assert [each.name for each in symbol_sets()] == ["../Mine"]
    (made.path / "set.info").write_text("{")
    assert [each.key for each in symbol_sets()] == [made.key]


@pytest.mark.parametrize("labels", [["+", "="], ["7", "10"], ["7", "+"]])
def test_labels_that_only_look_like_sums_are_symbols(labels, inkling):
    stroke_file("some.jsonl", [(label, written(label[0].replace("1", "K"))) for label in labels])
    inkling("train", "--data", "some.jsonl", "--repeats", 1)
    assert sorted(network.load_model("some").labels) == sorted(labels)


def test_a_model_of_format_3_and_a_set_of_format_1_open_whole():
    expected, model = (
        json.loads((STORED / "model-3.json").read_text("utf-8")),
        network.load_model(STORED / "model-3.npz"),
    )
    assert model.network.predict(np.linspace(0, 1, 784))[0] == pytest.approx(expected["outputs"], abs=1e-5)
    assert (model.labels, model.is_of_symbols, sorted(model.examples.truths)) == (
        expected["labels"],
        True,
        expected["labels"],
    )
    assert (len(model.card.measures), model.card.seconds) == (expected["measures"], expected["seconds"])
    assert set_in_archive(STORED / "set-1.zip") == SymbolSet("", "Format 1", ["★", "Kay", "undrawn"])
    assert sorted(each.label for each in read_archive(STORED / "set-1.zip")[0]) == ["Kay", "★"]
