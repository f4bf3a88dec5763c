"""IDX, the format that MNIST comes in: a kind, a count and the sizes, then each pixel or label."""

import math
import struct
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from network.data.dataset import MAX_ROWS, Dataset
from network.data.formats.pairs import paired
from network.data.formats.squares import SIDES, frames_of
from network.data.quota import fitted
from network.errors import FileError
from network.files import MAX_UNPACKED, AnyPath, unpacked
from network.ink.marks import PIXELS, SIDE

# Labels, images, and QMNIST's labels, each of which is followed by facts about its writer.
_KINDS = {b"\0\0\x08\x01": "u1", b"\0\0\x08\x03": "u1", b"\0\0\x0c\x02": ">i4"}
SIGNATURES = (b"\0\0\x08", b"\0\0\x0c")


def read_idx(path: AnyPath, per_label: int | None = None) -> Dataset:
    data = fitted(paired(path, _read_array), per_label)
    if data.pixels.shape[1] == SIDE:
        return replace(data, pixels=data.pixels.reshape(-1, PIXELS))
    return replace(data, pixels=frames_of(path, data.pixels))


def _read_array(path: AnyPath) -> NDArray[Any]:
    with unpacked(path) as stream:
        if (head := stream.read(4)) not in _KINDS:
            raise FileError(path, "expected an IDX file of images or labels, a byte for each value")
        sizes = stream.read(4 * head[3])
        if len(sizes) < 4 * head[3]:
            raise FileError(path, "it is cut short within its header")
        count, *sides = struct.unpack(f">{head[3]}I", sizes)
        if len(sides) == 2 and not (sides[0] == sides[1] and sides[0] in SIDES):
            raise FileError(path, f"expected small square images, such as 28x28, not {sides[0]}x{sides[1]}")
        if not 0 < count <= MAX_ROWS:
            raise FileError(path, f"it has {count:,} rows; expected 1 to the limit of {MAX_ROWS:,}")
        row_size = math.prod(sides) * np.dtype(_KINDS[head]).itemsize
        if not 0 < count * row_size <= MAX_UNPACKED:
            raise FileError(path, f"expected rows that are not empty, within the limit of {MAX_UNPACKED // 10**9} GB")
        content = stream.read(count * row_size)
        if len(content) < count * row_size:
            raise FileError(path, f"it is cut short at row {len(content) // row_size + 1:,} of {count:,}")
        if stream.read(1):  # reaching the end also makes gzip test its checksum
            raise FileError(path, f"it goes on after the {count:,} rows that its header announces")
    values = np.frombuffer(content, _KINDS[head]).reshape(count, *sides)
    return values if len(sides) == 2 else values.reshape(count, -1)[:, 0]
