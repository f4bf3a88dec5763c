"""A failure in one file, even one that nobody foresaw, does not cost the others."""

import csv
from pathlib import Path

import pytest
from handwriting import pictured, stroke_file, written

from network.data.formats import pictures
from network.ink.photo.picture import Picture
from network.reading.reader import Reader

CURSED = (333, 222)  # the size of the picture on which a bug strikes


def strike(monkeypatch, owner, name, is_cursed, error=IndexError):
    sound = getattr(owner, name)

    def broken(*arguments):
        if is_cursed(*arguments):
            raise error("a bug")
        return sound(*arguments)

    monkeypatch.setattr(owner, name, broken)


def is_cursed(ink):
    return ink.is_picture and ink.rgb.shape[1::-1] == CURSED


@pytest.fixture
def bug_in_reading(monkeypatch):
    strike(monkeypatch, Reader, "read", lambda _, ink, *__: is_cursed(ink))
    strike(monkeypatch, Picture, "as_one_mark", is_cursed)


@pytest.fixture
def bug_in_opening(monkeypatch):
    strike(monkeypatch, pictures, "read_pictures", lambda path, *_: Path(path).name == "b.png", MemoryError)


@pytest.fixture(params=["bug_in_reading", "bug_in_opening"])
def any_bug(request):
    request.getfixturevalue(request.param)


def folder_of(*labels):
    """Make five pictures, of which the second is cursed."""
    for label, sign, names in zip(labels, "27", ("abc", "de"), strict=True):
        Path("data", label).mkdir(parents=True)
        for name in names:
            pictured(sign, size=CURSED if name == "b" else None).save(f"data/{label}/{name}.png")


def test_read_goes_on_and_writes_both_files(inkling, any_bug):
    folder_of("2", "7")
    code, out, err = inkling("read", "data", "--out", "out.csv", "--table", "table.csv")
    assert (code, len(out.splitlines()), len(err.splitlines())) == (1, 4, 1)
    assert "b.png: " in err
    assert [row["text"] for row in csv.DictReader(Path("out.csv").read_text().splitlines())] == [*"2277"]
    assert Path("table.csv").read_text().split() == ['"2"', '"2"', '"7"', '"7"']


def test_the_records_after_a_failed_one_keep_their_numbers(inkling, monkeypatch):
    strike(monkeypatch, Reader, "read", lambda _, ink: len(ink.strokes) > 2)
    result = inkling("read", stroke_file("s.jsonl", [(None, written(text)) for text in ("2", "222", "3")]), "--json")
    assert [(each["record"], each["text"]) for each in result.objects] == [(1, "2"), (3, "3")]
    assert "s.jsonl #2: a bug in Inkling kept it from being read (IndexError: a bug)" in result.err


def test_evaluate_counts_the_others(inkling, any_bug):
    folder_of("2", "7")
    result = inkling("evaluate", "data", "--json")
    assert (result.code, result.objects[0]["count"], result.objects[0]["accuracy"]) == (1, 4, 1)
    assert "b.png: " in result.err


def test_evaluate_goes_on_to_the_next_data(inkling, bug_in_opening, small_csv):
    folder_of("2", "7")
    result = inkling("evaluate", "data/2/b.png", small_csv, "--json")
    assert (result.code, [each["count"] for each in result.objects]) == (1, [600])
    assert "b.png: there is not enough memory" in result.err


@pytest.mark.parametrize("labels", [("2", "7"), ("swan", "flag")])
def test_train_learns_from_the_others(inkling, any_bug, labels):
    folder_of(*labels)
    result = inkling("train", "--data", "data", "--layers", "8", "--epochs", "1", "--repeats", "2", "--out", "m.npz")
    assert result.err.count("b.png: ") == 1
    assert Path("m.npz").exists()


def test_teach_learns_from_the_others(inkling, any_bug):
    folder_of("2", "7")
    result = inkling("teach", "data", "--model", "tiny", "--out", "m.npz")
    assert (result.code, "Taught 4 samples" in result.out) == (1, True)
    assert "b.png: " in result.err
