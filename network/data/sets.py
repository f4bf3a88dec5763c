"""The user's sets of symbols. Each is a folder with a random name: its samples, and a note of what it is called."""

import json
import os
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from network.data.dataset import LONGEST_LABEL, MAX_LABELS, NONE, as_label
from network.errors import FileError, SettingError
from network.files import AnyPath, written_whole
from network.home import folder, home, stored

FORMAT, VERSION, NOTE = "inkling-set", 1, "set.info"


class SymbolSet(NamedTuple):
    key: str
    name: str
    symbols: Sequence[str] = ()  # those that were named, even if none is drawn yet

    @property
    def place(self) -> str:
        return f"sets/{self.key}"

    @property
    def path(self) -> Path:
        return home() / self.place

    def encoded(self) -> bytes:
        return json.dumps({"format": FORMAT, "version": VERSION, "name": self.name, "symbols": self.symbols}).encode()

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
        return SymbolSet(key, as_label(fields["name"]), [as_label(each) for each in fields["symbols"]])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise FileError(source, "this note of a set's name is damaged") from error


def symbol_sets() -> list[SymbolSet]:
    """A set whose note is lost still has its samples."""
    found = []
    for path in filter(os.path.isdir, stored("sets", "*")):
        try:
            found.append(decode_set(path.name, (path / NOTE).read_bytes(), path))
        except (OSError, FileError):
            found.append(SymbolSet(path.name, f"Set {path.name[:4]}"))
    return sorted(found, key=lambda each: each.name.casefold())


def set_at(path: AnyPath) -> SymbolSet | None:
    """Known by its folder's name, so that a model finds its set after both have moved."""
    return next((each for each in symbol_sets() if each.key == Path(path).name), None)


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
