"""IDX, the format that MNIST comes in: a count and the sizes, then a byte for each pixel or label."""

import math
import re
import struct
from pathlib import Path

import numpy as np

from network.arrays import Bytes
from network.data.dataset import MAX_ROWS, Dataset
from network.errors import FileError
from network.files import AnyPath, unpacked
from network.ink.marks import PIXELS, SIDE

SIGNATURE = b"\0\0\x08"


def read_idx(path: AnyPath) -> Dataset:
    """Either file of a pair gives the whole pair. Images with no labels beside them are unlabelled."""
    array = _read_array(path)
    holds_labels = array.ndim == 1
    partner = _partner(Path(path), *(("labels", "images") if holds_labels else ("images", "labels")))
    if partner is None:
        if holds_labels:
            raise FileError(path, "this holds labels, and there is no matching 'images' file beside it")
        return Dataset.unlabelled(array)
    other = _read_array(partner)
    images, labels = (other, array) if holds_labels else (array, other)
    if (images.ndim, labels.ndim) != (2, 1) or len(images) != len(labels):
        raise FileError(path, f"it does not pair with {partner.name}: expected one label for each image")
    if labels.max() > 9:
        row = int(np.argmax(labels > 9))
        raise FileError(path, f"row {row + 1}: the label is {labels[row]}, not a digit")
    return Dataset(images, labels)


def _partner(path: Path, own: str, other: str) -> Path | None:
    def stem(name: str) -> str:  # copies differ in these: "-idx3-ubyte.gz", ".idx3-ubyte"
        return re.sub(r"[-._]|idx\d?|ubyte|gz$", "", name.lower())

    if own not in path.name.lower():
        return None
    wanted = stem(path.name).replace(own, other)
    return min((each for each in path.parent.iterdir() if stem(each.name) == wanted and each.is_file()), default=None)


def _read_array(path: AnyPath) -> Bytes:
    with unpacked(path) as stream:
        head = stream.read(4)
        if head not in (SIGNATURE + b"\x01", SIGNATURE + b"\x03"):
            raise FileError(path, "expected an IDX file of images or labels, a byte for each value")
        sizes = stream.read(4 * head[3])
        if len(sizes) < 4 * head[3]:
            raise FileError(path, "it is cut short within its header")
        count, *sides = struct.unpack(f">{head[3]}I", sizes)
        if sides not in ([], [SIDE, SIDE]):
            raise FileError(path, f"expected images of 28x28, not {sides[0]}x{sides[1]}")
        if not 0 < count <= MAX_ROWS:
            raise FileError(path, f"it has {count:,} rows; expected 1 to the limit of {MAX_ROWS:,}")
        row_size = math.prod(sides)
        content = stream.read(count * row_size)
        if len(content) < count * row_size:
            raise FileError(path, f"it is cut short at row {len(content) // row_size + 1:,} of {count:,}")
        if stream.read(1):  # reaching the end also makes gzip test its checksum
            raise FileError(path, f"it goes on after the {count:,} rows that its header announces")
    return np.frombuffer(content, np.uint8).reshape((count, PIXELS) if sides else count)
