import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from handwriting import ODD_SIGN, pictured, sample, written
from PySide6.QtWidgets import QFileDialog, QInputDialog, QTreeWidget
from test_opening import drop

from gui.inside.screen import InsideScreen
from gui.widgets.bars import Bars
from network import Network
from network.data.dataset import Sample
from network.data.formats.archive import write_archive
from network.data.mnist import mnist
from network.data.quota import Size
from network.data.sets import SymbolSet, new_set, symbol_sets
from network.data.store import Store
from network.models import library
from network.models.model import Model


def stored():
    return {each.name: sorted(sample.label for sample in Store(each.place).read()[0]) for each in symbol_sets()}


@pytest.fixture
def type_in(monkeypatch):
    return lambda text: monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (text, True))


@pytest.fixture
def settled(until, ui):
    return lambda: until(lambda: ui("summary").text() != "Working…")


@pytest.fixture
def shapes(type_in, settled, draw, click, press, qtbot, ui, do):
    do("samples")
    type_in("Shapes")
    click("new set")
    for name, sign in (("Kay", "K"), ("<b>cross", "X")):
        ui("A new symbol's name").setFocus()
        qtbot.keyClicks(ui("A new symbol's name"), name)
        press("Return")
        for scale in (1, 1.2):
            draw(written(sign, scale=scale, at=(40, 20)), ui("symbol canvas"))
            click("add it")
    settled()


def test_a_set_is_drawn_trained_read_and_taught(
    shapes, until, draw, click, click_bar, answer, model_name, ui, do, state
):
    click("train set")
    until(lambda: model_name() == "Shapes")
    draw(written("K", scale=2, at=(100, 100)))
    assert (answer(), ui(Bars).accessibleDescription().startswith("<b>cross: ")) == ("Kay", True)
    do("clear")
    draw([[(x + 90, y + 90) for x, y in stroke] for stroke in ODD_SIGN])
    other = 1 - int(ui(Bars).outputs.argmax())
    click_bar(other)
    until(lambda: not state.answering.is_learning)
    assert (answer(), len(stored()["Shapes"]), Store().names()) == (["<b>cross", "Kay"][other], 5, [])
    do("inside")
    for name in ui(InsideScreen).views:
        ui(InsideScreen).show_view(name)
        ui(InsideScreen).grab()
    until(lambda: ui("The map").own)
    do("models")
    assert ui(QTreeWidget).topLevelItem(0).text(6) == ""
    click("Mistakes")
    until(lambda: ui("Confusion matrix").rowCount() == 2)


def test_pictures_are_dropped_and_a_set_is_renamed_pooled_and_thrown_away(
    window, shapes, type_in, settled, click, reply, monkeypatch, trash
):
    pictured("X").save("x.png")
    drop(window, "x.png")
    Path("x.png").unlink()
    settled()
    type_in("Times")
    click("rename")
    settled()
    type_in("Signs")
    click("rename set")
    assert stored() == {"Signs": ["Kay", "Kay", "Times", "Times", "Times"]}
    monkeypatch.setattr("gui.samples.screen.ask_where_to_save", lambda *_: Path("signs.zip"))
    click("export")
    settled()
    reply(True)
    click("Delete set…")
    settled()
    assert (stored(), len(list(trash.glob("*/*.json")))) == ({}, 5)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (["signs.zip"], ""))
    click("import")
    settled()
    assert (stored(), Store().names()) == ({"Signs": ["Kay", "Kay", "Times", "Times", "Times"]}, [])


def test_the_bars_of_47_labels_all_fit_and_none_overlaps(draw, ui, state):
    model = Model(
        Network([784, 47], loss="cross_entropy"), labels=[chr(65 + each) for each in range(47)], is_of_symbols=True
    )
    state.answering.choose(library.add(model).path)
    draw(written("K", at=(50, 50)))
    rows = list(ui(Bars).places().values())
    assert (len(rows), min(each.height() for each in rows) >= 14) == (47, True)
    assert not any(
        one.adjusted(1, 1, -1, -1).intersects(other) for place, one in enumerate(rows) for other in rows[:place]
    )


def test_zips_of_different_sets_stay_apart(settled, click, monkeypatch, do):
    for name, sign in (("Shapes", "X"), ("Runes", "K")):
        write_archive([sample(sign)], f"{name}.zip", SymbolSet("", name, [sign]))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (["Shapes.zip", "Runes.zip"], ""))
    do("samples")
    click("import")
    settled()
    assert stored() == {"Runes": ["K"], "Shapes": ["X"]}


@pytest.fixture
def listed(ui):
    def symbols_and_counts(**where):
        rows = map(ui("Symbols", **where).topLevelItem, range(ui("Symbols", **where).topLevelItemCount()))
        return [(row.text(0), int(row.text(1))) for row in rows]

    return symbols_and_counts


def filled(name, **counts):
    about = new_set(name, list(counts))
    labels = [label for label, count in counts.items() for _ in range(count)]
    Store(about.place).keep(Sample(mnist("test")[row].ink, label) for row, label in enumerate(labels))
    return about


def test_two_windows_keep_each_others_changes_to_a_set(
    window, open_window, type_in, click, pick, do, ui, until, listed
):
    filled("Shapes", star=1)
    other = open_window()
    for each in (window, other):
        do("samples", each)
        ui("Set of samples", each).activated.emit(1)
    type_in("Signs")
    click("rename set")
    for each, name in ((window, "moon"), (other, "sun")):
        ui("A new symbol's name", each).setText(name)
        ui("A new symbol's name", each).returnPressed.emit()
    assert [(each.name, each.symbols) for each in symbol_sets()] == [("Signs", ["star", "moon", "sun"])]
    window.activateWindow()
    until(lambda: listed() == [("star", 1), ("moon", 0), ("sun", 0)])
    assert ui("Set of samples", other).currentText() == "Signs"


def test_a_renaming_outlasts_quitting_and_is_finished_next_time(
    window, open_window, type_in, click, pick, do, ui, until, settled, listed
):
    about = filled("Shapes", star=600)
    do("samples")
    pick("Set of samples", "Shapes")
    settled()
    type_in("sun")
    click("rename")
    window.close()
    assert stored() == {"Shapes": ["sun"] * 600}
    again = open_window()
    do("samples", again)
    ui("Set of samples", again).activated.emit(1)
    until(lambda: ui("summary", again).text().startswith("600") and not symbol_sets()[0].renaming)
    assert listed(within=again) == [("sun", 600)]
    assert {json.loads(path.read_bytes())["label"] for path in about.path.glob("*.json")} == {"sun"}


def test_renaming_onto_another_symbol_offers_to_merge_them(type_in, click, pick, do, settled, reply, listed):
    filled("Shapes", Star=2, moon=1, star=3)
    do("samples")
    pick("Set of samples", "Shapes")
    type_in("star")
    for agrees, symbols in ((False, [("Star", 2), ("moon", 1), ("star", 3)]), (True, [("star", 5), ("moon", 1)])):
        settled()
        reply(agrees)
        click("rename")
        settled()
        assert listed() == symbols
    assert stored() == {"Shapes": ["moon", *["star"] * 5]}


def test_a_drawing_on_the_pad_stays_with_its_set_and_symbol(click, pick, do, settled, draw, ui, state, reply):
    filled("Runes", fe=1, ur=1)
    filled("Shapes", moon=1, star=1)
    do("samples")
    pick("Set of samples", "Shapes")
    settled()
    ui("Symbols").setCurrentItem(ui("Symbols").topLevelItem(1))
    draw(written("X", at=(40, 20)), ui("symbol canvas"))
    pick("Set of samples", "Runes")
    settled()
    click("train set")
    state.training.stop(wait=True)
    pick("Set of samples", "Shapes")
    click("add it")
    settled()
    assert stored() == {"Runes": ["fe", "ur"], "Shapes": ["moon", "star", "star"]}
    draw(written("K", at=(40, 20)), ui("symbol canvas"))
    reply(True)
    do("remove symbol")
    settled()
    assert (stored()["Shapes"], ui("add it").isEnabled()) == (["moon"], False)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_what_is_dropped_keeps_its_own_labels(is_zipped, window, pick, do, settled, listed):
    filled("Doodles", star=1)
    Path("quickdraw/sun").mkdir(parents=True)
    for word, sign in (("car", "4"), ("eye", "0")):
        drawing = [np.transpose(each).tolist() for each in written(sign)]
        Path(f"quickdraw/{sign}.ndjson").write_text(json.dumps({"word": word, "drawing": drawing}))
    np.save("quickdraw/full_numpy_bitmap_cat.npy", mnist("test").pixels[5:7])
    pictured("X").save("quickdraw/sun/1.png")
    do("samples")
    pick("Set of samples", "Doodles")
    drop(window, shutil.make_archive("all", "zip", ".", "quickdraw") if is_zipped else "quickdraw")
    settled()
    assert listed() == [("star", 1), ("car", 1), ("cat", 2), ("eye", 1), ("sun", 1)]


def test_a_drop_of_more_than_fits_says_what_it_took(window, pick, do, settled, listed, ui, monkeypatch):
    monkeypatch.setattr("network.data.additions.ROOM", Size(6))
    filled("Digits")
    np.savez("many.npz", x=mnist("test").pixels[:50], y=["a"] * 40 + ["b"] * 10)
    do("samples")
    pick("Set of samples", "Digits")
    drop(window, "many.npz")
    settled()
    assert listed() == [("a", 3), ("b", 3)]
    assert "took 6 of 50 records" in ui("message").text()


@pytest.mark.parametrize("doomed", ["Delete set…", "Remove this symbol"])
def test_a_trash_without_put_back_gets_one_zip_that_import_takes(
    doomed, click, pick, do, settled, reply, trash, monkeypatch
):
    monkeypatch.setattr("gui.widgets.dialogs.HAS_PUT_BACK", False)
    filled("Sky/../..", star=3)
    do("samples")
    pick("Set of samples", "Sky/../..")
    settled()
    reply(True)
    click(doomed)
    settled()
    (bundle,) = trash.iterdir()
    assert (bundle.name.startswith("Inkling, "), any(stored().values())) == (True, False)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([str(bundle)], ""))
    click("import")
    settled()
    assert stored() == {"Sky/../..": ["star"] * 3}
