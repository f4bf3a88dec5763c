"""numpy's own files: an .npy of pictures, and an .npz as Keras publishes them. Nothing is ever unpickled."""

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
from network.data.quota import fitted
from network.errors import FileError
from network.files import MAX_UNPACKED, AnyPath, unpacked

SIGNATURE = b"\x93NUMPY"
_LABELS = re.compile(r"(^|_)(y|labels?|targets?)($|_)|^arr_1$")


def read_arrays(path: AnyPath, part: str, per_label: int | None = None) -> Dataset:
    """Of an .npz with training and test samples, only that `part`."""
    data = fitted(_read_squares(path, part), per_label)
    with _explained(path):
        return replace(data, pixels=frames_of(path, data.pixels))


def _read_squares(path: AnyPath, part: str) -> Dataset:
    with _explained(path):
        if not zipfile.is_zipfile(path):
            return paired(path, _read_one)
        with zipfile.ZipFile(path) as archive:
            members = {name.removesuffix(".npy").lower(): name for name in archive.namelist()}
            if "about" in members:
                raise FileError(path, "this is a model, not data: import it under Models, or give it as --model")
            if len(members) == 1:
                return paired(path, _read_one)
            wanted = [name for name in members if part in name] or list(members)
            labels, images = ([name for name in wanted if bool(_LABELS.search(name)) == kind] for kind in (True, False))
            if len(labels) != 1 or len(images) != 1:
                raise FileError(
                    path, f"it has the arrays {', '.join(members)}: expected x_{part} and y_{part}, or x and y"
                )
            pictures, truths = (_load(path, archive.open(members[name])) for name in (*images, *labels))
    squares = _squares(path, pictures)
    if (truths := _labels(truths)).shape != (len(squares),):
        raise FileError(path, f"it has {len(squares):,} pictures in {images[0]}, and {labels[0]} does not label each")
    return labelled(path, squares, truths)


def _read_one(path: AnyPath) -> NDArray[Any]:
    """Squares, or a row of labels."""
    with _explained(path):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                array = _load(path, archive.open(archive.namelist()[0]))
        else:
            with unpacked(path) as stream:
                array = _load(path, stream)
    is_a_frame = array.shape == (784,) and array.dtype.kind not in "SU" and np.mean(array == array[0]) > 0.5
    return labels if (labels := _labels(array)).ndim == 1 and not is_a_frame else _squares(path, array)


def _load(path: AnyPath, stream: IO[bytes]) -> NDArray[Any]:
    """The header alone tells whether the rest is safe to read."""
    is_oldest = npy.read_magic(stream) == (1, 0)
    shape, is_fortran, kind = (npy.read_array_header_1_0 if is_oldest else npy.read_array_header_2_0)(stream)
    if kind.kind not in "buifSU":
        raise FileError(path, "it holds Python objects, which Inkling never unpickles: save plain arrays of numbers")
    size = math.prod(shape) * kind.itemsize
    if not shape or not size:
        raise FileError(path, "there is nothing in it to read")
    if shape[0] > MAX_ROWS or size > MAX_UNPACKED:
        raise FileError(path, f"it has more than the limit of {MAX_ROWS:,} rows or {MAX_UNPACKED // 10**9} GB")
    return np.frombuffer(stream.read(size), kind).reshape(shape, order="F" if is_fortran else "C")


def _labels(array: NDArray[Any]) -> NDArray[Any]:
    """A column of them, or one-hot rows, as a plain row. Anything else is left as it is."""
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    is_one_hot = array.ndim == 2 and array.dtype.kind in "buif" and ((array != 0).sum(axis=1) == 1).all()
    return array.argmax(axis=1) if is_one_hot and array.max() == 1 and len(array) != array.shape[1] else array


def _squares(path: AnyPath, array: NDArray[Any]) -> NDArray[Any]:
    squares = array.squeeze() if array.dtype.kind not in "SU" else np.zeros(0)
    if squares.ndim == 4 and squares.shape[-1] == 3:
        squares = squares.mean(axis=-1, dtype=np.float32)
    if squares.ndim in (1, 2) and (side := math.isqrt(squares.shape[-1])) ** 2 == squares.shape[-1] and side in SIDES:
        squares = squares.reshape(-1, side, side)
    squares = squares[None] if squares.ndim == 2 else squares
    if squares.ndim != 3 or squares.shape[1] != squares.shape[2] or squares.shape[1] not in SIDES:
        raise FileError(
            path, f"its shape is {array.shape}: expected small square pictures, such as (n, 28, 28) or (n, 784)"
        )
    return squares


@contextmanager
def _explained(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except (
        ValueError,
        TypeError,
        SyntaxError,
        TokenError,
        EOFError,
        OSError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise FileError(path, "this numpy file is cut short or damaged") from error
