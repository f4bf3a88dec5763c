"""Finds the paper among the desk, the cloth and the shadows: it is the smooth ground that has writing on it."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.marks import Box
from network.ink.photo.contrast import Contrast, is_close_up
from network.ink.photo.geometry import corners_of
from network.ink.photo.pixels import pooled, resized

STEEP = 0.035  # a ground that changes by this share from one coarse pixel to the next has an edge there
SMALLEST = 0.015  # of the picture
BLANK_SHEET = 0.15  # likewise
WRITING = 0.12  # contrast above the grain
ROUGH = 0.028  # how much the contrast changes within a few pixels, even where it changes little
DEEPEST_SHADOW = 0.35  # of the paper's brightness
SAME_HUE = 0.12
MOST_SKEW = 0.45  # radians: a shape that is further from a rectangle is no sheet


class Paper(NamedTuple):
    outline: Floats  # convex
    corners: Floats | None = None  # if all four are in view
    has_writing_beside_it: bool = False


def mask_of(outline: Floats, shape: tuple[int, ...]) -> Mask:
    image = Image.new("L", (shape[1], shape[0]))
    ImageDraw.Draw(image).polygon(outline.ravel().tolist(), 1)
    return np.asarray(image) > 0


def find_paper(found: Contrast) -> Paper | None:
    """None if the whole picture is paper."""
    if found.is_flat or is_close_up(found.values):
        return None
    light, shape = np.log(found.ground + 20), found.ground.shape[:2]
    slopes = [ndimage.gaussian_gradient_magnitude(light[..., channel], 1) for channel in range(3)]
    # Even close writing leaves clean paper between its strokes. Cloth and wood leave none.
    values, near = found.values, 1 + max(found.values.shape) // 400
    changes = np.abs(values[near:, near:] - values[:-near, :-near])
    roughness = ndimage.percentile_filter(resized(changes, shape, Image.Resampling.NEAREST), 30, 7)
    is_smooth = (np.max(slopes, axis=0) < STEEP) & (roughness < max(ROUGH, 3 * np.percentile(roughness, 5)))
    if is_smooth.mean() > 0.97:
        return None
    regions, _ = ndimage.label(ndimage.binary_opening(np.pad(is_smooth, 2, "edge"), iterations=2)[2:-2, 2:-2])
    sizes = np.bincount(regions.ravel())
    smooth = [regions == number for number in np.flatnonzero(sizes[1:] > SMALLEST * regions.size) + 1]
    step = np.divide(found.values.shape, shape)[::-1]
    peaks = resized(pooled(found.values, int(step.min())), shape, Image.Resampling.NEAREST)
    smooth = [ground for ground in smooth if np.percentile(peaks[ground], 30) < 2 * WRITING]  # not a narrow shadow
    written = [ground for ground in smooth if _has_writing(peaks, ground)]
    if not written:  # a blank sheet is still a sheet
        outlines = (_hull(ground) for ground in smooth if ground.mean() > BLANK_SHEET)
        sheets = ((outline, _four_corners(outline, shape)) for outline in outlines)
        return next((Paper(outline * step, corners * step) for outline, corners in sheets if corners is not None), None)
    colour = max((np.median(light[ground], axis=0) for ground in written), key=sum)

    def is_alike(ground: Mask, hue: float) -> bool:
        difference = np.median(light[ground], axis=0) - colour
        return bool(difference.mean() > np.log(DEEPEST_SHADOW) and np.ptp(difference) < hue)

    paper = [ground for ground in written if is_alike(ground, np.inf)]
    is_doubtful, outline = len(paper) < len(written), _hull(np.any(paper, axis=0))
    if (corners := _four_corners(outline, regions.shape)) is not None:
        return Paper(outline * step, corners * step, is_doubtful)
    # Without corners to go by, an edge may be a shadow's, so all that could be the same paper is kept.
    region = np.any(paper + [ground for ground in smooth if is_alike(ground, 2 * SAME_HUE)], axis=0)
    outline = _hull(ndimage.binary_dilation(region))
    return Paper(outline * step, None, is_doubtful) if _area(outline) < 0.97 * regions.size else None


def _has_writing(peaks: Floats, ground: Mask) -> bool:
    """A dark band along an edge, such as the shadow of the sheet, is none."""
    inside = ndimage.binary_erosion(ground, iterations=2, border_value=1)
    is_ink = peaks > WRITING + 2.5 * np.percentile(peaks[ground], 30)
    is_band = ndimage.binary_propagation(~inside, mask=ndimage.binary_opening(is_ink, np.ones((4, 4))))
    return bool(np.sum(is_ink & inside & ~ndimage.binary_dilation(is_band, iterations=2)) >= 5)


def _hull(region: Mask) -> Floats:
    from scipy.spatial import ConvexHull  # slow to import, and most pictures are all paper

    rim = np.argwhere(region & ~ndimage.binary_erosion(region))[:, ::-1]
    points = (rim[:, None] + corners_of(Box(0, 0, 1, 1))).reshape(-1, 2)
    hull: Floats = points[ConvexHull(points).vertices]
    return hull


def _area(outline: Floats) -> float:
    x, y = outline.T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _four_corners(outline: Floats, shape: tuple[int, ...]) -> Floats | None:
    """Where its four main sides would meet, if it fills them and they are in view. Its own corners are worn round."""
    edges = (np.roll(outline, -1, axis=0) - outline) @ [1, 1j]
    level = np.angle(np.sum(edges**4 / np.abs(edges) ** 2)) / 4  # the sides' directions agree after four turns
    sides = []
    for wanted in np.exp(1j * (level + np.pi / 2 * np.arange(4))):
        along = np.sum(edges * np.abs(edges) * (np.abs(np.angle(edges / wanted)) < MOST_SKEW))
        outwards = np.array([along.imag, -along.real])
        sides.append([*outwards, -(outline @ outwards).max()])
    x, y, scale = np.cross(np.roll(sides, 1, axis=0), sides).T
    if not scale.all():
        return None
    corners = np.column_stack([x / scale, y / scale])
    is_in_view = corners.min() > 0.5 and (corners < np.subtract(shape[::-1], 0.5)).all()
    return corners if is_in_view and _area(outline) > 0.94 * _area(corners) else None
