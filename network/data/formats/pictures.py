"""Decodes a picture file into plain, upright RGB of a workable size."""

import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError, features
from PIL.TiffImagePlugin import TiffImageFile

from network.errors import FileError
from network.files import AnyPath, unpacked
from network.ink.photo.blots import TooManyMarks
from network.ink.photo.picture import Picture
from network.stopping import Stop, stop_if_asked

MAX_PIXELS = 120_000_000
MAX_PAGES = 100
KEPT_SIDE = 2048  # more than is ever searched at once, so that a selected part still has detail
FORMATS = ["PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "AVIF"]
_KIND_OF_PAGE, _PREVIEW = 254, 1  # a TIFF tag, and one of its bits
_TOO_LARGE = f"it has more than the limit of {MAX_PIXELS // 10**6} million pixels"


def read_picture(path: AnyPath) -> Picture:
    return read_pictures(path)[0]


def read_pictures(path: AnyPath, search: bool = True) -> list[Picture]:
    """One for each page. With `search`, a page that has too many marks is refused now, and not when it is read."""
    pages = _decoded(path)
    for number, page in enumerate(pages if search else (), start=1):
        try:
            page.ready_marks() or page.ways_up()
        except TooManyMarks as error:
            raise FileError(path, f"page {number}: " * (len(pages) > 1) + str(error)) from None
    return pages


def check_size(source: AnyPath, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FileError(source, _TOO_LARGE)


def _decoded(path: AnyPath) -> list[Picture]:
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
                image.draft(
                    None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1)
                )  # JPEGs: 5x quicker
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
    """Only a TIFF has pages. Those of other formats are frames of a film, or previews."""
    check_size(path, *image.size)
    if not isinstance(image, TiffImageFile):
        return [0]
    numbers = []
    for number, page in enumerate(ImageSequence.Iterator(image)):
        if number >= MAX_PAGES:
            raise FileError(path, f"it has more than the limit of {MAX_PAGES} pages")
        check_size(path, *page.size)
        numbers += [number] * (not image.tag_v2.get(_KIND_OF_PAGE, 0) & _PREVIEW)
    return numbers or [0]


def _formats(path: AnyPath) -> list[str]:
    with unpacked(path) as file:
        start = file.read(12)
    Image.init()
    name = "WEBP" if start[8:] == b"WEBP" else "AVIF" if start[4:] in (b"ftypavif", b"ftypavis") else None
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
