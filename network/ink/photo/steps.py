"""From a photo to what is written on it, one step after another."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from network.arrays import Bytes, Floats
from network.ink.photo.blots import find_blots
from network.ink.photo.cells import tables_of
from network.ink.photo.contrast import contrast, is_close_up
from network.ink.photo.geometry import box_round, moved, rotation, shift, skew_of, squared_up, warped, zoom
from network.ink.photo.paper import find_paper, mask_of
from network.ink.photo.rules import find_rules, widest_pen
from network.ink.photo.scan import Scan
from network.ink.photo.sheet import Sheet
from network.ink.photo.slope import slope_of_rows, slope_of_rules
from network.ink.photo.straight import rubbed_out
from network.stopping import stop_if_asked

SEARCHED_SIDE = 1500
SQUARE_ENOUGH = np.radians(3.5)
WIDEST_PEN = 0.3  # of a cell, or of the writing if that is larger
TRUST_IN_LEAVING_OUT = 0.8  # for each blot as large as writing
MOST_DOUBTS = 4

Watcher = Callable[[str, Bytes | Floats], object]


def scan(rgb: Bytes, to_file: Floats, watch: Watcher = lambda step, picture: None) -> Scan:
    """`watch` is shown the picture after each step."""
    sheet, is_ink_left_out = _ink_on_the_paper(rgb, to_file, watch)
    if not sheet.is_flat and not is_close_up(sheet.ink):
        sheet = sheet.without_tints(widest_pen(sheet))
    watch("ink", sheet.ink)

    if slope := slope_of_rules(sheet):
        sheet = sheet.flattened(rotation(slope))
    ruling = find_rules(sheet)
    # A real grid shows the page's scale and perspective, and with those its fainter lines can be found.
    if ruling.grids and (ruling.grids[0].cells > 1 or ruling.grids[0].box.size > sheet.side / 3):
        stop_if_asked()
        grid = ruling.grids[0]
        sheet = sheet.without_tints(WIDEST_PEN * max(ruling.writing, min(grid.step)))
        if skew_of(grid.corners) > SQUARE_ENOUGH:
            sheet = sheet.flattened(squared_up(grid.corners)[0])
        ruling = find_rules(sheet)
    watch("level", sheet.ink)

    stop_if_asked()
    sheet = rubbed_out(sheet, ruling.rules, ruling.writing)
    blots = find_blots(sheet)
    if not ruling.grids and (slope := slope_of_rows(blots.writing)):
        sheet = sheet.flattened(rotation(slope))
        blots = find_blots(sheet)
    watch("rules", sheet.ink)

    tables, loose = tables_of(ruling.grids, blots, sheet)
    doubts = min(is_ink_left_out + len(blots.doubtful), MOST_DOUBTS)
    return Scan(loose, tables, sheet.to_file, TRUST_IN_LEAVING_OUT**doubts)


def _ink_on_the_paper(rgb: Bytes, to_file: Floats, watch: Watcher) -> tuple[Sheet, bool]:
    """Also whether there is writing beside the paper."""
    scale = min(1, SEARCHED_SIDE / max(rgb.shape))
    size = max(1, round(rgb.shape[1] * scale)), max(1, round(rgb.shape[0] * scale))
    shown, to_shown = np.asarray(Image.fromarray(rgb).resize(size, Image.Resampling.HAMMING)), zoom(scale)
    paper = find_paper(found := contrast(shown))
    outline = None if paper is None else paper.outline
    if paper and paper.corners is not None:  # start again from the sheet alone, which may have more detail to give
        to_shown = squared_up(paper.corners / scale)[0]
        box = box_round(moved(to_shown, paper.outline / scale))
        to_shown = zoom(min(1, SEARCHED_SIDE / box.size)) @ shift(-box.left, -box.top) @ to_shown
        outline = moved(to_shown, paper.outline / scale)
        found = contrast(shown := warped(rgb, to_shown, (round(outline[:, 0].max()), round(outline[:, 1].max()))))
    is_paper = np.ones(shown.shape[:2], bool) if outline is None else mask_of(outline, shown.shape)
    watch("paper", shown)
    sheet = Sheet.of(found, is_paper, to_file @ np.linalg.inv(to_shown))
    return sheet, paper is not None and bool(paper.has_writing_beside_it)
