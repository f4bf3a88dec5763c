"""Finds the connected patches of ink in a picture, and leaves out those that are not writing."""

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.errors import InklingError
from network.ink.marks import Box
from network.ink.photo.blot import TOUCHING, Blot
from network.ink.photo.paper import Contrast, resized
from network.ink.photo.ruling import without_ruling

MAX_BLOTS = 2_000
FAINTEST = 0.06  # contrast; anything less is a blank page


class TooManyMarks(InklingError):
    def __init__(self) -> None:
        super().__init__(f"it has more than the limit of {MAX_BLOTS:,} marks: select or crop a part of it")


def find_blots(contrast: Contrast) -> list[Blot]:
    values, floor = contrast.values, 0.02
    if not contrast.is_flat:
        values = ndimage.gaussian_filter(values, max(0.5, max(values.shape) / 900))
        values = values - _grain_level(values)
        low, usual = np.percentile(values[::3, ::3], [15, 45])  # both are paper, even under bold ink
        values, floor = (values - np.float32(usual)).clip(0), max(0.015, 3.5 * float(usual - low))
    values = without_ruling(values, floor, contrast.is_flat)

    least = 0.04 if contrast.is_flat else max(FAINTEST, 2 * floor)
    rough = _without_surroundings(_blots(values, least, least), values.shape)
    if not rough:
        return []
    # The boldest, longest blot shows what ink looks like in this picture.
    strength = max(rough, key=lambda blot: blot.strength**2 * blot.box.size).strength
    blots = _blots(values, max(0.25 * strength, 0.6 * least), max(0.25 * strength, least))
    blots = _without_surroundings(blots, values.shape)
    smallest = 5 if contrast.is_flat else max(6, 0.012 * max(values.shape))
    clear = [blot for blot in blots if blot.strength > 0.5 * strength]
    if not any(blot.box.size >= smallest for blot in clear):
        return []
    if len(blots) > MAX_BLOTS:
        raise TooManyMarks
    # A pen that skips leaves faint scraps, which count only beside clear ink.
    known = set(clear)
    return clear + [blot for blot in blots if blot not in known and _is_beside(blot, clear)]


def _grain_level(values: Floats) -> Floats:
    """The contrast of bare paper, which is higher in a shadow, where the camera's noise counts for more."""
    step = max(1, max(values.shape) // 60)
    return resized(ndimage.percentile_filter(values[::step, ::step], 30, size=15), values.shape)


def _blots(values: Floats, edge: float, core: float) -> list[Blot]:
    """Patches above `edge` that somewhere rise above `core`."""
    regions, count = ndimage.label(values > edge, TOUCHING)
    cores = np.bincount(regions[values > core], minlength=count + 1)
    numbers = np.flatnonzero(cores[1:] > 2) + 1
    if len(numbers) > 5 * MAX_BLOTS:
        raise TooManyMarks
    places, blots = ndimage.find_objects(regions), []
    for number in numbers:
        rows, columns = place = places[number - 1]
        own = regions[place] == number
        inside = values[place][own]
        inside = inside[inside > 0.3 * inside.max()]  # without the haze that JPEG leaves round a line
        strength = float(np.partition(inside, nth := int(0.85 * len(inside)))[nth])
        ink = np.where(own, np.minimum(values[place] / (0.85 * strength), 1), 0)
        blots.append(Blot(Box(columns.start, rows.start, columns.stop, rows.stop), ink, strength))
    return blots


def _is_beside(scrap: Blot, others: list[Blot]) -> bool:
    for other in others:
        reach, box = 0.08 * other.box.size, other.box
        gaps = (
            box.left - scrap.box.right,
            scrap.box.left - box.right,
            box.top - scrap.box.bottom,
            scrap.box.top - box.bottom,
        )
        if max(gaps) < reach and np.hypot(*(scrap.scatter[:, None] - other.scatter).T).min() < reach:
            return True
    return False


def _without_surroundings(blots: list[Blot], shape: tuple[int, ...]) -> list[Blot]:
    """Leave out frames, window borders, the edge of the sheet and whatever pokes in from outside."""
    height, width = shape
    largest = sorted(blots, key=lambda blot: -blot.box.size)[:40]
    frames = {blot for blot in largest if _is_frame(blot, largest, shape)}
    blots = [blot for blot in blots if blot not in frames]

    def is_at_edge(box: Box) -> bool:
        return box.left <= 1 or box.top <= 1 or box.right >= width - 1 or box.bottom >= height - 1

    inner = [blot for blot in blots if not is_at_edge(blot.box)]
    if not inner:
        return [blot for blot in blots if not _hugs_edge(blot, shape)]
    main = max(inner, key=lambda blot: blot.strength**2 * blot.box.size)

    def is_like_main(blot: Blot) -> bool:
        is_small_fry = (
            main.box.size < 0.08 * max(shape) or blot.ink.sum() < 12 * main.ink.sum() * blot.box.size / main.box.size
        )
        return blot.strength > 0.7 * main.strength and is_small_fry and not _hugs_edge(blot, shape)

    return [blot for blot in blots if not is_at_edge(blot.box) or is_like_main(blot)]


def _hugs_edge(blot: Blot, shape: tuple[int, ...]) -> bool:
    """Whether all of it lies in the outermost sliver of the picture."""
    x, y = blot.scatter.T
    depth = np.minimum(np.minimum(x, shape[1] - x) / shape[1], np.minimum(y, shape[0] - y) / shape[0])
    return bool(depth.max() < 0.05)


def _is_frame(blot: Blot, others: list[Blot], shape: tuple[int, ...]) -> bool:
    box = blot.box
    inside = [
        other
        for other in others
        if box.left < other.box.left
        and other.box.right < box.right
        and box.top < other.box.top
        and other.box.bottom < box.bottom
    ]
    fills_picture = box.width > 0.75 * shape[1] and box.height > 0.75 * shape[0]
    if not inside and not fills_picture:
        return False
    step = 1 + int(box.size) // 200
    outline: Mask = ndimage.maximum_filter(blot.ink > 0, step)[::step, ::step]
    filled = ndimage.binary_fill_holes(outline)
    hollow = (filled & ~outline).mean()
    if filled.mean() > 0.93 and (hollow > 0.75 or (inside and hollow > 0.25)):  # a 0 leaves its corners empty
        return True
    # Round or askew, it is a frame only if what it holds is clearly writing and not the slash of a 0.
    return hollow > 0.5 and any(
        other.box.height > 0.2 * box.height and np.linalg.eigvalsh(np.cov(other.scatter.T)) @ [-1, 0.06] < 0
        for other in inside
    )
