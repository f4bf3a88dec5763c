import io
import json
import pickle
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from handwriting import pictured, written
from PIL import Image

from network.data.sources import labelled_samples, read_file
from network.errors import FileError

COUNT = 40


@pytest.fixture
def squares(digits):
    return digits.pixels[:COUNT].reshape(-1, 28, 28)


@pytest.fixture
def truths(digits):
    return digits.classes[:COUNT]


def idx(path, array, kind=8):
    Path(path).write_bytes(struct.pack(f">HBB{array.ndim}I", 0, kind, array.ndim, *array.shape) + array.tobytes())


def table(path, labels, squares, separator=",", head=""):
    rows = (
        separator.join([str(label), *(f"{each:.4g}" for each in row.ravel())])
        for label, row in zip(labels, squares, strict=True)
    )
    Path(path).write_text(head + "\n".join(rows), "utf-8")


def transposed(squares):
    return squares.transpose(0, 2, 1).copy()


def by_pixel(squares):
    return (squares - squares.mean(axis=0)) / (squares.std(axis=0) + (squares.std(axis=0) == 0))


EXACT = {
    "emnist-digits-test-images-idx3-ubyte": lambda name, x, y: (
        idx(name, transposed(x)),
        idx("emnist-digits-test-labels-idx1-ubyte", y),
    ),
    "emnist-mnist-test.csv": lambda name, x, y: table(name, y, transposed(x)),
    "X_kannada_MNIST_test-idx3-ubyte": lambda name, x, y: (idx(name, x), idx("y_kannada_MNIST_test-idx1-ubyte", y)),
    "qmnist-test-labels-idx2-int": lambda name, x, y: (
        idx("qmnist-test-images-idx3-ubyte", x),
        idx(name, np.column_stack([y, *[y + 100] * 7]).astype(">i4"), 12),
    ),
    "keras.npz": lambda name, x, y: np.savez_compressed(name, x_train=x[:3], y_train=y[:3], x_test=x, y_test=y),
    "one-hot.npz": lambda name, x, y: np.savez(name, images=x[..., None] / 255, labels=np.eye(10)[y]),
    "unnamed.npz": lambda name, x, y: np.savez(name, np.asfortranarray(x.reshape(-1, 784)), y[:, None]),
    "X_test.npy": lambda name, x, y: (np.save(name, 255 - x), np.save("y_test.npy", y)),
    "y_kannada.npz": lambda name, x, y: (np.savez("X_kannada.npz", x), np.savez(name, y)),
    "standardised.csv": lambda name, x, y: table(name, y, (x / 255 - 0.1307) / 0.3081),
    "signed.txt": lambda name, x, y: table(name, y, x / 127.5 - 1, " "),
}


@pytest.mark.parametrize("name", EXACT)
def test_it_reads_as_the_clean_file_does(name, squares, truths):
    EXACT[name](name, squares, truths)
    found = read_file(name, pytest.fail)
    assert found.truths.tolist() == list(map(str, truths))
    assert np.abs(found.pixels.astype(int) - squares.reshape(-1, 784)).max() <= 1


@pytest.mark.parametrize(("side", "top"), [(16, 255), (8, 16), (32, 255)])
def test_squares_of_another_size_are_framed(side, top, squares, truths, inkling):
    filled = [Image.fromarray(each).crop((4, 4, 25, 25)).resize((side, side), Image.Resampling.BOX) for each in squares]
    table("small.csv", truths, (np.array(filled) / 255 * top).round())
    assert inkling("evaluate", "small.csv", "--json").objects[0]["accuracy"] >= 0.9


def test_pixels_that_were_each_standardised_are_restored(digits, inkling):
    table("scaled.csv", digits.classes[:300], by_pixel(digits.pixels[:300].astype(float)))
    assert inkling("evaluate", "scaled.csv", "--json").objects[0]["accuracy"] >= 0.97


def test_emnists_letters_get_their_names_from_the_mapping(squares):
    table("emnist-balanced-train.csv", [10, 36, 1, 1], squares[:4])
    notes = []
    assert labelled_samples("emnist-balanced-train.csv", pytest.fail, notes.append).truths[2] == "class 1"
    assert "emnist-balanced-mapping.txt" in notes[0]
    Path("emnist-balanced-mapping.txt").write_text("1 49\n10 65\n36 97\n")
    assert read_file("emnist-balanced-train.csv", pytest.fail).truths.tolist() == ["A", "a", "1", "1"]


@pytest.mark.parametrize(
    "words", [("evaluate", "mine.csv"), ("read", "mine.csv"), ("train", "--data", "mine.csv", "--repeats", 1)]
)
def test_any_other_transposed_file_is_called_that(words, squares, truths, inkling):
    for pictures, is_told in ((squares, False), (transposed(squares), True)):
        table("mine.csv", truths, pictures)
        assert ("transposed" in inkling(*words).err) == is_told


@pytest.mark.parametrize("head", ["", "label," + ",".join(f"pixel{each}" for each in range(784)) + "\n"])
def test_a_table_may_have_words_for_labels(head, squares):
    table("words.csv", ["Smiley", 7, '"a, b"', "é"], squares[:4], head=head)
    assert read_file("words.csv", pytest.fail).truths.tolist() == ["Smiley", "7", "a, b", "é"]


def test_quick_draws_files_are_read_raw_or_simplified_and_a_folder_of_them_is_a_set():
    Path("doodles").mkdir()
    strokes = [np.transpose(each).tolist() for each in written("4")]
    Path("doodles/a.ndjson").write_text(json.dumps({"word": "sailing boat", "drawing": strokes}))
    Path("doodles/b.ndjson").write_text(json.dumps({"word": "flag", "drawing": [[*each, each[0]] for each in strokes]}))
    np.save("doodles/cat.npy", np.zeros((1, 784), np.uint8))
    first, second, third = labelled_samples("doodles", pytest.fail, pytest.fail)
    assert [first.label, second.label, third.label] == ["sailing boat", "flag", "cat"]
    assert first.ink.stored() == second.ink.stored() == {"strokes": [each.tolist() for each in written("4")]}


def test_train_and_evaluate_each_take_their_own_folder():
    for part, text in (("Train", "1"), ("test", "2")):
        Path("data", part, text).mkdir(parents=True)
        pictured(text).save(f"data/{part}/{text}/a.png")
    found = [
        [each.label for each in labelled_samples("data", pytest.fail, pytest.fail, part)] for part in ("train", "test")
    ]
    assert found == [["1"], ["2"]]


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


HUGE = saved(np.lib.format.write_array_header_1_0, {"descr": "<f8", "fortran_order": False, "shape": (1000, 999, 999)})
PICTURES = np.zeros((3, 28, 28), np.uint8)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps([1]), "a pickle.*numpy.savez"),
        (zipped("archive/data.pkl", b""), "a pickle"),
        (b"PAR1" + bytes(20), "Parquet.*read_parquet"),
        (saved(np.save, np.array([{}], object)), "never unpickles"),
        (saved(np.save, PICTURES)[:-9], "cut short"),
        (saved(np.savez, x=PICTURES, y=[1, 2, 3])[:-40], "cut short"),
        (saved(np.savez, x=PICTURES, y=[1, 2]), "does not label each"),
        (saved(np.savez, a=PICTURES, b=PICTURES), "arrays a, b"),
        (saved(np.save, np.zeros((3, 28, 30))), "shape is"),
        (saved(np.save, np.full((3, 28, 28), np.nan)), "NaN"),
        (HUGE, "limit"),
        (zipped("x.npy", HUGE), "limit"),
        (b'{"word": "a", "drawing": [[[1, 2], [1]]]}', "row 1: .*equally long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_told_what_it_is(content, message):
    Path("data").write_bytes(content)
    with pytest.raises(FileError, match=message):
        read_file("data", pytest.fail)
