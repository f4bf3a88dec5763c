"""Some data sets have their pictures in one file and their labels in another. This module pairs them by name."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from network.data.dataset import Dataset
from network.data.formats.squares import labelled
from network.errors import FileError
from network.files import AnyPath

# A pattern in the name of the pictures' file, and what the name of the labels' file has there.
_WORDS = {"images": "labels", "imgs": "labels", "^x_": "y_"}


def paired(path: AnyPath, read: Callable[[AnyPath], NDArray[Any]]) -> Dataset:
    """Read a pair, given either file. `read` returns square pictures, which stay unframed, or a row of labels."""
    array = read(path)
    holds_labels = array.ndim == 1
    partner = _partner(Path(path), holds_labels)
    if partner is None:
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
    """Find the other file of a pair, in the same folder."""
    if holds_labels:
        others = [each for each in path.parent.iterdir() if _are_a_pair(each, path)]
    else:
        others = [each for each in path.parent.iterdir() if _are_a_pair(path, each)]
    return min(filter(Path.is_file, others), default=None)


def _are_a_pair(images: Path, labels: Path) -> bool:
    for pattern, replacement in _WORDS.items():
        expected, replaced = re.subn(pattern, replacement, images.name.lower())
        if replaced and _stem(expected) == _stem(labels.name.lower()):
            return True
    return False


def _stem(name: str) -> str:
    """Remove the endings in which copies of a data set differ, such as "-idx3-ubyte.gz" and ".idx3-ubyte"."""
    return re.sub(r"[-._]|idx\d?[-._]?(int)?|ubyte|gz$", "", name)
