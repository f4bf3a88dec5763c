"""Generated handwriting as strokes, for pictures in the manual and for benchmarks. It needs no fonts but our own."""

from functools import cache

import numpy as np

from network.arrays import Floats
from network.data.notation import Text
from network.data.pages.dice import Dice
from network.data.pages.notation import set_out
from network.data.pages.stock import Stock, load_font
from network.data.pages.writers import Hand
from network.resources import ASSETS


@cache
def small_stock() -> Stock:
    fonts = [load_font(ASSETS / "fonts" / "Inter-Regular.otf")]
    stock = Stock(fonts, fonts, scans=[])
    stock.draw_afresh(100, Dice(0))
    return stock


def handwritten(text: Text, dice: Dice) -> list[Floats]:
    """Return the strokes of a text. Its digits are about 1 tall, and its top left corner is at 0."""
    glyphs = set_out(text, Hand(small_stock(), dice, crowding=0, scanned=0), dice)
    paths = [path for each in glyphs for path in np.split(each.points, np.flatnonzero(each.shape.is_lifted)[:-1] + 1)]
    strokes = [np.column_stack([path.real, path.imag]) for path in paths]
    return [stroke - np.concatenate(strokes).min(axis=0) for stroke in strokes]
