"""Finds the connected patches of ink on a sheet, and leaves out those that are not writing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.errors import InklingError
from network.ink.marks import Box
from network.ink.photo.blot import Blot
from network.ink.photo.contrast import is_close_up
from network.ink.photo.pixels import TOUCHING
from network.ink.photo.sheet import Sheet

MAX_BLOTS = 2_000
OUTLINE = 0.25  # a blot ends where its ink falls to this share of the pen's strength
CLEAR = 0.5  # of the pen's strength. A fainter blot counts only beside a clear one.
PALER_PEN = 2.0  # times the faintest ink: what a second pen must reach
HAZIEST = 2.2  # a blot's area at a fifth of its strength, to its area at half
MARGIN = 0.05  # of the sheet


class TooManyMarks(InklingError):
    def __init__(self) -> None:
        super().__init__(f"it has more than the limit of {MAX_BLOTS:,} marks: select or crop a part of it")


class Sorted(NamedTuple):
    writing: list[Blot]
    doubtful: list[Blot]  # left out, though as large as writing


def usual_size(blots: Sequence[Blot]) -> float:
    """Of a mark. Points and specks hardly count, and a run of joined digits counts by its height."""
    sizes = np.array(
        [min(blot.box.size, 2 * min(blot.box.width, blot.box.height) + blot.box.height / 2) for blot in blots]
    )
    return float(np.quantile(sizes, 0.5, method="inverted_cdf", weights=sizes**1.5)) if len(sizes) else 1


def find_blots(sheet: Sheet) -> Sorted:
    """The boldest pen first, and then a paler one among what is left."""
    rough = _without_surroundings(_blots(sheet.ink, sheet.faintest, sheet.faintest), sheet).writing
    if not rough:
        return Sorted([], [])
    bold = _of_one_pen(sheet, max(rough, key=lambda blot: blot.strength**2 * blot.box.size).strength)
    pale = _of_a_paler_pen(sheet, bold) if bold.writing else Sorted([], [])
    if len(bold.writing) + len(pale.writing) > MAX_BLOTS:
        raise TooManyMarks
    return Sorted(bold.writing + pale.writing, bold.doubtful + pale.doubtful)


def _of_a_paler_pen(sheet: Sheet, bold: Sorted) -> Sorted:
    size, is_taken = usual_size(bold.writing), np.zeros(sheet.ink.shape, bool)
    for blot in (*bold.writing, *bold.doubtful):
        is_taken[blot.place] |= blot.ink > 0
    is_taken = ndimage.maximum_filter(is_taken, 5 + 2 * int(sheet.side / 400))
    rest = replace(sheet, ink=sheet.ink * ~is_taken)
    if np.sum(rest.ink > sheet.faintest) < 0.5 * size:
        return Sorted([], [])
    is_close, lowest = ndimage.maximum_filter(is_taken, 3), 0.45 * min(size, 0.15 * sheet.side)

    def marks_among(blots: list[Blot]) -> list[Blot]:
        return [blot for blot in blots if blot.box.height > lowest and not _lies_in(blot, is_close, 0.04)]

    rough = marks_among(_without_surroundings(_blots(rest.ink, sheet.faintest, sheet.faintest), rest).writing)
    if not (strokes := [blot for blot in rough if _is_a_stroke(blot, rest.ink)]):
        return Sorted([], [])
    if (pen := float(np.median([blot.strength for blot in strokes]))) < PALER_PEN * sheet.faintest:
        return Sorted([], [blot for blot in strokes if blot.box.height > 0.45 * size])
    blots = _of_one_pen(rest, pen).writing
    is_much_used = len(strokes) > max(3, len(rough) / 3)
    marks = [blot for blot in marks_among(blots) if is_much_used or _is_a_stroke(blot, rest.ink)]
    return Sorted([blot for blot in blots if blot in marks or _is_beside(blot, marks, 0.4)], [])


def _is_a_stroke(blot: Blot, ink: Floats) -> bool:
    """As opposed to a smudge, a crease or a patch of pattern: it is even and crisp, with clean paper round it."""
    room = 3 + int(0.15 * blot.box.size)
    around = ink[tuple(slice(max(0, each.start - room), each.stop + room) for each in blot.place)]
    haze = np.sum(around > 0.2 * blot.strength) / np.sum(around > 0.55 * blot.strength)
    return bool(
        haze < HAZIEST and ndimage.distance_transform_edt(np.pad(blot.ink > 0.5, 1)).max() < 1 + blot.box.size / 9
    )


def _of_one_pen(sheet: Sheet, pen: float) -> Sorted:
    ink, least = sheet.ink, sheet.faintest
    blots, doubtful = _without_surroundings(
        _blots(ink, max(OUTLINE * pen, 0.6 * least), max(OUTLINE * pen, least)), sheet
    )
    clear = [blot for blot in blots if blot.strength > CLEAR * pen]
    if not any(blot.box.size >= (5 if sheet.is_flat else max(6, 0.008 * sheet.side)) for blot in clear):
        return Sorted([], [])
    if len(clear) > MAX_BLOTS:
        raise TooManyMarks
    # A pen that skips leaves faint scraps.
    return Sorted(
        clear + [blot for blot in blots if blot.strength <= CLEAR * pen and _is_beside(blot, clear, 0.08)], doubtful
    )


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


def _is_beside(scrap: Blot, others: Sequence[Blot], share: float) -> bool:
    left, top, right, bottom = scrap.box
    for other in others:
        box = other.box
        reach = share * box.size
        is_near = (
            box.left - reach < right
            and left < box.right + reach
            and box.top - reach < bottom
            and top < box.bottom + reach
        )
        if is_near and np.hypot(*(scrap.scatter[:, None] - other.scatter).T).min() < reach:
            return True
    return False


def _without_surroundings(blots: list[Blot], sheet: Sheet) -> Sorted:
    """Leave out scraps of rules, rings round the writing, the edge of the sheet, and whatever pokes in from outside."""
    largest = sorted(blots, key=lambda blot: -blot.box.size)[:40]
    frames = {blot for blot in largest[:8] if _is_frame(blot, largest, sheet.ink.shape)}
    blots = [blot for blot in blots if blot not in frames and not _lies_in(blot, sheet.was_ruled, 0.88)]
    at_edge = {blot for blot in blots if (sheet.is_rim[blot.place] & (blot.ink > 0)).any()}
    if not at_edge:
        return Sorted(blots, [])
    is_margin = sheet.is_near_edge(int(MARGIN * min(sheet.ink.shape)) + 1)
    slivers = {blot for blot in at_edge if _lies_in(blot, is_margin, 0.95)}
    if not (rest := [blot for blot in blots if blot not in slivers]):
        return Sorted([], [])
    inner = [blot for blot in rest if blot not in at_edge and blot.box.size > 0.02 * sheet.side]
    main = max(
        inner if len(inner) > 3 else rest,
        key=lambda blot: blot.strength**2 * blot.box.size * (0.3 if blot in at_edge else 1),
    )

    def is_in_the_same_pen(blot: Blot) -> bool:
        pen, main_pen = (each.mass / each.box.size for each in (blot, main))
        is_a_stub = blot.box.height < 0.3 * main.box.height and not (sheet.is_flat or is_close_up(sheet.ink))
        return (
            not is_a_stub
            and blot.strength > 0.6 * main.strength
            and (pen < 6 * main_pen or main.box.size < 0.08 * sheet.side)
        )

    foreign = {blot for blot in at_edge - slivers if not is_in_the_same_pen(blot)}
    doubtful = [blot for blot in blots if blot in foreign and 0.5 < blot.box.height / main.box.height < 2]
    return Sorted([blot for blot in rest if blot not in foreign], doubtful)


def _lies_in(blot: Blot, area: Mask | None, share: float) -> bool:
    return area is not None and blot.ink[area[blot.place]].sum() > share * blot.mass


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
