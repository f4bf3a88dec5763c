"""Takes the printed lines off ruled and squared paper."""

import numpy as np
from scipy import ndimage

from network.arrays import Floats
from network.ink.marks import to_floats

COARSE = 320  # lines are looked for at about this size
SLOPES = np.linspace(-0.21, 0.21, 15)  # up to 12 degrees either way


def pooled(values: Floats, factor: int) -> Floats:
    """Shrink, keeping each block's largest value, so that a hairline does not fade."""
    padded = np.pad(values, [(0, -side % factor) for side in values.shape])
    rows = np.maximum.reduce([padded[offset::factor] for offset in range(factor)])
    blocks: Floats = np.maximum.reduce([rows[:, offset::factor] for offset in range(factor)])
    return blocks


def without_ruling(contrast: Floats, floor: float, is_flat: bool) -> Floats:
    """`floor` is the contrast that the paper's own grain reaches."""
    if min(contrast.shape) < 48:
        return contrast
    factor = -(-max(contrast.shape) // COARSE)
    coarse = pooled(contrast, factor)
    across, down = _lines(coarse, floor, is_flat, least=0.5), _lines(coarse.T, floor, is_flat, least=0.85).T
    if not across.any() and not down.any():
        return contrast

    def enlarged(values: Floats) -> Floats:
        return values.repeat(factor, axis=0).repeat(factor, axis=1)[: contrast.shape[0], : contrast.shape[1]]

    ruling = enlarged(across + down)
    cleaned = (2 * (contrast - 1.3 * ruling)).clip(0, contrast)  # ink much darker than a line is left whole
    # Where a stroke crossed a line, there is ink on both sides of it: join those up again.
    for axis, lines in enumerate((across, down)):
        if lines.any():
            reach = int(_thickness(lines > 0, axis) + 3) * factor | 1
            bridged = ndimage.minimum_filter1d(ndimage.maximum_filter1d(cleaned, reach, axis), reach, axis)
            cleaned = np.where(enlarged(lines) > 0, np.minimum(bridged, contrast), cleaned)
    return cleaned


def _thickness(mask: np.typing.NDArray[np.bool_], axis: int) -> float:
    return float(2 * mask.sum() / max(1, np.diff(mask, axis=axis, prepend=False, append=False).sum()))


def _lines(contrast: Floats, floor: float, is_flat: bool, least: float) -> Floats:
    """The contrast of the lines that run from side to side, and 0 elsewhere."""
    width = contrast.shape[1]
    widened = ndimage.maximum_filter1d(contrast, 3, axis=0)  # paper is never quite flat
    lasting = _lasting(widened, length=width // 4 | 1)
    thickest = 5 + width // 25
    ridges = lasting - ndimage.grey_opening(lasting, (thickest, 1))  # grain lasts too, but everywhere alike
    regions, count = ndimage.label(ridges > np.maximum(floor, 0.3 * lasting), np.ones((3, 3)))
    ink = float(np.partition(contrast.ravel(), -10)[-10])

    candidates, levels = [], np.zeros(count + 1, np.float32)
    for number, (rows, columns) in enumerate(ndimage.find_objects(regions), start=1):
        span = (columns.stop - columns.start) / width
        own = regions[rows, columns] == number
        if span > 0.4 and own.sum() < thickest * span * width:
            edges = int(columns.start < 0.03 * width) + int(columns.stop > 0.97 * width)
            usual = levels[number] = np.median((lasting[rows, columns] * own).max(axis=0))
            candidates.append((number, span, edges, usual < 0.6 * ink))
    # The bar of a large 7 or the whole of a 1 is long and straight too, but it stays clear of the edges.
    is_ruled = sum(span > least and (edges == 2 or least < 0.6) for _, span, edges, _ in candidates) >= 3 + (
        least < 0.6
    )
    lines = [
        number
        for number, span, edges, is_faint in candidates
        if is_ruled
        or (is_faint and span > (least - 0.1 if edges else max(least, 0.75)))
        or (not is_flat and edges and span > least)
    ]
    # A stroke that runs along a line is not part of it, so no stretch may be much darker than the rest.
    kept = np.where(np.isin(regions, lines), np.minimum(lasting, 1.15 * levels[regions]), 0)
    # A printed line is uneven, so allow for the darkest that it gets nearby.
    return np.asarray(ndimage.maximum_filter(kept, (3, 9)))


def _lasting(contrast: Floats, length: int) -> Floats:
    """At each pixel, the contrast that holds up along some nearly level stretch of this length."""
    height, width = contrast.shape
    levels = (contrast.clip(0, 1) * 255).astype(np.uint8)
    best = np.zeros_like(levels)
    for slope in SLOPES:
        shifts = np.rint(slope * np.arange(width)).astype(int)
        places = (np.arange(height)[:, None] + shifts - shifts.min()) * width + np.arange(width)
        sheared = np.zeros((height + np.ptp(shifts), width), np.uint8)
        sheared.ravel()[places] = levels
        held = ndimage.minimum_filter1d(sheared, length, axis=1, mode="constant")
        np.maximum(best, ndimage.maximum_filter1d(held, length, axis=1).ravel()[places], out=best)
    return to_floats(best)
