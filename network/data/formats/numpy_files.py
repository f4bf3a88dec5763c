"""This module reads numpy's files: an .npy of pictures, or an .npz as Keras has them. It never unpickles."""

import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from network.data.dataset import MAX_ROWS, Dataset
from network.data.formats.pairs import paired
from network.data.formats.squares import SIDES, frames_of, labelled
from network.data.quota import within_limit
from network.errors import FileError
from network.files import MAX_UNPACKED, AnyPath, unpacked

SIGNATURE = b"\x93NUMPY"
_NUMBERS = "buif"  # numpy's letters for the kinds of dtype
_TEXT = "SU"
_LABELS_NAME = re.compile(r"(^|_)(y|labels?|targets?)($|_)|^arr_1$")
_BAD_ARRAY = (ValueError, TypeError, SyntaxError, TokenError)
_BAD_ZIP = (EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)


def read_arrays(path: AnyPath, part: str, per_label: int | None = None) -> Dataset:
    """Read an .npy or .npz file. If it holds both training and test samples, `part` says which to read."""
    with _damage_reported(path):
        data = within_limit(_read_squares(path, part), per_label)
        return replace(data, pixels=frames_of(path, data.pixels))


def _read_squares(path: AnyPath, part: str) -> Dataset:
    """Read the pictures and their labels. The pictures are not framed yet."""
    if not zipfile.is_zipfile(path):
        return paired(path, _read_one)
    with zipfile.ZipFile(path) as archive:
        members = {name.removesuffix(".npy").lower(): name for name in archive.namelist()}
        if "about" in members:
            raise FileError(path, "this is a model, not data: import it under Models, or give it as --model")
        if len(members) == 1:
            return paired(path, _read_one)
        wanted = [name for name in members if part in name] or list(members)
        label_names = [name for name in wanted if _LABELS_NAME.search(name)]
        picture_names = [name for name in wanted if name not in label_names]
        if len(label_names) != 1 or len(picture_names) != 1:
            expected = f"expected x_{part} and y_{part}, or x and y"
            raise FileError(path, f"it has the arrays {', '.join(members)}: {expected}")
        pictures = _load(path, archive.open(members[picture_names[0]]))
        labels = _as_labels(_load(path, archive.open(members[label_names[0]])))
    squares = _as_squares(path, pictures)
    if labels.shape != (len(squares),):
        found = f"it has {len(squares):,} pictures in {picture_names[0]}"
        raise FileError(path, f"{found}, but {label_names[0]} does not have one label for each")
    return labelled(path, squares, labels)


def _read_one(path: AnyPath) -> NDArray[Any]:
    """Read a file that holds one array: either square pictures, or a row of labels."""
    with _damage_reported(path):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                array = _load(path, archive.open(archive.namelist()[0]))
        else:
            with unpacked(path) as stream:
                array = _load(path, stream)
    # 784 values may be one frame or 784 labels. In a frame, most of them are the same paper.
    is_a_frame = array.shape == (784,) and array.dtype.kind not in _TEXT and np.mean(array == array[0]) > 0.5
    labels = _as_labels(array)
    return labels if labels.ndim == 1 and not is_a_frame else _as_squares(path, array)


def _load(path: AnyPath, stream: IO[bytes]) -> NDArray[Any]:
    """Load an array as `np.load` does, but first check from its header that it is safe and not too large."""
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, is_fortran, dtype = read_header(stream)
    if dtype.kind not in _NUMBERS + _TEXT:
        raise FileError(path, "it holds Python objects, which Inkling never unpickles: save plain arrays of numbers")
    size = math.prod(shape) * dtype.itemsize
    if not shape or not size:
        raise FileError(path, "there is nothing in it to read")
    if shape[0] > MAX_ROWS or size > MAX_UNPACKED:
        raise FileError(path, f"it has more than the limit of {MAX_ROWS:,} rows or {MAX_UNPACKED // 10**9} GB")
    return np.frombuffer(stream.read(size), dtype).reshape(shape, order="F" if is_fortran else "C")


def _as_labels(array: NDArray[Any]) -> NDArray[Any]:
    """Turn a column of labels, or one-hot rows, into a plain row of labels. Return any other array as it is."""
    if array.ndim != 2:
        return array
    if array.shape[1] == 1:
        return array[:, 0]
    is_one_hot = array.dtype.kind in _NUMBERS and ((array != 0).sum(axis=1) == 1).all() and array.max() == 1
    is_square = len(array) == array.shape[1]  # Then it may be one picture of a thin line.
    return array.argmax(axis=1) if is_one_hot and not is_square else array


def _as_squares(path: AnyPath, array: NDArray[Any]) -> NDArray[Any]:
    """Bring one picture or many, flat or not, grey or RGB, into the shape (pictures, side, side)."""
    squares = array.squeeze() if array.dtype.kind not in _TEXT else np.zeros(0)
    if squares.ndim == 4 and squares.shape[-1] == 3:
        squares = squares.mean(axis=-1, dtype=np.float32)
    if squares.ndim in (1, 2):
        side = math.isqrt(squares.shape[-1])
        if side**2 == squares.shape[-1] and side in SIDES:
            squares = squares.reshape(-1, side, side)
    if squares.ndim == 2:
        squares = squares[None]
    if squares.ndim != 3 or squares.shape[1] != squares.shape[2] or squares.shape[1] not in SIDES:
        expected = "expected small square pictures, such as (n, 28, 28) or (n, 784)"
        raise FileError(path, f"its shape is {array.shape}: {expected}")
    return squares


@contextmanager
def _damage_reported(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except (*_BAD_ARRAY, *_BAD_ZIP) as error:
        raise FileError(path, "this numpy file is cut short or damaged") from error
