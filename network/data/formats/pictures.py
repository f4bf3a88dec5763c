"""This module decodes a picture file into upright RGB pixels, and shrinks a large one."""

import math
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError, features
from PIL.TiffImagePlugin import TiffImageFile

from network.errors import FileError
from network.files import AnyPath, unpacked
from network.ink.photo.picture import Picture
from network.stopping import Stop, stop_if_asked

MAX_PIXELS = 120_000_000
MAX_PAGES = 100
KEPT_SIDE = 2048  # more than is ever searched at once, so that a selected part still has detail
FORMATS = ["PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "AVIF"]
_SUBFILE_TYPE = 254  # a TIFF tag
_PREVIEW = 1  # the bit of that tag that marks a small copy of another page
_TOO_LARGE = f"it has more than the limit of {MAX_PIXELS // 10**6} million pixels"


def check_size(source: AnyPath, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FileError(source, _TOO_LARGE)


def check_pages(source: AnyPath, count: int) -> None:
    if count > MAX_PAGES:
        raise FileError(source, f"it has more than the limit of {MAX_PAGES} pages")


def read_pictures(path: AnyPath) -> list[Picture]:
    """Return a picture for each page."""
    pages: list[Picture] = []
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Path(path).open("rb") as file,  # given a path, pillow scrambles a grey TIFF that lies on its side
            Image.open(file, formats=[name for name in _formats(path) if name in Image.OPEN]) as image,
        ):
            for page in _page_numbers(path, image):
                stop_if_asked()
                image.seek(page)
                full_side = max(image.size)
                shrink = max(1, 1.05 * full_side / KEPT_SIDE)
                needed = (int(image.width / shrink) or 1, int(image.height / shrink) or 1)
                image.draft(None, needed)  # A JPEG decodes five times as fast at a smaller size.
                pages.append(picture_of(image.copy() if image.format == "TIFF" else image, full_side))
        return pages
    except Image.DecompressionBombError:
        raise FileError(path, _TOO_LARGE) from None
    except UnidentifiedImageError:
        raise FileError(path, "this is not a picture, or its start is damaged") from None
    except (FileError, Stop):
        raise
    except Exception as error:  # each of pillow's decoders fails in its own way
        what = f"page {len(pages) + 1}" if pages else "this picture"
        raise FileError(path, f"{what} is cut short or damaged") from error


def _page_numbers(path: AnyPath, image: Image.Image) -> list[int]:
    """List the pages to read. Only a TIFF has several: other formats hold animations or previews instead."""
    check_size(path, *image.size)
    if not isinstance(image, TiffImageFile):
        return [0]
    numbers = []
    for number, page in enumerate(ImageSequence.Iterator(image)):
        check_pages(path, number + 1)
        check_size(path, *page.size)
        if not image.tag_v2.get(_SUBFILE_TYPE, 0) & _PREVIEW:
            numbers.append(number)
    return numbers or [0]


def _formats(path: AnyPath) -> list[str]:
    """List the formats that pillow may try on this file, or say what must be installed to read it."""
    with unpacked(path) as file:
        start = file.read(12)
    Image.init()
    name = None
    if start[8:] == b"WEBP":
        name = "WEBP"
    elif start[4:] in (b"ftypavif", b"ftypavis"):
        name = "AVIF"
    if name and not (name in Image.OPEN and features.check(name.lower())):
        raise FileError(
            path, f"this copy of Pillow cannot read {name} pictures: upgrade it, or save this one as JPEG or PNG"
        )
    if start[4:8] != b"ftyp" or name:
        return FORMATS
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise FileError(path, "HEIC pictures need the 'heic' extra: install inkling-digits[heic]") from None
    register_heif_opener()
    return ["HEIF"]


def picture_of(image: Image.Image, full_side: int | None = None) -> Picture:
    """Turn any PIL image into a `Picture`. If the image was shrunk, `full_side` is the original's longer side."""
    full_side = full_side or max(image.size)
    with suppress(ValueError, TypeError, SyntaxError):  # The picture may be fine although its EXIF is damaged.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # convert() would clip 16 bits, not scale them
        deep = _reduced(image.convert("F"))
        values = np.nan_to_num(np.asarray(deep), posinf=0, neginf=0).clip(0)
        image = Image.fromarray((values * (255 / (values.max() or 1))).astype(np.uint8))
    if image.has_transparency_data:
        rgb = _on_a_background(_reduced(image if image.mode == "RGBA" else image.convert("RGBA")))
    else:
        rgb = _reduced(image if image.mode in ("RGB", "L") else image.convert("RGB")).convert("RGB")
    return Picture(np.asarray(rgb), full_side / max(rgb.size))


def _reduced(image: Image.Image) -> Image.Image:
    return image.reduce(math.ceil(max(image.size) / KEPT_SIDE))


def _on_a_background(image: Image.Image) -> Image.Image:
    """Fill the transparent parts with a colour against which the ink shows."""
    pixels = np.asarray(image).reshape(-1, 4)
    alpha = pixels[:, 3]
    solid = pixels[alpha > alpha.max() // 2, :3]
    background = (255, 255, 255)
    if len(solid):
        sample = solid[:: 1 + len(solid) // 50_000].astype(int)
        usual = np.median(sample, axis=0).astype(int)
        is_written_on = np.abs(solid.astype(np.int16) - usual.astype(np.int16)).max() > 60
        if len(solid) > 0.45 * len(pixels) and is_written_on:  # It is a sheet of paper with a transparent margin.
            background = tuple(usual.tolist())
        elif usual.mean() > 140:  # The ink is light.
            background = (0, 0, 0)
    return Image.alpha_composite(Image.new("RGBA", image.size, background), image).convert("RGB")
