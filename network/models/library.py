"""The user's own models.

Each is one file with a random name, and there is no index. So a model's name can be any text, and
two windows have nothing to fight over.
"""

import os
import uuid
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from network.errors import FileError, SettingError
from network.files import AnyPath
from network.home import folder, stored
from network.models.model import Card, Model, read_card, read_model
from network.resources import WEIGHTS

SHIPPED = "shipped"
SHIPPED_PATH = WEIGHTS / "shipped.npz"
BUNDLED = {SHIPPED: SHIPPED_PATH, "tiny": WEIGHTS / "tiny.npz"}


class Entry(NamedTuple):
    path: Path
    card: Card


def survey() -> tuple[list[Entry], list[FileError]]:
    """The models, newest first, and what is wrong with any that cannot be read."""
    found, problems = [], []
    for path in stored("models", "*.npz"):
        try:
            found.append(Entry(path, read_card(path)))
        except FileError as error:
            problems.append(error)
    return sorted(found, key=lambda entry: entry.card.created, reverse=True), problems


def entries() -> list[Entry]:
    return survey()[0]


def new_path() -> Path:
    return folder("models") / f"{uuid.uuid4().hex[:16]}.npz"


def _taken_names(but: Path | None = None) -> set[str]:
    return set(BUNDLED) | {entry.card.name.casefold() for entry in entries() if entry.path != but}


def free_name(wish: str) -> str:
    taken = _taken_names()
    numbered = "{} ({})" if wish[-1:].isdigit() else "{} {}"  # "rate 0.1 2" would be hard to read
    names = (wish if number == 1 else numbered.format(wish, number) for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def add(model: Model) -> Entry:
    entry = Entry(new_path(), replace(model.card, name=free_name(model.card.name)))
    replace(model, card=entry.card).save(entry.path)
    return entry


def rename(path: Path, name: str) -> None:
    name = " ".join(name.split())
    if not name or name.casefold() in _taken_names(but=path):
        raise SettingError(f"there is already a model called {name}" if name else "a model needs a name")
    model = read_model(path)
    replace(model, card=replace(model.card, name=name)).save(path)


def check_destination(path: AnyPath) -> None:
    target = Path(os.path.realpath(path))
    if target in map(Path.resolve, BUNDLED.values()):
        raise FileError(path, "a shipped model is never overwritten: choose another file")
    if os.path.isdir(target) or not os.path.isdir(target.parent):
        raise FileError(path, "expected the name of a file in a folder that exists")
    if not os.access(target.parent, os.W_OK):
        raise FileError(path, "its folder is read-only")


def locate(model: AnyPath) -> Path:
    """The file behind "shipped" or "tiny", a name in the library, or a path."""
    if isinstance(model, str):
        if model.casefold() == SHIPPED:
            return SHIPPED_PATH
        named = [entry.path for entry in entries() if entry.card.name.casefold() == model.casefold()]
        if len(named) > 1:
            raise FileError(model, f"several models have this name; give a path: {', '.join(map(str, named))}")
        if named:
            return named[0]
        if model.casefold() in BUNDLED and not os.path.isfile(model):  # the user's own may be older than ours
            return BUNDLED[model.casefold()]
    if not os.path.exists(model):
        # "Classic" will do for "Classic, epochs 2", if no other begins so.
        begun = [entry.path for entry in entries() if entry.card.name.casefold().startswith(f"{model},".casefold())]
        if isinstance(model, str) and len(begun) == 1:
            return begun[0]
        names = ", ".join([*BUNDLED, *(entry.card.name for entry in entries())])
        raise FileError(model, f"no such file, and no model of that name. The models are: {names}")
    return Path(model)


def reference_to(path: Path) -> str:
    """What `locate` turns into it. The path of a shipped model changes with each installation."""
    return next((name for name, own in BUNDLED.items() if own == path == locate(name)), str(path))


def load_model(model: AnyPath = SHIPPED) -> Model:
    """Open "shipped", "tiny", a model in the user's library by its name, or a file."""
    return read_model(locate(model))


def load_reading_model(model: AnyPath = SHIPPED) -> Model:
    loaded = load_model(model)
    if not loaded.reads_frames:
        raise FileError(
            model, f"its layers are {loaded.network.sizes}; reading ink takes 784 inputs and an output for each answer"
        )
    return loaded
