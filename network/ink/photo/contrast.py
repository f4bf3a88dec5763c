"""Tells ink from paper: how strongly each pixel stands out from what is behind it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from network.arrays import Bytes, Floats, Mask
from network.ink.photo.pixels import resized

CLOSE_UP = 200  # pixels. A smaller picture was cut from its page.
COARSE = 160  # paper changes slowly, so it is worked out at this size


class Contrast(NamedTuple):
    values: Floats  # 0 for paper, up to 1
    is_flat: bool  # made on a screen, as opposed to photographed
    ground: Floats  # small, in colour, and with the ink painted over


def is_close_up(pixels: Bytes | Floats) -> bool:
    return bool(min(pixels.shape[:2]) < CLOSE_UP)


def contrast(rgb: Bytes) -> Contrast:
    step = max(1, max(rgb.shape) // 256)
    sample = rgb[::step, ::step].astype(np.int16)
    ground = _flat_ground(sample)
    if ground is not None:
        away = _away_from(ground, rgb)
        for place, colour in _panels(rgb, sample, ground):
            inside = _away_from(colour, rgb[place])[1:-1, 1:-1]
            away[place] = np.pad(inside, 1, constant_values=0.5)  # its edge is a rule
        return Contrast(away, True, ground[None, None])

    image = Image.fromarray(rgb)
    coarse = np.asarray(image.reduce(max(1, max(rgb.shape) // COARSE))).astype(np.float32)
    window = max(5, min(coarse.shape[:2]) // 5, max(coarse.shape[:2]) // 7) | 1  # wider than any pen
    if _ink_is_light(coarse.mean(axis=2)):
        rgb, coarse = 255 - rgb, 255 - coarse
    strongest = np.zeros(rgb.shape[:2], np.float32)
    ground = np.dstack([_closed(coarse[..., channel], window, is_close_up(rgb)) for channel in range(3)])
    for channel in range(3):  # yellow ink shows only in blue, and blue ink on yellow paper only in red
        # The darker side of an edge is widened a little, or enlarging would leave a line along it.
        paper = resized(ndimage.minimum_filter(ground[..., channel], 3), rgb.shape)
        # A shadow dims paper and ink by the same factor, so dividing takes it out.
        np.maximum(strongest, (paper - rgb[..., channel]) / np.maximum(paper, 80), out=strongest)
    return Contrast(strongest, False, ground)


def _away_from(colour: Floats, rgb: Bytes) -> Floats:
    channels = [np.abs(rgb[..., channel] - np.float32(colour[channel])) for channel in range(3)]
    away: Floats = np.maximum.reduce(channels) / 255
    return away


def _panels(rgb: Bytes, sample: NDArray[np.int16], ground: Floats) -> Iterator[tuple[tuple[slice, ...], Floats]]:
    """On a screen, solid rectangles with holes in them are not ink but grounds of their own, such as a table's head."""
    codes, counts = np.unique(sample[np.abs(sample - ground).max(axis=2) > 6] @ [65536, 256, 1], return_counts=True)
    for code in codes[counts > 0.015 * len(sample) * sample.shape[1]]:
        colour = np.array([code >> 16, code >> 8 & 255, code & 255])
        regions, _ = ndimage.label(_away_from(colour, rgb) < 0.03)
        places = enumerate(ndimage.find_objects(regions), start=1)
        solid = [(place, own) for number, place in places if _is_a_panel(own := regions[place] == number)]
        if any(not own[2:-2, 2:-2].all() for _, own in solid):
            yield from ((place, colour) for place, _ in solid)


def _is_a_panel(region: Mask) -> bool:
    return bool(min(region.shape) > 14 and region.mean() > 0.55 and _rim(region).mean() > 0.93)


def _closed(values: Floats, window: int, is_cropped: bool = False) -> Floats:
    """Paint over everything dark that is narrower than the window. The edge of a shadow stays where it is."""
    beyond = np.percentile(values, 85) * is_cropped  # what is dark at the edge of a close-up is ink, with paper beyond
    margin = np.pad(np.zeros_like(values), window, constant_values=beyond)
    roomy = np.maximum(np.pad(values, window, mode="edge"), margin)
    closed: Floats = ndimage.grey_closing(roomy, window)[window:-window, window:-window]
    return closed


def _flat_ground(sample: NDArray[np.int16]) -> Floats | None:
    """The one colour behind the ink, if there is no shading."""
    grey = sample.sum(axis=2) // 3
    # Bold ink that is cropped closely can outnumber its paper, but seldom along the rim and in the corners as well.
    is_strip = len(grey) > 4 * len(grey.T)
    votes = ((1, grey.ravel()), (1.4 if is_strip else 0.4, _rim(grey)), (0.3, grey[[0, 0, -1, -1], [0, -1, 0, -1]]))
    commonest = int(np.sum([say * np.bincount(own, minlength=256) / own.size for say, own in votes], axis=0).argmax())
    is_ground = np.abs(grey - commonest) <= 2
    if is_ground.mean() < 0.12:
        return None
    ground: Floats = np.median(sample[is_ground], axis=0)
    away = np.abs(sample - ground).max(axis=2)
    is_shade = (away > 3) & (ndimage.maximum_filter(away, max(7, len(away) // 12)) < 0.35 * away.max())
    is_plain = ndimage.morphological_gradient(away, 3) == 0
    is_flat = is_shade.mean() < 0.01 and is_plain.mean() > 0.1 and _rim(is_plain | is_ground).mean() > 0.25
    return ground if is_flat else None


def _rim(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _ink_is_light(grey: Floats) -> bool:
    """Ink is what is both narrow and unlike most of its surroundings."""
    window = 13
    usual = resized(ndimage.median_filter(grey[::4, ::4], window // 2 + 1), grey.shape)
    dark = np.minimum(_closed(grey, window), usual) - grey
    light = grey - np.maximum(-_closed(-grey, window), usual)
    darkness, lightness = ((each.clip(0, 50) ** 2).sum() for each in (dark, light))
    # Chalk is rarer than ink, and glare or the corner of a sheet can look like it.
    return bool(lightness > (6 if np.percentile(grey, 75) > 130 else 2) * darkness)
