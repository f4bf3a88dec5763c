"""Nothing that a user has stored gets lost."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, tiny

from network import load_model
from network.data.formats.archive import read_archive
from network.errors import FileError, SettingError
from network.models import library

STORED = ROOT / "tests/stored"


def test_files_of_format_1_open_whole():
    """The files in tests/stored were written by the release that introduced their format. Never rewrite them."""
    expected = json.loads((STORED / "model-1.json").read_text())
    model = load_model(STORED / "model-1.npz")
    assert model.network.predict(np.linspace(0, 1, 784))[0] == pytest.approx(expected["outputs"], abs=1e-5)
    assert (model.card.name, model.card.recipe["epochs"], len(model.card.curves)) == ("Format 1", 2, 2)
    assert model.card.scores == expected["scores"]
    assert model.labels == [*"0123456789", "none"][: len(expected["outputs"])]
    samples, problems = read_archive(STORED / "samples-1.zip")
    assert [(type(each.ink.ink).__name__, each.label) for each in samples] == [
        ("Drawing", "4"),
        ("Cutout", "5"),
        ("Frame", "none"),
    ]
    assert problems == []


def test_a_model_of_format_2_opens_whole():
    expected = json.loads((STORED / "model-2.json").read_text("utf-8"))
    model = load_model(STORED / "model-2.npz")
    assert model.network.predict(np.linspace(0, 1, 784))[0] == pytest.approx(expected["outputs"], abs=1e-5)
    assert (model.card.name, model.labels) == ("Format 2", expected["labels"])


def test_labels_survive_the_library():
    entry = library.add(load_model(STORED / "model-2.npz"))
    library.rename(entry.path, "Signs")
    assert load_model("Signs").labels == ["★", "<b>ring</b>", "none"]


def test_a_model_comes_back_as_it_was_saved():
    model = tiny("Ünï <b>")
    model.save("no suffix")
    loaded = load_model("no suffix")
    assert loaded.card == model.card
    assert (loaded.network.predict(np.ones(784)) == model.network.predict(np.ones(784))).all()


def rewrite(**changes):
    with np.load("m.npz") as old:
        arrays = dict(old)
    about = json.loads(arrays["about"].item()) | changes
    np.savez("m.npz", **arrays | {"about": json.dumps(about)})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path, content: path.write_bytes(b""), "empty"),
        (lambda path, content: path.write_bytes(content[:5000]), "cut short or damaged"),
        (
            lambda path, content: path.write_bytes(content[:5000] + bytes([content[5000] ^ 1]) + content[5001:]),
            "damaged",
        ),
        (lambda path, content: path.write_text("hello"), "not an Inkling model"),
        (lambda path, content: np.savez(path, x=np.ones(3)), "not an Inkling model"),
        (lambda path, content: np.savez(path, about=np.array([{}], object)), "damaged"),
        (lambda path, content: rewrite(version=4), "newer Inkling"),
        (lambda path, content: rewrite(labels=["1"] * 10), "10 different labels"),
        (lambda path, content: rewrite(layers=[784, 4, 10]), "expected weights of shapes"),
        (lambda path, content: rewrite(layers=[784, 10**9, 10]), "layer size"),
    ],
)
def test_a_bad_model_file_gets_a_clear_message(spoil, message):
    tiny().save("m.npz")
    spoil(Path("m.npz"), Path("m.npz").read_bytes())
    with pytest.raises(FileError, match=message):
        load_model("m.npz")


def test_a_damaged_model_does_not_hide_the_others():
    good, bad = library.add(tiny()), library.add(tiny())
    bad.path.write_bytes(b"PK")
    entries, problems = library.survey()
    assert (entries, len(problems)) == ([good], 1)


def test_renaming_refuses_a_name_in_use():
    first, _ = library.add(tiny("A")), library.add(tiny("B"))
    for name in ("b", " ", "Shipped"):
        with pytest.raises(SettingError):
            library.rename(first.path, name)
    library.rename(first.path, "../CON?")
    assert library.locate("../CON?") == first.path


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        added = list(pool.map(library.add, [tiny()] * 12))
    entries, problems = library.survey()
    assert ({entry.path for entry in entries}, problems) == ({entry.path for entry in added}, [])
    assert len(entries) == 12
