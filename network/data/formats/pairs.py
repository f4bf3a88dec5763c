"""Pictures and their labels in two files, which are told by their names."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from network.data.dataset import Dataset
from network.data.formats.squares import labelled
from network.errors import FileError
from network.files import AnyPath

_WORDS = {"images": "labels", "imgs": "labels", "^x_": "y_"}


def paired(path: AnyPath, read: Callable[[AnyPath], NDArray[Any]]) -> Dataset:
    """Either file gives the whole pair. `read` gives squares, which are left unframed, or a row of labels."""
    array = read(path)
    holds_labels = array.ndim == 1
    if (partner := _partner(Path(path), holds_labels)) is None:
        if holds_labels:
            raise FileError(path, "this holds labels, and there is no matching 'images' or 'X_' file beside it")
        return Dataset.unlabelled(array)
    other = read(partner)
    images, labels = (other, array) if holds_labels else (array, other)
    if (images.ndim, labels.ndim) != (3, 1) or len(images) != len(labels):
        raise FileError(path, f"it does not pair with {partner.name}: expected one label for each image")
    return labelled(path, images, labels)


def is_paired(path: Path) -> bool:
    return any(_partner(path, holds_labels) for holds_labels in (False, True))


def _partner(path: Path, holds_labels: bool) -> Path | None:
    def stem(name: str) -> str:  # copies differ in these: "-idx3-ubyte.gz", ".idx3-ubyte", "-idx2-int"
        return re.sub(r"[-._]|idx\d?[-._]?(int)?|ubyte|gz$", "", name)

    def are_a_pair(images: Path, labels: Path) -> bool:
        names = (re.subn(own, other, images.name.lower()) for own, other in _WORDS.items())
        return any(count and stem(name) == stem(labels.name.lower()) for name, count in names)

    others = (each for each in path.parent.iterdir() if are_a_pair(*((each, path) if holds_labels else (path, each))))
    return min(filter(Path.is_file, others), default=None)
