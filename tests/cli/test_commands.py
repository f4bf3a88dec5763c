import csv
import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, pictured, stroke_file, written

from network import Network, __version__, load_model
from network.ink.marks import to_floats
from network.models import library
from network.models.model import Model
from network.training.command import command_for
from network.training.recipes import PRESETS, recipe_of


def test_read_prints_a_line_for_each_record_in_order(inkling):
    stroke_file("s.jsonl", [(None, written("407")), (None, []), (None, written("K"))])
    pictured("5").save("p.png")
    found = inkling("read", "s.jsonl", "p.png", "--json").objects
    assert [(each["source"], each["text"]) for each in found] == [
        ("s.jsonl", "407"),
        ("s.jsonl", ""),
        ("s.jsonl", "?"),
        ("p.png", "5"),
    ]
    assert found[0]["digits"][0]["box"] == [0, 0, 70, 100]
    assert np.argmax(found[0]["digits"][2]["outputs"]) == 7
    assert len(inkling("read", "s.jsonl", "*.png").out.splitlines()) == 4


def test_a_bad_file_prints_no_result_and_the_others_are_still_read(inkling, small_csv):
    Path("cut.csv").write_text(small_csv.read_text()[:-99])
    pictured("5").save("p.png")
    result = inkling("read", "cut.csv", "missing.png", "p.png")
    assert result.code == 1
    assert [line.split(":")[0] for line in result.out.splitlines()] == ["p.png"]
    assert [line.split(":")[1] for line in result.err.splitlines()] == [" cut.csv", " missing.png"]


def test_a_file_name_never_becomes_a_formula(inkling):
    names = ["=1+1.png", "@sum.png", "a,b;c.png"]
    for name in names:
        pictured("5").save(name)
    assert inkling("read", *names, "--out", "out.csv").code == 0
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert [row["source"] for row in rows] == ["./=1+1.png", "./@sum.png", "a,b;c.png"]
    assert all(row["text"] == "5" and 0.5 < float(row["confidence"]) <= 1 for row in rows)


def test_evaluate_counts_whole_records_and_refusals(inkling):
    labelled = [("12", "12"), ("13", "12"), ("none", "1K"), ("none", "7"), ("7", "K"), ("7", "77")]
    stroke_file("s.jsonl", [(label, written(text)) for label, text in labelled])
    (result,) = inkling("evaluate", "s.jsonl", "--json").objects
    assert (result["count"], result["accuracy"]) == (6, 2 / 6)
    confusion = np.array(result["confusion"])
    assert [confusion[place] for place in ((1, 1), (3, 2), (10, 10), (10, 7), (7, 10), (7, 11))] == [2, 1, 1, 1, 1, 1]
    assert "33.33% right (2 of 6)" in inkling("evaluate", "s.jsonl").out


def test_a_folder_is_labelled_by_its_subfolders(inkling):
    for label in "38":
        Path("set", label).mkdir(parents=True)
        pictured(label).save(f"set/{label}/a.png")
    Path("set/3/.DS_Store").write_text("clutter")
    assert inkling("evaluate", "set", "--json")[::2] == (0, "")
    pictured("5").save("set/astray.png")
    result = inkling("evaluate", "set", "--json")
    assert (result.code, result.objects[0]["count"]) == (0, 2)
    assert "left out astray.png" in result.err
    Path("set/8/bad.png").write_text("broken")
    result = inkling("evaluate", "set", "--json")
    assert (result.code, result.objects[0]["count"], result.objects[0]["accuracy"]) == (1, 2, 1)
    assert "bad.png" in result.err
    assert "no labels" in inkling("evaluate", "set/3/a.png").err


def test_xor_prints_its_falling_error_and_four_predictions(inkling):
    lines = inkling("train", "--preset", "xor").out.splitlines()
    errors = [float(line.split()[-1]) for line in lines[:-4]]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] <= 0.001
    assert [round(float(line.split()[4])) for line in lines[-4:]] == [0, 1, 1, 0]
    assert library.entries() == []


def test_a_trained_model_goes_to_the_library_under_a_free_name(inkling, small_csv):
    for _ in range(2):
        assert inkling("train", "--preset", "classic", "--data", small_csv, "--name", "a/b: <c>").code == 0
    first, second = load_model("a/b: <c>"), load_model("A/B: <c> 2")
    assert (first.network.weights[0] == second.network.weights[0]).all()
    assert (first.network.sizes, first.network.biases) == ([784, 200, 10], [])
    assert inkling("evaluate", "mnist", "--model", "a/b: <c>", "--json").objects[0]["accuracy"] > 0.75
    assert "sure" not in inkling("read", small_csv, "--model", "a/b: <c>").out


def test_training_further_starts_from_the_model_and_leaves_it_alone(inkling, small_csv):
    inkling("train", "--preset", "linear", "--data", small_csv, "--out", "first")
    before = Path("first").read_bytes()
    inkling("train", "--start-from", "first", "--epochs", 1, "--out", "second")
    assert load_model("second").card.curves[0].loss < load_model("first").card.curves[0].loss / 2
    assert Path("first").read_bytes() == before
    assert inkling("train", "--start-from", "first", "--layers", "784,9,10").code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="the command is quoted for PowerShell there")
def test_the_copied_command_repeats_the_recipe(inkling, small_csv):
    data = small_csv.rename("-it's $(odd).csv")
    recipe = replace(
        PRESETS["default"].recipe, layers=(784, 9, 11), batch_size=None, epochs=1, data=str(data), bias=False
    )
    assert inkling(*shlex.split(command_for(recipe))[1:], "--out", "m.npz").code == 0
    assert replace(recipe_of(load_model("m.npz")), repeats=1) == recipe


def test_runs_that_go_wrong_name_the_rate_and_the_batch(inkling, small_csv):
    diverged = inkling(
        "train", "--preset", "linear", "--layers", "32,32", "--learning-rate", "1e20", "--data", small_csv
    )
    assert diverged.code == 1
    assert "learning rate 1e+20 and batch size 128" in diverged.err
    stuck = inkling("train", "--preset", "classic", "--batch-size", 500, "--epochs", 1, "--samples", 5000)
    assert "at chance" in stuck.err
    assert "learning rate 0.2 and batch size 500" in stuck.err


@pytest.mark.parametrize(
    "words",
    [
        ["read"],
        ["train", "--epochs", "many"],
        ["train", "--layers", "784,7"],
        ["train", "--loss", "x"],
        ["raed", "photo.jpg"],
        ["train", "--preset", "xor", "--data", "mnist"],
        *(["train", f"--{name}", "9" * 401] for name in ("epochs", "batch-size", "samples", "seed", "learning-rate")),
        ["train", "--layers", "99999"],
    ],
)
def test_a_wrong_call_exits_with_2(inkling, words):
    result = inkling(*words)
    assert (result.code, result.out) == (2, "")
    assert result.err


def test_data_with_one_label_is_refused(inkling):
    result = inkling("train", "--data", stroke_file("sevens.jsonl", [("7", written("7"))] * 20))
    assert (result.code, library.entries()) == (1, [])
    assert "at least two labels" in result.err


def test_a_model_has_its_presets_name_only_while_that_is_true(inkling, small_csv):
    for settings in (["--epochs", 1], ["--layers", "16,16"]):
        inkling("train", "--preset", "linear", "--data", small_csv, *settings)
    assert [entry.card.name for entry in library.entries()] == ["784-16-16-10", "No hidden layer, epochs 1"]


def test_threads_are_not_offered_where_they_do_nothing(monkeypatch):
    apple = "import numpy; numpy.show_config = lambda _: {'Build Dependencies': {'blas': {'name': 'accelerate'}}}"
    monkeypatch.chdir(ROOT)
    shown = run_without_display("-c", apple + "; import main; main.main()", "train", "--help").stdout
    assert ("--seed" in shown, "--threads" in shown) == (True, False)


def test_help_and_version(inkling):
    assert "inkling train --preset xor" in inkling("train", "--help").out
    assert inkling("--version").out == f"inkling {__version__}\n"


@pytest.mark.parametrize(
    "net",
    [
        None,
        Network([784, 9, 8, 10], ["tanh", "relu", "sigmoid"], bias=False, seed=0),
        Network([784, 9, 8, 10], ["gelu", "leaky_relu", "gelu"], seed=0),
    ],
)
def test_onnx_gives_our_outputs(inkling, shipped, digits, net):
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    model = Model(net) if net else shipped
    model.save("m.npz")
    assert inkling("export", "--model", "m.npz", "--out", "m.onnx").code == 0
    onnx.checker.check_model("m.onnx", full_check=True)
    assert json.loads(onnx.load("m.onnx").metadata_props[0].value) == model.labels
    frames = to_floats(digits.pixels[:50])
    (outputs,) = runtime.InferenceSession("m.onnx").run(None, {"input": frames})
    assert outputs == pytest.approx(model.network.predict(frames), abs=1e-4)


def test_export_names_its_extra(inkling, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    result = inkling("export", "--out", "m.onnx")
    assert result.code == 1
    assert "inkling-digits[onnx]" in result.err


def run_without_display(*words):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    return subprocess.run([sys.executable, *map(str, words)], env=environment, capture_output=True, text=True)


def test_reading_strokes_needs_no_display_and_nothing_heavy():
    result = run_without_display(
        "-X", "importtime", ROOT / "main.py", "read", stroke_file("s.jsonl", [(None, written("7"))])
    )
    assert result.stdout.startswith("s.jsonl: 7")
    assert not [name for name in ("PySide6", "scipy", "pyqtgraph") if name in result.stderr]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_says_when_there_is_no_display_or_a_library_is_missing(monkeypatch):
    result = run_without_display(ROOT / "main.py")
    assert result.returncode == 1
    assert "no display" in result.stderr

    from gui import display

    def load(name):
        if name == "libxcb-icccm.so.4":
            raise OSError

    monkeypatch.setattr("ctypes.CDLL", load)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    assert display.display_problem().endswith("sudo apt install libxcb-icccm4")
