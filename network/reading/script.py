"""`network.read`: whatever a script has, read in one call."""

import warnings
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes
from network.data.formats.strokes import parse_drawing
from network.data.quota import total_of
from network.data.sources import read_file
from network.errors import FileError, SettingError
from network.files import AnyPath
from network.ink.marks import PIXELS, Frame, Ink, to_bytes
from network.models.library import SHIPPED, load_reading_model
from network.models.model import Model
from network.reading.reader import Reader
from network.reading.reading import Reading

ACCEPTED = "expected a path, a PIL image, a numpy array of pixels, or a list of strokes, each a list of [x, y] points"


def read(source: Any, model: Model | AnyPath | None = None) -> Reading:
    """`model` is a `Model`, a name in the library or a path. The default is the shipped one."""
    if not isinstance(model, Model | str | PathLike | None):
        raise SettingError(f"expected a model from load_model, a name or a path, not {type(model).__name__}")
    chosen = model if isinstance(model, Model) else load_reading_model(model or SHIPPED)
    return Reader(chosen).read(_ink_of(source))


def _ink_of(source: Any) -> Ink:
    if isinstance(source, str | PathLike):
        samples = read_file(source, complain=lambda problem: warnings.warn(str(problem), stacklevel=2))
        if len(samples) > 1:
            raise FileError(source, f"it has {total_of(samples):,} records, and read takes one: use `inkling read`")
        return samples[0].ink
    if isinstance(source, list | tuple):
        try:
            return parse_drawing({"strokes": [list(stroke) for stroke in source]})
        except (TypeError, ValueError) as error:
            raise SettingError(f"{ACCEPTED} ({error})") from None

    from PIL import Image, ImageOps  # strokes need neither pillow nor scipy

    from network.data.formats.pictures import check_size, picture_of

    if isinstance(source, np.ndarray):
        pixels = _as_bytes(source)
        if pixels.shape == (PIXELS,):
            return Frame(pixels)
        source = Image.fromarray(pixels)
    if not isinstance(source, Image.Image):
        raise SettingError(f"{ACCEPTED}, not {type(source).__name__}")
    check_size("the image", *source.size)
    try:
        return picture_of(ImageOps.exif_transpose(source))
    except OSError as error:  # pillow decodes an opened file only now
        raise FileError("the image", "it is cut short or damaged") from error


def _as_bytes(array: NDArray[Any]) -> Bytes:
    """From 0..1, 0..255, or 16 bits."""
    array = array.squeeze()
    if (
        array.ndim == 2
        and array.shape[1] == PIXELS
        and array.dtype.kind == "f"
        and not array[:, [0, -1]].any()
        and array[0].any()
    ):
        raise SettingError(f"these are {len(array):,} frames, and read takes one at a time")
    is_shaped = array.shape == (PIXELS,) or array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
    if not is_shaped or array.dtype.kind not in "buif" or not array.size or not 0 <= array.min() <= array.max() < 2**16:
        raise SettingError(
            f"{ACCEPTED}. Pixels run from 0 to 1 or to 255, in a shape of (784,), (height, width) or "
            f"(height, width, 3 or 4); these are {array.dtype} in {array.shape}"
        )
    return to_bytes(np.minimum(array / next(top for top in (1, 255, 2**16) if array.max() < 2 * top), 1))
