from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, pictured, stroke_file, written
from PIL import Image

from network import InklingError, read
from network.core.mlp import Network
from network.data.mnist import load_mnist
from network.models.library import load_model
from network.models.model import Model
from network.reading.reading import Guess, symbol


@pytest.mark.parametrize(
    ("outputs", "shares", "words"),
    [
        ({7: 0.55, 1: 0.4}, True, "7, or perhaps 1"),
        ({7: 0.98}, True, "98% sure"),
        ({7: 0.98}, False, "output 0.98"),
        ({10: 0.9}, True, "not a digit, 90% sure"),
    ],
)
def test_confidence_in_words(outputs, shares, words):
    best = max(outputs, key=outputs.get)
    model = Model(Network([784, 11], loss="cross_entropy" if shares else "squared_error"))
    assert (
        Guess(
            None,
            symbol(model.labels[best]),
            outputs[best],
            frozenset(),
            model,
            np.array([outputs.get(index, 0.0) for index in range(11)]),
        ).in_words()
        == words
    )


def test_read_takes_every_kind_of_source():
    image = pictured("407 12")
    image.save("photo.png")
    pixels, strokes = np.asarray(image), written("407 12")
    lists = [[tuple(point) for point in stroke.tolist()] for stroke in strokes]
    arrays = [pixels, pixels / 255, pixels < 128, pixels.astype(int), np.asarray(image.convert("RGBA"))]
    for source in ["photo.png", Path("photo.png"), image, strokes, lists, *arrays]:
        reading = read(source)
        assert (reading.text, reading.rows) == ("407 12", [["407"], ["12"]])
        assert 0.5 < reading.confidence <= 1
    assert (read([]).text, read([]).confidence) == ("", None)


def test_read_takes_a_row_of_mnist_and_any_model():
    frame = load_mnist("test")[0][0]
    assert read(frame).text == read(frame.reshape(28, 28), "shipped").text == "7"
    signs = load_model(ROOT / "tests/stored/model-2.npz")
    assert read(frame, signs).text == ["★", "<b>ring</b>", "?"][signs.network.predict(frame).argmax()]


@pytest.mark.parametrize(
    "source",
    [
        7,
        None,
        b"7",
        {},
        [7],
        [[1, 2], [3, 4]],
        ["a.png"],
        np.zeros(5),
        np.full((9, 9), np.nan),
        np.array([["a"] * 2] * 2),
    ],
    ids=repr,
)
def test_a_wrong_source_is_told_what_is_accepted(source):
    with pytest.raises(InklingError, match="a path, a PIL image, a numpy array of pixels, or a list of strokes"):
        read(source)


def test_read_does_not_pick_one_of_many_records(small_csv):
    with pytest.raises(InklingError, match="600 records"):
        read(small_csv)


def test_teach_and_train_split_ink_as_read_does(inkling):
    for label in ("3068", "4"):
        Path("set", label).mkdir(parents=True)
    pictured("3068", gap=2).save("set/3068/touching.png")
    stroke_file("set/4/loose.jsonl", [(None, [[[8, 0], [0, 55], [42, 55]], [[52, 10], [50, 100]]])])
    assert "Taught 5 samples" in inkling("teach", "set").out
    assert "Left out" not in inkling("train", "--preset", "linear", "--data", "set").err


def test_a_models_labels_name_its_matrix(inkling):
    result = inkling(
        "evaluate", stroke_file("s.jsonl", [("none", written("0"))]), "--model", ROOT / "tests/stored/model-2.npz"
    )
    assert result.out.splitlines()[2].split() == ["was", "★", "<b>ring</b>", "?", "other", "right"]


def test_read_is_not_fooled_by_arrays_and_images_that_are_nearly_right():
    assert read(np.asarray(pictured("5")) / 252).text == "5"
    with pytest.raises(InklingError, match="5 frames"):
        read(load_mnist("test")[0][:5])
    pictured("5").save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:-200])
    with Image.open("cut.png") as image, pytest.raises(InklingError, match="cut short"):
        read(image)
