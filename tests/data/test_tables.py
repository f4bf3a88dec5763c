import gzip
import struct
from pathlib import Path

import numpy as np
import pytest

from network.data.sources import read_file
from network.errors import FileError

NAMES = [f"pixel{number}" for number in range(784)]


def table(digits, label="first", header=None, index=False, sep=",", cell=str, end="\n", rows=range(12)):
    lines = [] if header is None else [header]
    for number, row in enumerate(rows):
        cells, name = [cell(value) for value in digits.pixels[row].tolist()], [str(digits.classes[row])]
        lines.append([str(number)] * index + name * (label == "first") + cells + name * (label == "last"))
    return "".join(sep.join(line) + end for line in lines)


def load(content, name="table.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_file(name, pytest.fail)


def unit(value):
    return f"{value / 255:.4f}"


@pytest.mark.parametrize("label", ["first", "last", None])
@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("names", [None, NAMES, [str(number) for number in range(784)]])
def test_every_layout_gives_the_same_rows(digits, label, index, names):
    header = names and [""] * index + ["label"] * (label == "first") + names + ["class"] * (label == "last")
    found = load(table(digits, label, header, index))
    assert (found.pixels == digits.pixels[:12]).all()
    assert (not found.labels) if label is None else (found.classes == digits.classes[:12]).all()


@pytest.mark.parametrize("header", [None, ["label", *NAMES]])
@pytest.mark.parametrize(
    "how",
    [
        {"sep": ";"},
        {"sep": "\t"},
        {"sep": "  "},
        {"sep": ", "},
        {"end": "\r\n"},
        {"end": "\r"},
        {"end": ",\n\n"},
        {"cell": unit},
        {"cell": lambda value: f"{value:.18e}"},
        {"cell": lambda value: f'"{value}"'},
        {"cell": lambda value: str(255 - value)},
        {"cell": lambda value: unit(value).replace(".", ","), "sep": ";"},
        {"cell": lambda value: unit(value).replace(".", ","), "sep": " "},
        {"cell": lambda value: f'"{unit(value)}"'.replace(".", ",")},
    ],
)
def test_every_spelling_gives_the_same_rows(digits, how, header):
    found = load(table(digits, header=header, **how))
    assert (found.pixels == digits.pixels[:12]).all()
    assert (found.classes == digits.classes[:12]).all()


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: "\ufeff" + text,
        lambda text: "MNIST, week 3\n\n" + text + ",,,\n",
        lambda text: "Digits" + "," * 784 + "\n" + text,
        lambda text: ("Übung 3\n" + text).encode("cp1252"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_wrappings_change_nothing(digits, wrap):
    assert (load(wrap(table(digits))).pixels == digits.pixels[:12]).all()


@pytest.mark.parametrize("names", [NAMES, [f"{row}x{column}" for row in range(1, 29) for column in range(1, 29)]])
def test_a_header_counts_for_more_than_the_order_and_other_columns_are_ignored(digits, names):
    rows = [dict(zip(names, digits.pixels[row], strict=True)) | {"label": digits.classes[row]} for row in range(3)]
    rows = [row | {"file": "a.png", "zzz note": note} for row, note in zip(rows, ["", '"so, so"', ""], strict=True)]
    order = sorted(rows[0])
    found = load("\n".join([",".join(order), *(",".join(str(row[name]) for name in order) for row in rows)]))
    assert (found.pixels == digits.pixels[:3]).all()
    assert (found.classes == digits.classes[:3]).all()


@pytest.mark.parametrize("label", ["first", "last"])
def test_rows_that_are_all_zeros_keep_their_place(digits, label):
    zeros = np.flatnonzero(digits.classes == 0)[:300].tolist()
    for rows in (zeros[:1], zeros[1:2], zeros[:5], [*zeros, 0]):
        assert (load(table(digits, label, rows=rows)).pixels == digits.pixels[rows]).all()


def test_a_column_that_may_be_an_index_is_not_taken_silently(digits, inkling):
    load(table(digits, rows=[int(np.argmax(digits.classes == digit)) for digit in range(10)]))
    result = inkling("evaluate", "table.csv", "--json")
    assert result.objects[0]["count"] == 10
    assert "if it is an index" in result.err


@pytest.mark.parametrize("cell", [str, unit])
def test_28_rows_of_28_are_one_picture(digits, cell):
    text = "\n".join(",".join(map(cell, row)) for row in digits.pixels[0].reshape(28, 28).tolist())
    assert (load(text).pixels == digits.pixels[:1]).all()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda cells: cells[:-1], "row 3 has 784 values"),
        (lambda cells: [*cells[:9], "256", *cells[10:]], "row 3: the value 256 is outside 0 to 255"),
        (lambda cells: [*cells[:9], "-1", *cells[10:]], "row 3: the value -1"),
        (lambda cells: [cells[0], "300", *cells[2:]], "row 3: the value 300"),
        (lambda cells: [*cells[:9], "nan", *cells[10:]], "row 3, column 10: expected a number"),
        (lambda cells: [*cells[:9], "", *cells[10:]], "row 3, column 10: .* an empty cell"),
        (lambda cells: ["1.5", *cells[1:]], "row 3: the label is 1.5"),
        (lambda cells: [cells[0], *(unit(int(each)) for each in cells[1:])], "row 3 runs from 0 to 1"),
    ],
)
def test_a_bad_row_is_named(digits, spoil, message):
    lines = table(digits).splitlines()
    lines[2] = ",".join(spoil(lines[2].split(",")))
    with pytest.raises(FileError, match=f"table.csv: .*{message}"):
        load("\n".join(lines))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Dear diary\n", "no rows of numbers"),
        ("1,2,3\n", "row 1 has 3 values"),
        ("1,2\n".encode("utf-16"), "UTF-8"),
        (gzip.compress(b"1," * 900)[:-9], "cut short"),
        (gzip.compress(b"1" * 10**6), "longer than the limit"),
        (gzip.compress(b"\n" * (10**6 + 1)), "more than the limit"),
        (struct.pack(">4I", 2051, 2**31, 28, 28), "limit"),
        (struct.pack(">4I", 2051, 2, 28, 28) + bytes(900), "cut short at row 2"),
        ('{"strokes": [[[0, 1]]]}\n{"strokes": [[[0, NaN]]]}', "row 2: .*NaN"),
        ('{"strokes": [[1, 2]]}', r"row 1: expected .*\[x, y\]"),
        ('{"strokes": [], "label": [7]}', "row 1: .*label"),
        ('{"strokes": [[' + ",".join(["[0,0]"] * 50_001) + "]]}", "the limit"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_its_cause(content, message):
    with pytest.raises(FileError, match=f"table.csv: .*{message}"):
        load(content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_either_file_of_an_idx_pair_gives_both(digits, pack):
    assert (
        load(pack(struct.pack(">4I", 2051, 5, 28, 28) + digits.pixels[:5].tobytes()), "a-images.idx3-ubyte").labels
        == []
    )
    from_labels = load(pack(struct.pack(">2I", 2049, 5) + digits.classes[:5].tobytes()), "a-labels-idx1-ubyte")
    for found in (from_labels, read_file("a-images.idx3-ubyte", pytest.fail)):
        assert (found.pixels == digits.pixels[:5]).all()
        assert (found.classes == digits.classes[:5]).all()


@pytest.mark.parametrize("first", [True, False])
def test_an_empty_label_column_means_no_labels_and_a_half_filled_one_is_named(digits, first):
    def sheet(*labels):
        rows = zip(["label", *labels], [NAMES, *digits.pixels[:3].tolist()], strict=True)
        return "\n".join(",".join(map(str, [label, *row] if first else [*row, label])) for label, row in rows)

    found = load(sheet("", "", ""))
    assert (found.labels, found.pixels.tolist()) == ([], digits.pixels[:3].tolist())
    for labels in (("", 2, ""), (7, "", 1)):
        with pytest.raises(FileError, match="row 3"):
            load(sheet(*labels))


def test_rows_shorter_than_their_header_are_named():
    with pytest.raises(FileError, match="row 2 has 700 values, fewer than its header"):
        load(",".join(NAMES) + "\n" + "0," * 700)


def test_a_few_pictures_may_reach_the_last_corner_but_two_label_columns_are_refused(digits):
    lines = table(digits).splitlines()
    lines[2] = lines[2].rpartition(",")[0] + ",3"
    assert load("\n".join(lines)).classes.tolist() == digits.classes[: len(lines)].tolist()
    with pytest.raises(FileError, match="could both be the label"):
        load("\n".join(line.rpartition(",")[0] + ",3" for line in lines))


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("column", [1, 2, 401])
def test_an_empty_column_is_named_unless_a_header_shows_the_others(digits, index, column):
    def with_a_gap(header):
        rows = (line.split(",") for line in table(digits, header=header, index=index).splitlines())
        return "\n".join(",".join([*row[: column - 1], "", *row[column - 1 :]]) for row in rows)

    with pytest.raises(FileError, match=f"column {column} is empty in row 1: delete that column"):
        load(with_a_gap(None))
    assert (load(with_a_gap(["id"] * index + ["label", *NAMES])).pixels == digits.pixels[:12]).all()
