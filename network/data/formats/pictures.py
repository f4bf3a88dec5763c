"""Decodes a picture file into plain, upright RGB of a workable size."""

import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from network.errors import FileError
from network.files import AnyPath, unpacked
from network.ink.photo.blots import TooManyMarks
from network.ink.photo.picture import Picture

MAX_PIXELS = 120_000_000
KEPT_SIDE = 2048  # more than is ever searched at once, so that a selected part still has detail
FORMATS = ["PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP"]
_TOO_LARGE = f"it has more than the limit of {MAX_PIXELS // 10**6} million pixels"


def read_picture(path: AnyPath) -> Picture:
    picture = open_picture(path)
    try:
        picture.pieces()
    except TooManyMarks as error:
        raise FileError(path, str(error)) from None
    return picture


def check_size(source: AnyPath, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FileError(source, _TOO_LARGE)


def open_picture(path: AnyPath) -> Picture:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Path(path).open("rb") as file,  # given a path, pillow scrambles a grey TIFF that lies on its side
            Image.open(file, formats=_formats(path)) as image,
        ):
            check_size(path, *image.size)
            full_side = max(image.size)
            shrink = max(1, 1.05 * full_side / KEPT_SIDE)
            image.draft(None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1))  # JPEGs: 5x quicker
            image.load()
            return picture_of(image, full_side)
    except Image.DecompressionBombError:
        raise FileError(path, _TOO_LARGE) from None
    except UnidentifiedImageError:
        raise FileError(path, "this is not a picture, or its start is damaged") from None
    except FileError:
        raise
    except Exception as error:  # each of pillow's decoders fails in its own way
        raise FileError(path, "this picture is cut short or damaged") from error


def _formats(path: AnyPath) -> list[str]:
    with unpacked(path) as file:
        start = file.read(12)
    if start[4:8] != b"ftyp":
        return FORMATS
    if start[8:] == b"avif":
        return ["AVIF"]
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise FileError(path, "HEIC pictures need the 'heic' extra: install inkling-digits[heic]") from None
    register_heif_opener()
    return ["HEIF"]


def picture_of(image: Image.Image, full_side: int | None = None) -> Picture:
    """`full_side` is the longer side of the original, in whose pixels the boxes are given."""
    full_side = full_side or max(image.size)
    with suppress(ValueError, TypeError, SyntaxError):  # damaged EXIF beside a sound picture
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # convert() would clip 16 bits, not scale them
        deep = _reduced(image.convert("F"))
        values = np.nan_to_num(np.asarray(deep), posinf=0, neginf=0).clip(0)
        image = Image.fromarray((values * (255 / (values.max() or 1))).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = _reduced(image if image.mode in (mode, "L" * (mode == "RGB")) else image.convert(mode))
    rgb = _on_a_ground(image) if mode == "RGBA" else image.convert("RGB")
    return Picture(np.asarray(rgb), full_side / max(rgb.size))


def _reduced(image: Image.Image) -> Image.Image:
    return image.reduce(-(-max(image.size) // KEPT_SIDE))


def _on_a_ground(image: Image.Image) -> Image.Image:
    """Fill the transparent parts with whatever sets the ink off."""
    pixels = np.asarray(image).reshape(-1, 4)
    alpha = pixels[:, 3]
    solid = pixels[alpha > alpha.max() // 2, :3]
    ground = (255, 255, 255)
    if len(solid):
        sample = solid[:: 1 + len(solid) // 50_000].astype(int)
        usual = np.median(sample, axis=0).astype(int)
        is_written_on = np.abs(solid.astype(np.int16) - usual.astype(np.int16)).max() > 60
        if len(solid) > 0.45 * len(pixels) and is_written_on:  # a sheet with a clear margin
            ground = tuple(usual.tolist())
        elif usual.mean() > 140:
            ground = (0, 0, 0)
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")
