from pathlib import Path

import pytest
from handwriting import ROOT, written
from PySide6.QtWidgets import QFileDialog, QInputDialog, QScrollArea

from network.data.dataset import Sample
from network.data.formats.archive import read_archive, write_archive, zip_files
from network.data.sets import SymbolSet, symbol_sets
from network.data.store import Store
from network.ink.drawing import Drawing
from network.models import library


def export(path, signs, scales=(1, 1.2)):
    """`signs` says how this person draws each symbol."""
    samples = [
        Sample(Drawing.of(written(sign, scale=scale)).as_one_mark()[0], name)
        for name, sign in signs.items()
        for scale in scales
    ]
    Path(path).parent.mkdir(exist_ok=True)
    write_archive(samples, path, SymbolSet("", "Shapes", list(signs)))
    return path


def writers(store):
    return sorted(each.whose for each in store.read()[0])


def test_two_people_never_share_a_name_and_one_person_keeps_theirs():
    store = Store()
    store.import_archive(export("Ada.zip", {"a": "K"}, [1]))
    store.import_archive(export("other/Ada.zip", {"a": "X"}, [1]))
    store.import_archive(export("Ada (1).zip", {"a": "K"}, [1, 1.2]))
    store.import_archive(export("me.zip", {"a": "7"}, [1]))
    assert writers(store) == ["Ada", "Ada", "Ada 2", "me 2"]
    write_archive(store.read()[0], "class.zip")
    Store("elsewhere").import_archive("class.zip")
    assert writers(Store("elsewhere")) == writers(store)


def test_samples_from_the_trash_are_still_mine():
    Store().keep(read_archive(export("mine.zip", {"a": "K"}))[0])
    zip_files(Store().path.glob("*.json"), "Inkling, 2 samples.zip")
    Store("restored").import_archive("Inkling, 2 samples.zip")
    assert writers(Store("restored")) == ["me", "me"]


def test_stored_samples_keep_their_writers():
    samples, problems = read_archive(ROOT / "tests/stored/set-1-writers.zip")
    assert ([(each.label, each.writer) for each in samples], problems) == ([("Kay", "Zoë"), ("★", None)], [])


@pytest.fixture
def pooled(do, click, until, monkeypatch, ui):
    """Ben draws the two symbols the other way round."""
    paths = [export("Ada.zip", {"a": "K", "b": "7"}), export("Ben.zip", {"a": "7", "b": "K"}, [1.1])]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (paths, ""))
    do("samples")
    click("import")
    until(lambda: len(ui("Samples", ui("summary").parent()).captions) == 6)


def test_it_trains_on_some_people_and_is_tested_on_another(pooled, pick, click, until, ui):
    pick("Test on", "Ben")
    click("train set")
    until(lambda: "never saw" in ui("set advice").text())
    model = library.load_model(library.entries()[0].path)
    assert ui("set advice").text() == "It reads 0% of the samples by Ben, which it never saw."
    assert (len(model.known_samples("train")), model.card.recipe["test_writer"]) == (4, "Ben")


def test_one_writers_samples_are_shown_and_credited_to_another(pooled, qtbot, pick, click, until, monkeypatch, ui):
    tiles = ui("Samples", ui("summary").parent())
    pick("Whose samples are shown", "Ben")
    assert tiles.captions == ["a", "b"]
    tiles.selectAll()
    qtbot.wait(20)
    assert ui(QScrollArea).horizontalScrollBar().maximum() == 0
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<b>Bea", True))
    click("written by")
    until(lambda: ui("Test on").findText("<b>Bea") > 0)
    assert writers(Store(symbol_sets()[0].place)) == ["<b>Bea"] * 2 + ["Ada"] * 4


def test_a_writer_who_is_not_there_is_refused_by_name(inkling):
    store = Store()
    store.import_archive(export("Ada.zip", {"a": "K", "b": "7"}))
    store.import_archive(export("Ben.zip", {"a": "X"}))
    write_archive(store.read()[0], "class.zip")
    assert "no samples by 'Cy', only by Ada, Ben" in inkling("train", "--data", "class.zip", "--test-writer", "Cy").err
    assert "name two or more" in inkling("train", "--data", "Ada.zip", "--test-writer", "me").err
