"""Makes one page from start to finish: chooses a scene and a scale, inks it, and perhaps photographs it."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from network.arrays import Floats, Mask, rows_of
from network.data.pages.camera import desk_beyond, photographed
from network.data.pages.dice import Dice
from network.data.pages.glyphs import STRAY, Glyph, box_round
from network.data.pages.printing import Placement, Ruling, Size, Spots, inked, is_on, ruled, spots_of, stroke_ends
from network.data.pages.scenes import DRAWN, DRAWN_STRIPS, PHOTOGRAPHED, PHOTOGRAPHED_STRIPS, Scene, close_up, one_line
from network.data.pages.stock import Stock
from network.ink.marks import Box
from network.ink.page import DIGIT_HEIGHT, FIRST_SIGHT, PEN_RADIUS, page_of_ink
from network.ink.photo.darkness import page_of_grey

PAGE = 128, 160  # rows and columns
ODD_SIZE = 0.11  # the share of pages whose writing is far from `DIGIT_HEIGHT`, so that the finder learns to say so
SMALLEST, LARGEST = 4, 170  # pixels
AT_FIRST_SIGHT = 0.3  # the share of single lines that are scaled as at the first look, before their size is known
NEGATIVE = 0.035  # the share of photos that have light and dark the wrong way round, and so no marks
TURNED = 0.11  # the share of photos that lie on their side or their head
ASKEW = 0.04  # the share of photos that may lie at any slope


@dataclass
class GeneratedPage:
    """A page, and the truth about it."""

    page: Floats
    glyphs: list[Glyph]
    placement: Placement
    spots: Spots  # of the glyphs, also where they are out of sight
    is_seen: Mask  # for each spot
    writing: Floats  # the ink of the marks alone
    ruling: Ruling
    turns: int  # the quarters by which it must be turned clockwise to stand upright
    slope: float  # in radians, once it has been turned


def some_page(stock: Stock, dice: Dice, is_strip: bool, is_photo: bool) -> GeneratedPage:
    """Return a page of any scene. A strip has half the height."""
    size = PAGE[0] // (2 if is_strip else 1), PAGE[1]
    scenes = (PHOTOGRAPHED_STRIPS if is_strip else PHOTOGRAPHED) if is_photo else (DRAWN_STRIPS if is_strip else DRAWN)
    is_odd = dice.chance(ODD_SIZE)
    height = dice.log_uniform(SMALLEST, LARGEST) if is_odd else DIGIT_HEIGHT * dice.about_one(0.17)
    scene = Scene(stock, dice, size[1] / height, size[0] / height, is_photo)
    arrange = dice.weighted(scenes)
    if height > 2 * DIGIT_HEIGHT and dice.chance(0.6):
        arrange = close_up if is_photo else one_line
    arrange(scene)

    if arrange is one_line and dice.chance(AT_FIRST_SIGHT):
        height = FIRST_SIGHT * dice.about_one(0.1) / max(box_round(scene.glyphs).height, 0.5)

    turns = dice.randint(1, 3) if is_photo and not scene.view and dice.chance(TURNED) else 0
    slope = dice.gauss(0, 0.02 if scene.view else dice.weighted({0.01: 3, 0.04: 5, 0.13: 2}))
    if is_photo and not scene.view and dice.chance(ASKEW):
        slope = dice.uniform(-0.7, 0.7)
    middle = complex(size[1] + dice.uniform(-4, 4), size[0] + dice.uniform(-4, 4)) / 2
    placement = Placement(cmath.rect(height, slope - turns * math.pi / 2), middle)
    spots = spots_of(scene.glyphs, placement)
    view = _view(scene, placement, size, dice)
    is_seen = is_on(spots.points - complex(view.left, view.top), (int(view.height), int(view.width)))
    ruling = ruled(scene.rules, placement, size, dice.log_uniform(0.3, 1.1 if dice.chance(0.85) else 1.9), dice)

    radius = min(height * dice.log_uniform(0.014, 0.085 if dice.chance(0.85) else 0.13), 6) if is_photo else PEN_RADIUS
    unevenness = dice.choice([0, 0.1, 0.2, 0.4]) if is_photo else 0
    is_stray = np.array([glyph.kind == STRAY for glyph in scene.glyphs], bool)[spots.owners]
    writing = inked(rows_of(spots, is_seen & ~is_stray), size, max(radius, 0.35), unevenness, dice)
    ink = writing
    if is_stray.any():
        ink = np.maximum(ink, inked(rows_of(spots, is_seen & is_stray), size, max(radius, 0.35), unevenness, dice))
    if not is_photo:
        ends = stroke_ends(scene.glyphs, placement, dice)
        return GeneratedPage(
            page_of_ink(ink, ends[is_on(ends, size)]),
            scene.glyphs,
            placement,
            spots,
            is_seen,
            writing,
            ruling,
            turns,
            slope,
        )

    grey = photographed(ink * _pens(size, dice), ruling.ink, scene.is_patterned, dice)
    if not scene.view and dice.chance(0.13 if scene.glyphs else 0.55):
        is_off, desk = desk_beyond(size, dice)
        grey = grey + is_off * (desk - grey)
        writing = writing * (1 - is_off)
        ruling = Ruling(
            ruling.ink, *(each[is_off[each.imag.astype(int), each.real.astype(int)] < 0.5] for each in ruling[1:])
        )
        seen = spots.points[is_seen]
        is_seen[is_seen] = is_off[seen.imag.astype(int), seen.real.astype(int)] < 0.5
    if dice.chance(NEGATIVE):
        grey = 1 - grey
        is_seen[:] = False
        writing = np.zeros_like(writing)
        ruling = ruled([], placement, size, 0, dice)
    elsewhere = dice.log_uniform(0.05, 0.9) if dice.chance(0.3 if scene.glyphs else 0.6) else 0
    page = np.zeros((*size, 2), np.float32)
    rows, columns = slice(int(view.top), int(view.bottom)), slice(int(view.left), int(view.right))
    page[rows, columns] = page_of_grey(grey[rows, columns].astype(np.float32), elsewhere)
    return GeneratedPage(page, scene.glyphs, placement, spots, is_seen, writing, ruling, turns, slope)


def _view(scene: Scene, placement: Placement, size: Size, dice: Dice) -> Box:
    """Return the whole pixels of the page that the picture covers."""
    if scene.view is None:  # the edge of a picture must not itself be a sign of writing
        has_edges = scene.is_photo and dice.chance(0.4 if scene.glyphs else 0.8)
        left, top, right, bottom = (dice.choice([0, dice.randint(4, 18)]) if has_edges else 0 for _ in range(4))
        return Box(left, top, size[1] - right, size[0] - bottom)
    start, end = np.array([complex(*scene.view[:2]), complex(*scene.view[2:])]) * abs(placement.turn) + placement.shift
    slack = dice.choice([0, 1, 1.5])  # for the width of the pen
    left = min(max(int(start.real - slack), 0), size[1] - 2)
    top = min(max(int(start.imag - slack), 0), size[0] - 2)
    right = min(max(int(end.real + slack) + 1, left + 2), size[1])
    return Box(left, top, right, min(max(int(end.imag + slack) + 1, top + 2), size[0]))


def _pens(size: Size, dice: Dice) -> Floats:
    """Return the strength of the ink across the page. Part of it may be written in pencil."""
    strength = np.ones(size[1], np.float32)
    if dice.chance(0.08):
        strength[dice.randrange(size[1]) :] = dice.uniform(0.3, 0.7)
    return strength
