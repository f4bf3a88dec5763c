"""Tells ink from paper: how strongly each pixel stands out from what is behind it."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from network.arrays import Bytes, Floats
from network.ink.marks import Box

COARSE = 160  # paper changes slowly, so it is worked out at this size


class Contrast(NamedTuple):
    values: Floats  # 0 for paper, up to 1
    is_flat: bool  # made on a screen, as opposed to photographed


def resized(values: Floats, shape: tuple[int, ...], how: Image.Resampling = Image.Resampling.BILINEAR) -> Floats:
    return np.asarray(Image.fromarray(values.astype(np.float32, copy=False)).resize((shape[1], shape[0]), how))


def contrast(rgb: Bytes) -> Contrast:
    step = max(1, max(rgb.shape) // 256)
    sample = rgb[::step, ::step].astype(np.int16)
    ground = _flat_ground(sample)
    if ground is not None:
        away = [np.abs(rgb[..., channel] - np.float32(ground[channel])) for channel in range(3)]
        return Contrast(np.maximum.reduce(away) / 255, True)

    image = Image.fromarray(rgb)
    coarse = np.asarray(image.reduce(max(1, max(rgb.shape) // COARSE))).astype(np.float32)
    window = max(5, min(coarse.shape[:2]) // 5) | 1  # wider than any pen
    if _ink_is_light(coarse.mean(axis=2)):
        rgb, coarse = 255 - rgb, 255 - coarse
    strongest = np.zeros(rgb.shape[:2], np.float32)
    for channel in range(3):  # yellow ink shows only in blue, and blue ink on yellow paper only in red
        # The darker side of an edge is widened a little, or enlarging would leave a line along it.
        paper = resized(ndimage.minimum_filter(_closed(coarse[..., channel], window), 3), rgb.shape)
        # A shadow dims paper and ink by the same factor, so dividing takes it out.
        np.maximum(strongest, (paper - rgb[..., channel]) / np.maximum(paper, 80), out=strongest)
    return Contrast(strongest, False)


def panel(found: Contrast) -> Box | None:
    """What looks like a solid rectangle of ink with holes in it is really the paper, inside a broad border."""
    solid = found.values > 0.5 * found.values.max()
    if not found.is_flat or solid.mean() < 0.15:
        return None
    regions, _ = ndimage.label(solid)
    largest = int(np.bincount(regions[solid]).argmax())
    rows, columns = ndimage.find_objects(regions)[largest - 1]
    own = regions[rows, columns] == largest
    filled = ndimage.binary_fill_holes(own).mean()
    is_panel = filled > 0.95 and 0.6 < own.mean() < filled and own.size > 0.15 * solid.size
    return Box(columns.start + 1, rows.start + 1, columns.stop - 1, rows.stop - 1) if is_panel else None


def _closed(values: Floats, window: int) -> Floats:
    """Paint over everything dark that is narrower than the window. The edge of a shadow stays where it is."""
    roomy = ndimage.grey_closing(np.pad(values, window, mode="edge"), window)
    closed: Floats = roomy[window:-window, window:-window]
    return closed


def _flat_ground(sample: np.typing.NDArray[np.int16]) -> Floats | None:
    """The one colour behind the ink, if there is no shading."""
    grey = sample.sum(axis=2) // 3
    counts = np.bincount(grey.ravel(), minlength=256)
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    # Bold ink that is cropped closely can outnumber its paper, but seldom along the rim as well.
    commonest = int((counts / grey.size + 0.4 * np.bincount(rim, minlength=256) / rim.size).argmax())
    is_ground = np.abs(grey - commonest) <= 2
    if is_ground.mean() < 0.3:
        return None
    ground: Floats = np.median(sample[is_ground], axis=0)
    away = np.abs(sample - ground).max(axis=2)
    is_shade = (away > 3) & (ndimage.maximum_filter(away, max(7, len(away) // 12)) < 0.35 * away.max())
    is_grain = ndimage.maximum_filter(away, 3) > 0
    return ground if is_shade.mean() < 0.01 and (~is_grain).mean() > 0.1 else None


def _ink_is_light(grey: Floats) -> bool:
    """Ink is what is both narrow and unlike most of its surroundings."""
    window = 13
    usual = resized(ndimage.median_filter(grey[::2, ::2], window), grey.shape)
    dark = np.minimum(_closed(grey, window), usual) - grey
    light = grey - np.maximum(-_closed(-grey, window), usual)
    darkness, lightness = ((each.clip(0, 50) ** 2).sum() for each in (dark, light))
    # Chalk is rarer than ink, and glare or the corner of a sheet can look like it.
    return bool(lightness > (6 if np.percentile(grey, 75) > 130 else 2) * darkness)
