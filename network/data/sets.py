"""This module stores the user's sets of symbols.

Each set is a folder with a random name. It holds the samples, and an info file with the set's name and symbols. Every
change reads that file again under a lock, so that two windows never undo each other's work.
"""

import json
import os
import uuid
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from network.data.dataset import LONGEST_LABEL, MAX_LABELS, NONE, as_label
from network.errors import FileError, SettingError
from network.files import AnyPath, locked, written_whole
from network.home import folder, home, stored

FORMAT = "inkling-set"
VERSION = 1
INFO_FILE = "set.info"


class SymbolSet(NamedTuple):
    """This is what a set's info file says. Its samples are in a `Store`."""

    key: str  # the name of its folder
    name: str
    symbols: Sequence[str] = ()  # those that were named, even if none is drawn yet
    renaming: tuple[str, str] | None = None  # a symbol's old and new name, until all of its samples' files have the new

    @property
    def place(self) -> str:
        """Return the path of its folder, from the folder of the user's data."""
        return f"sets/{self.key}"

    @property
    def path(self) -> Path:
        return home() / self.place

    def encoded(self) -> bytes:
        fields = {"format": FORMAT, "version": VERSION, "name": self.name, "symbols": self.symbols}
        if self.renaming:
            fields["renaming"] = self.renaming
        return json.dumps(fields).encode()

    def save(self) -> "SymbolSet":
        if len(self.symbols) > MAX_LABELS:
            raise SettingError(f"a set can have at most {MAX_LABELS} symbols")
        with written_whole(folder(self.place) / INFO_FILE) as file:
            file.write(self.encoded())
        return self


def decode_set(key: str, content: bytes, source: AnyPath) -> SymbolSet:
    """Make a set from the bytes of its info file. `source` names the file in an error."""
    try:
        fields = json.loads(content)
        if fields["version"] > VERSION:
            raise FileError(source, "this set needs a newer Inkling: update it")
        symbol_set = SymbolSet(key, as_label(fields["name"]), [as_label(each) for each in fields["symbols"]])
        if "renaming" not in fields:
            return symbol_set
        old, new = map(as_label, fields["renaming"])
        return symbol_set._replace(renaming=(old, new))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise FileError(source, "the file with this set's name and symbols is damaged") from error


def _read_set(path: Path) -> SymbolSet:
    """Read a set's info file. If that is lost or damaged, make up a name, so that the samples can still be used."""
    try:
        return decode_set(path.name, (path / INFO_FILE).read_bytes(), path)
    except (OSError, FileError):
        return SymbolSet(path.name, f"Set {path.name[:4]}")


def symbol_sets() -> list[SymbolSet]:
    """List the user's sets, sorted by name."""
    found = map(_read_set, filter(os.path.isdir, stored("sets", "*")))
    return sorted(found, key=lambda each: each.name.casefold())


def set_at(path: AnyPath) -> SymbolSet | None:
    """Find a set by its folder's name alone, so that a model finds its set even after both have moved."""
    return next((each for each in symbol_sets() if each.key == Path(path).name), None)


def renaming_in(path: Path) -> tuple[str, str] | None:
    """Return a symbol's old and new name, if a renaming in this folder is under way or was interrupted."""
    return _read_set(path).renaming


def checked_name(text: str, taken: Sequence[str], what: str) -> str:
    """Return typed text as the name of a new set or symbol, or say why it cannot be one."""
    name = as_label(text)
    if not 0 < len(name) <= LONGEST_LABEL:
        raise SettingError(f"a {what} needs a name, of at most {LONGEST_LABEL} characters")
    if name == NONE:
        raise SettingError(f'"{NONE}" already means "not a digit": choose another name, such as "scribble"')
    if name in taken:
        raise SettingError(f"there is already a {what} called {name}")
    return name


def new_set(name: str, symbols: Sequence[str] = ()) -> SymbolSet:
    name = checked_name(name, [each.name for each in symbol_sets()], "set")
    return SymbolSet(uuid.uuid4().hex[:16], name, symbols).save()


def _change(key: str, edit: Callable[[SymbolSet], SymbolSet]) -> SymbolSet:
    """Read a set, edit it and save it, while no other window can."""
    with locked(folder("sets") / ".lock"):
        if (current := set_at(key)) is None:
            raise SettingError("this set has been deleted")
        return edit(current).save()


def rename_set(key: str, text: str) -> SymbolSet:
    name = checked_name(text, [each.name for each in symbol_sets() if each.key != key], "set")
    return _change(key, lambda symbol_set: symbol_set._replace(name=name))


def add_symbols(key: str, names: Iterable[str]) -> SymbolSet:
    """Add symbols at the end of a set. Those that it already has stay where they are."""
    wanted = list(names)

    def add(symbol_set: SymbolSet) -> SymbolSet:
        if symbol_set.renaming and symbol_set.renaming[0] in wanted:
            raise _still_renaming(symbol_set.renaming)
        return symbol_set._replace(symbols=list(dict.fromkeys([*symbol_set.symbols, *wanted])))

    return _change(key, add)


def remove_symbol(key: str, name: str) -> SymbolSet:
    return _change(
        key, lambda symbol_set: symbol_set._replace(symbols=[each for each in symbol_set.symbols if each != name])
    )


def rename_symbol(key: str, old: str, new: str) -> SymbolSet:
    """Rename a symbol, or merge it into the symbol that has the new name.

    Only the info file is written here, and from then on `Store` reads the samples under the new name.
    `Store.finish_renaming` brings their own files up to date.
    """

    def rename(symbol_set: SymbolSet) -> SymbolSet:
        if symbol_set.renaming:
            raise _still_renaming(symbol_set.renaming)
        symbols = dict.fromkeys(new if each == old else each for each in symbol_set.symbols)
        return symbol_set._replace(symbols=list(symbols), renaming=(old, new))

    return _change(key, rename)


def end_renaming(key: str, renaming: tuple[str, str]) -> None:
    """Record that all of the samples' files have the new name."""
    _change(
        key, lambda symbol_set: symbol_set._replace(renaming=None) if symbol_set.renaming == renaming else symbol_set
    )


def _still_renaming(renaming: tuple[str, str]) -> SettingError:
    return SettingError(f"the symbol {renaming[0]} is still being renamed: try again in a moment")
