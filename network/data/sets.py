"""The user's sets of symbols. Each is a folder with a random name: its samples, and a note of what it is called.

Every change is made to the note as it is on the disk, so that two windows never undo each other's work.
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

FORMAT, VERSION, NOTE = "inkling-set", 1, "set.info"


class SymbolSet(NamedTuple):
    key: str
    name: str
    symbols: Sequence[str] = ()  # those that were named, even if none is drawn yet
    renaming: tuple[str, str] | None = None  # a symbol's old and new name, until all of its samples' files have the new

    @property
    def place(self) -> str:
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
        with written_whole(folder(self.place) / NOTE) as file:
            file.write(self.encoded())
        return self


def decode_set(key: str, content: bytes, source: AnyPath) -> SymbolSet:
    try:
        fields = json.loads(content)
        if fields["version"] > VERSION:
            raise FileError(source, "this set needs a newer Inkling: update it")
        about = SymbolSet(key, as_label(fields["name"]), [as_label(each) for each in fields["symbols"]])
        if "renaming" not in fields:
            return about
        old, new = map(as_label, fields["renaming"])
        return about._replace(renaming=(old, new))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise FileError(source, "this note of a set's name is damaged") from error


def _read_set(path: Path) -> SymbolSet:
    """A set whose note is lost still has its samples."""
    try:
        return decode_set(path.name, (path / NOTE).read_bytes(), path)
    except (OSError, FileError):
        return SymbolSet(path.name, f"Set {path.name[:4]}")


def symbol_sets() -> list[SymbolSet]:
    found = map(_read_set, filter(os.path.isdir, stored("sets", "*")))
    return sorted(found, key=lambda each: each.name.casefold())


def set_at(path: AnyPath) -> SymbolSet | None:
    """Known by its folder's name, so that a model finds its set after both have moved."""
    return next((each for each in symbol_sets() if each.key == Path(path).name), None)


def renaming_in(path: Path) -> tuple[str, str] | None:
    """The renaming that is under way in a folder of samples, or was cut short there."""
    return _read_set(path).renaming


def checked_name(text: str, taken: Sequence[str], what: str) -> str:
    name = as_label(text)
    if not 0 < len(name) <= LONGEST_LABEL:
        raise SettingError(f"a {what} needs a name, of at most {LONGEST_LABEL} characters")
    if name == NONE:
        raise SettingError(f'"{NONE}" is the word for what is not a digit: call it something like "scribble"')
    if name in taken:
        raise SettingError(f"there is already a {what} called {name}")
    return name


def new_set(name: str, symbols: Sequence[str] = ()) -> SymbolSet:
    name = checked_name(name, [each.name for each in symbol_sets()], "set")
    return SymbolSet(uuid.uuid4().hex[:16], name, symbols).save()


def _change(key: str, edit: Callable[[SymbolSet], SymbolSet]) -> SymbolSet:
    with locked(folder("sets") / ".lock"):
        if (current := set_at(key)) is None:
            raise SettingError("this set has been deleted")
        return edit(current).save()


def rename_set(key: str, text: str) -> SymbolSet:
    name = checked_name(text, [each.name for each in symbol_sets() if each.key != key], "set")
    return _change(key, lambda about: about._replace(name=name))


def add_symbols(key: str, names: Iterable[str]) -> SymbolSet:
    """Those that it has already keep their places."""
    wanted = list(names)

    def add(about: SymbolSet) -> SymbolSet:
        if about.renaming and about.renaming[0] in wanted:
            raise _still_renaming(about.renaming)
        return about._replace(symbols=list(dict.fromkeys([*about.symbols, *wanted])))

    return _change(key, add)


def remove_symbol(key: str, name: str) -> SymbolSet:
    return _change(key, lambda about: about._replace(symbols=[each for each in about.symbols if each != name]))


def rename_symbol(key: str, old: str, new: str) -> SymbolSet:
    """Renames it, or merges it into the symbol that has the new name.

    This one write does it all, since `Store` reads the samples under the new name from then on.
    `Store.finish_renaming` brings their files up to date.
    """

    def rename(about: SymbolSet) -> SymbolSet:
        if about.renaming:
            raise _still_renaming(about.renaming)
        symbols = dict.fromkeys(new if each == old else each for each in about.symbols)
        return about._replace(symbols=list(symbols), renaming=(old, new))

    return _change(key, rename)


def end_renaming(key: str, renaming: tuple[str, str]) -> None:
    _change(key, lambda about: about._replace(renaming=None) if about.renaming == renaming else about)


def _still_renaming(renaming: tuple[str, str]) -> SettingError:
    return SettingError(f"the symbol {renaming[0]} is still being renamed: try again in a moment")
