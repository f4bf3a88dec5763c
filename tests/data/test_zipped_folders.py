import csv
import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from handwriting import pictured, stroke_file, written

from network.data.sources import labelled_samples, read_file
from network.errors import FileError


def png(text):
    pictured(text).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile("data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return "data.zip"


def labels(files, part="test"):
    return [each.label for each in labelled_samples(zipped(files), pytest.fail, pytest.fail, part)]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "pattern", ["{}/a.png", "Our digits/{}/a.png", "x/x/{}/a.png", "x\\{}\\a.png", "x/test/{}/a.png"]
)
def test_a_zip_opens_as_its_folder_does(pattern, inkling):
    clutter = {"__MACOSX/x/._a.png": b"\0\5", ".DS_Store": b"\0", "7/Thumbs.db": b"\0", "empty/": b""}
    name = zipped({pattern.format(text): png(text) for text in "27"} | clutter)
    (result,) = inkling("evaluate", name, "--json").objects
    assert (result["count"], result["accuracy"]) == (2, 1)
    assert [each["text"] for each in inkling("read", name, "--json").objects] == ["2", "7"]


def test_each_part_is_taken_from_its_own_folder():
    files = {"data/train/1/a.png": png("1"), "data/test/2/a.png": png("2")}
    assert (labels(files, "train"), labels(files, "test")) == (["1"], ["2"])


def test_labels_need_not_be_names_that_the_disk_allows():
    assert labels({f"{name}/a.png": png("1") for name in ("?", "A", "a")}) == ["?", "A", "a"]


def test_a_name_in_unmarked_utf8_is_read_as_macos_means_it():
    content = Path(zipped({"cafXXX/a.png": png("1")})).read_bytes()
    Path("data.zip").write_bytes(content.replace(b"cafXXX", "cafe\u0301".encode()))
    assert [each.label for each in labelled_samples("data.zip", pytest.fail, pytest.fail)] == ["café"]


def test_a_bad_file_is_named_by_its_place_in_the_zip_and_spares_the_rest():
    problems = []
    name = zipped(
        {"top/1/a.png": png("1"), "top/2/b.png": b"", "top/2/c.zip": Path(zipped({"3/a.png": b""})).read_bytes()}
    )
    assert [each.label for each in labelled_samples(name, problems.append, pytest.fail)] == ["1"]
    assert [Path(each.path).as_posix() for each in problems] == ["data.zip/top/2/b.png", "data.zip/top/2/c.zip"]


def test_a_name_that_leads_out_of_the_zip_is_passed_over():
    assert labels({"1/a.png": png("1"), "../../2/a.png": png("2")}) == ["1"]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED"])
def test_a_zip_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"network.data.formats.zipped.{limit}", 1)
    with pytest.raises(FileError, match="the limit for a zip"):
        labels({"1/a.png": png("1"), "2/a.png": png("2")})


def test_a_workbook_is_not_taken_for_a_folder():
    with pytest.raises(FileError, match="save a spreadsheet as CSV"):
        read_file(zipped({"[Content_Types].xml": b"<", "docProps/thumbnail.jpeg": png("1")}), pytest.fail)


def test_read_names_and_numbers_the_records_of_a_zip_as_those_of_its_folder(inkling):
    Path("top").mkdir()
    Path("top/a.png").write_bytes(png("2"))
    stroke_file("top/b.jsonl", [(None, written(text)) for text in "37"])
    Path("top/c.png").touch()
    Path("top/d.png").write_bytes(png("4"))
    name = zipped({path.as_posix(): path.read_bytes() for path in Path("top").iterdir()})
    result = inkling("read", name, "--json", "--out", "out.csv")
    files = [str(Path(name, "top", file)) for file in ("a.png", "b.jsonl", "b.jsonl", "d.png")]
    assert [each["source"] for each in result.objects] == files
    assert [(each["record"], each["text"]) for each in result.objects] == [(1, "2"), (1, "3"), (2, "7"), (1, "4")]
    assert [row["source"] for row in csv.DictReader(Path("out.csv").read_text().splitlines())] == files
    assert (result.code, result.err) == (1, f"inkling: {Path(name, 'top/c.png')}: the file is empty\n")


def test_files_beside_the_top_folder_of_a_zip_are_read_or_said_to_be_left_out(inkling):
    name = zipped({"a.png": png("4"), "older/2/b.png": png("2"), "older/7/c.png": png("7")})
    assert [each["text"] for each in inkling("read", name, "--json").objects] == ["4", "2", "7"]
    assert len(read_file(name, pytest.fail)) == 3
    result = inkling("evaluate", name, "--json")
    assert (result.objects[0]["count"], "left out a.png" in result.err) == (2, True)
