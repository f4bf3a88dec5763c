"""What `--out` may replace, and what becomes of a run when a file cannot be written."""

import csv
import errno
import gzip
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from handwriting import ROOT, finish, pictured, stroke_file, tabled, written

from network import Network, load_model
from network.models import library
from network.models.model import Card, Model
from network.training.recipes import PRESETS
from network.training.run import Run

COMMANDS = {
    "read": ["read", "small.csv"],
    "teach": ["teach", "one.jsonl", "--model", "base.npz"],
    "train": ["train", "--preset", "linear", "--data", "small.csv"],
    "xor": ["train", "--preset", "xor"],
    "export": ["export", "--model", "base.npz"],
}
PRECIOUS = {
    "phone.heic": b"\0\0\0\x18ftypheic" + bytes(50),
    "labels-idx1-ubyte.gz": gzip.compress(b"\0\0\x08\x01\0\0\0\x01\x07"),
    "typo.csv": b"7,o" + b",0" * 783,
    "marks.csv": b"name,mark\r\nA,17\r\n",
    "annotated.csv": b"source,text,confidence,checked\r\na.png,7,0.99,yes\r\n",
    "essay.txt": b"On the history of zero",
    "other.onnx": b"\x08\x07\x12\x07pytorch",
}


@pytest.fixture(autouse=True)
def inputs(small_csv):
    stroke_file("one.jsonl", [("1", written("1"))])
    Model(Network([784, 10], seed=0), Card(name="Base")).save("base.npz")


@pytest.fixture
def recipe(small_csv, monkeypatch):
    monkeypatch.setattr("network.training.run.CHECKPOINT_SECONDS", -1)
    return replace(PRESETS["linear"].recipe, data=str(small_csv))


@pytest.mark.parametrize("command", COMMANDS)
def test_out_refuses_every_file_of_another_kind(inkling, command):
    for name, content in PRECIOUS.items():
        Path(name).write_bytes(content)
    pictured("5").save("photo.png")
    Model(Network([784, 10])).save("model.npz")
    models = ["model.npz"] * (command in ("read", "export"))
    for name in [*PRECIOUS, "photo.png", "small.csv", library.SHIPPED_PATH, *models]:
        before = Path(name).read_bytes()
        result = inkling(*COMMANDS[command], "--out", name)
        assert (result.code, result.out, Path(name).read_bytes()) == (1, "", before)
        assert result.err.startswith(f"inkling: {name}: ")


@pytest.mark.parametrize("command", COMMANDS)
def test_out_replaces_an_empty_file_and_its_own_result(inkling, command):
    if command == "export":
        pytest.importorskip("onnx")
    Path("out").touch()
    assert [inkling(*COMMANDS[command], "--out", "out").code for _ in range(2)] == [0, 0]
    assert Path("out").stat().st_size


def test_out_never_replaces_the_model_that_it_starts_from(inkling):
    stored = library.add(load_model("base.npz")).path
    for start, out in (("base.npz", "./base.npz"), ("Base", stored)):
        for words in (["train", "--start-from", start], ["teach", "one.jsonl", "--model", start]):
            assert "also an input" in inkling(*words, "--out", out).err


def test_unfinished_runs_spare_each_other_and_a_finished_one_spares_them(recipe):
    def stopped_after(epochs):
        run = Run(recipe, "New", print, Path("base.npz"))
        finish(run, lambda: len(run.curves) == epochs)
        return run.saved_to.name

    assert [stopped_after(2), stopped_after(3)] == ["base.unfinished.npz", "base.unfinished-2.npz"]
    finish(Run(replace(recipe, start_from="base.unfinished.npz"), "New", print, Path("base.npz")))
    epochs = {path.name: len(load_model(path).card.curves) for path in Path().glob("*.npz")}
    assert epochs == {"base.npz": 10, "base.unfinished.npz": 2, "base.unfinished-2.npz": 3}


def hold_open(monkeypatch, is_held):
    """As Windows behaves while another program reads the target."""
    really = Path.replace

    def refuse(draft, target):
        if is_held(target):
            raise PermissionError(errno.EACCES, "Access is denied")
        return really(draft, target)

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_glance_at_a_file_does_not_fail_its_saving(monkeypatch):
    glances = iter([True, True, False])
    hold_open(monkeypatch, lambda _: next(glances))
    Model(Network([784, 10]), Card(name="New")).save("base.npz")
    assert load_model("base.npz").card.name == "New"


def test_a_file_held_open_costs_neither_the_run_nor_its_result(recipe, monkeypatch):
    notes = []
    run = Run(recipe, "New", notes.append)
    hold_open(monkeypatch, lambda target: target.exists())
    assert len(finish(run).card.curves) == 10
    assert [entry.card.status for entry in library.entries()] == ["finished"]
    assert "Access is denied" in notes[0]


def test_a_closed_pipe_is_no_error_and_the_table_is_still_written():
    for more, code in (([], 1), (["--out", "answers.csv"], 0)):
        reading, writing = os.pipe()
        os.close(reading)
        words = [sys.executable, ROOT / "main.py", "read", "small.csv", *more]
        result = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        assert (result.returncode, result.stderr) == (code, b"")
    assert len(Path("answers.csv").read_text().splitlines()) == 601


def test_commands_work_with_no_streams_at_all(inkling, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", None)
        patch.setattr("sys.stderr", None)
        assert inkling("read", "one.jsonl", "--out", "answers.csv").code == 0
    assert '"one.jsonl","1"' in Path("answers.csv").read_text()


def test_table_writes_cells_for_a_spreadsheet_and_replaces_only_its_own(inkling):
    tabled([["12", "", "-9"], ["-5+3", "=7", "2.5"]]).save("marks.png")
    pictured("12_34 56").save("rows.png")
    assert inkling("read", "marks.png", "--table", "out.csv").code == 0
    assert inkling("read", "marks.png", "rows.png", "--table", "out.csv").code == 0
    with Path("out.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [["12", "", "-9"], ["'-5+3", "'=7", "2.5"], [], ["12", "34"], ["56"]]
    for name, content in {**PRECIOUS, "saved.csv": b"12,,-9\r\n", "marks.png": Path("marks.png").read_bytes()}.items():
        Path(name).write_bytes(content)
        result = inkling("read", "marks.png", "--table", name)
        assert (result.code, Path(name).read_bytes()) == (1, content)
        assert "give --table another name" in result.err
    assert "a file each" in inkling("read", "marks.png", "--table", "both.csv", "--out", "both.csv").err
