"""Data with more records than fit. The limits are lowered, so that small files pass them."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from handwriting import stroke_file, written
from test_published_sets import idx, table, transposed

import network
from network.data.additions import symbols_in
from network.data.mnist import mnist
from network.data.quota import Size
from network.data.sources import labelled_samples, read_file
from network.errors import FileError, SettingError
from network.training.gathering import material_in

LABELS = [1] * 60 + [2] * 4 + [3] * 36  # sorted, so that the start of the file alone would not do


@pytest.fixture(autouse=True)
def little_room(monkeypatch, digits):
    mnist("train")  # which is read only once, and must be read whole
    for name in ("quota.FILE", "formats.strokes.FILE", "sources.FOLDER"):
        monkeypatch.setattr(f"network.data.{name}", Size(30, 60, 10**6))


def doodles(path, words, strokes=1):
    drawing = [np.transpose(written("0")[0]).tolist()] * strokes
    Path(path).write_text("".join(json.dumps({"word": word, "drawing": drawing}) + "\n" for word in words))


WRITERS = {
    "emnist-digits-train-images-idx3-ubyte": lambda name, x: (
        idx(name, transposed(x)),
        idx("emnist-digits-train-labels-idx1-ubyte", np.uint8(LABELS)),
    ),
    "a.csv": lambda name, x: table(name, LABELS, x),
    "a.npz": lambda name, x: np.savez(name, x=x, y=LABELS),
    "X_a.npy": lambda name, x: (np.save(name, x), np.save("y_a.npy", LABELS)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_label_gets_an_equal_share_and_keeps_its_own_rows(name, digits):
    WRITERS[name](name, digits.pixels[:100].reshape(-1, 28, 28))
    found, rows = read_file(name, pytest.fail), np.r_[:13, 60:77]
    assert found.truths.tolist() == [str(LABELS[row]) for row in rows]
    assert (found.pixels == digits.pixels[rows]).all()


@pytest.mark.parametrize(("strokes", "share"), [(1, 13), (3, 8)])
def test_drawings_are_taken_until_any_limit_is_met(strokes, share):
    doodles("a.ndjson", map(str, LABELS), strokes)
    assert Counter(each.label for each in read_file("a.ndjson", pytest.fail)) == {"1": share, "2": 4, "3": share}


def test_a_folder_shares_its_room_among_its_files(digits):
    Path("doodles").mkdir()
    doodles("doodles/a.ndjson", ["car"] * 50)
    doodles("doodles/b.ndjson", ["eye"] * 2)
    np.save("doodles/cat.npy", digits.pixels[:48])
    notes = []
    found = Counter(each.label for each in labelled_samples("doodles", pytest.fail, notes.append))
    assert found == {"car": 14, "eye": 2, "cat": 14}
    assert notes == ["doodles: took 30 of 100 records, as many as fit, evenly from each label"]


def test_emnists_named_letters_are_still_said_to_be_a_part(digits):
    table("emnist-byclass-train.csv", LABELS, digits.pixels[:100])
    Path("emnist-byclass-mapping.txt").write_text("1 65\n2 66\n3 97\n")
    notes = []
    data = material_in("emnist-byclass-train.csv", notes.append).data
    assert (Counter(data.truths.tolist()), "took 30 of 100" in notes[0]) == ({"A": 13, "B": 4, "a": 13}, True)


@pytest.mark.parametrize("command", [["read"], ["evaluate"], ["teach"], ["train", "--repeats", 1, "--data"]])
def test_every_command_says_once_what_it_took(command, inkling):
    doodles("a.ndjson", ["0"] * 99 + ["6"])
    result = inkling(*command, "a.ndjson")
    assert (result.code, result.err.count("took 30 of 100 records")) == (0, 1)


def test_python_is_told_the_whole_count():
    doodles("a.ndjson", ["0"] * 100)
    with pytest.raises(FileError, match="it has 100 records"):
        network.read("a.ndjson")


MANY_LABELS = {
    "{}.ndjson": lambda path, _: doodles(path, [path.stem]),
    "{}.npy": lambda path, pixels: np.save(path, pixels),
    "{}/a.png": lambda path, _: path.touch(),
}


@pytest.mark.parametrize("pattern", MANY_LABELS)
def test_a_folder_with_too_many_labels_is_refused_before_it_is_read(pattern, digits, monkeypatch):
    for number in range(101):
        path = Path("data", pattern.format(f"word {number}"))
        path.parent.mkdir(parents=True, exist_ok=True)
        MANY_LABELS[pattern](path, digits.pixels[:2])
    for module in ("sources", "additions"):
        monkeypatch.setattr(f"network.data.{module}.read_member", lambda *_, **__: pytest.fail("it was read"))
    with pytest.raises(FileError, match=r"101 labels.*the limit is 100"):
        material_in("data", print)
    with pytest.raises(SettingError, match=r"101 labels.*at most 100"):
        symbols_in(["data"], None, print, print)


@pytest.mark.parametrize("kind", ["writers", "pairs", "numbers"])
def test_a_folder_of_many_files_need_not_have_many_labels(kind, digits):
    Path("data").mkdir()
    for number in range(101):
        if kind == "writers":
            doodles(f"data/pupil {number}.ndjson", ["ring", "egg"])
        elif kind == "pairs":
            np.save(f"data/X_{number}.npy", digits.pixels[:2])
            np.save(f"data/y_{number}.npy", ["ring", "egg"])
        else:
            stroke_file(f"data/{number}.jsonl", [(str(number), written(str(number)))])
    assert 2 <= len(material_in("data", print).data.labels_in_use) <= 10
