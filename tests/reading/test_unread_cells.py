import numpy as np
from handwriting import tabled
from PIL import ImageDraw, ImageFont

from network import read
from network.ink.marks import Box
from network.ink.photo.blot import Blot


def test_every_cell_that_was_not_read_is_marked_and_its_neighbours_are_not():
    page = tabled([["", "48"], ["", "75"], ["", "30"], ["", "26"]])
    for row, word in enumerate(["Maths", "Drama", "French", "Music"]):
        ImageDraw.Draw(page).text((55, 60 + 90 * row), word, 0, ImageFont.load_default(44))
    reading = read(page)
    assert reading.tables == [[["?", "48"], ["?", "75"], ["?", "30"], ["?", "26"]]]
    assert list(reading.doubtful_cells) == ["A1", "A2", "A3", "A4"]


def test_a_cut_that_misses_all_of_a_blots_ink_leaves_it_whole():
    blot = Blot(Box(0, 0, 4, 9), np.ones((9, 4), np.float32), 1.0)
    assert blot.portion(lambda points: np.zeros(len(points), bool)) == [blot]
