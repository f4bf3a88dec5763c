"""Nothing that a user has stored gets lost."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, tiny

from network import Network, load_model
from network.data.formats.archive import read_archive
from network.errors import FileError, SettingError
from network.models import library
from network.models.model import Model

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


def test_a_model_of_format_4_opens_whole():
    expected = json.loads((STORED / "model-4.json").read_text("utf-8"))
    model = load_model(STORED / "model-4.npz")
    assert model.network.predict(np.linspace(0, 1, 784))[0] == pytest.approx(expected["outputs"], abs=1e-5)
    assert model.activation_names() == ["gelu", "leaky_relu", "softmax"]
    assert (model.network.init, model.card.recipe["dropout"]) == ("xavier", 0.1)


@pytest.mark.parametrize(("activation", "version"), [("relu", 3), ("leaky_relu", 4), ("gelu", 4)])
def test_a_model_is_written_in_the_oldest_format_that_holds_it(activation, version):
    Model(Network([784, 3, 10], activation, init="he")).save("m.npz")
    with np.load("m.npz") as arrays:
        assert json.loads(arrays["about"].item())["version"] == version
    assert load_model("m.npz").network.init == "he"


def test_an_activation_of_ones_own_is_not_stored_as_one_of_ours():
    class Capped(type(Network([1, 1], ["relu"]).activations[0])):
        def forward(self, z):
            return z.clip(0, 6)

    with pytest.raises(SettingError, match="of your own, such as Capped"):
        Model(Network([784, 3, 10], Capped())).save("m.npz")
    assert not Path("m.npz").exists()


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
        (lambda path, content: rewrite(version=5), "newer Inkling"),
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
