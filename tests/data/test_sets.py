import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from network.data.sets import add_symbols, new_set, rename_symbol, symbol_sets
from network.data.store import Store
from network.errors import SettingError
from network.files import delete


def in_files(about):
    return sorted(json.loads(path.read_bytes())["label"] for path in about.path.glob("*.json"))


def test_changes_that_are_made_at_once_are_all_kept():
    key, names = new_set("Shapes").key, [f"s{number:02}" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: add_symbols(key, [name]), names))
    assert sorted(symbol_sets()[0].symbols) == names


def test_a_change_does_not_bring_a_deleted_set_back():
    about = new_set("Shapes")
    delete(about.path)
    with pytest.raises(SettingError, match="deleted"):
        add_symbols(about.key, ["star"])
    assert symbol_sets() == []


def test_a_renaming_that_a_crash_cut_short_is_whole(digits):
    about = new_set("Shapes")
    Store(about.place).keep(digits[row]._replace(label=label) for row, label in enumerate(["moon", "star", "sun"]))
    (about.path / "set.info").write_text(
        '{"format": "inkling-set", "version": 1, "name": "Shapes", "symbols": ["sun", "moon"], '
        '"renaming": ["star", "sun"]}'
    )
    store = Store(about.place)
    assert sorted(each.label for each in store.read()[0]) == ["moon", "sun", "sun"]
    for change in (lambda: add_symbols(about.key, ["star"]), lambda: rename_symbol(about.key, "sun", "sol")):
        with pytest.raises(SettingError, match="still being renamed"):
            change()
    store.finish_renaming()
    assert in_files(about) == ["moon", "sun", "sun"]
    assert add_symbols(about.key, ["star"]).symbols == ["sun", "moon", "star"]
