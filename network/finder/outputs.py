"""What the finder says about each cell of a page. A cell is a square of `CELL` pixels."""

from itertools import accumulate

from network.data.dataset import SIGNS
from network.data.pages.glyphs import BAR, OTHER, WORD

CELL = 4
KINDS = [*"0123456789", OTHER, WORD, *SIGNS, "%", "√", BAR]
LENGTH = 16  # pixels: the unit of the outputs that are distances
READABLE = 11, 50  # pixels. Only where digits are this tall does the finder look for marks.

_COUNTS = 1, 1, 2, CELL * CELL, 4, 2, 1, 1, len(KINDS), 4
(
    HEAT,  # the logit that a mark is centred here
    RAISED,  # the logit that the mark is part of a power
    RULES,  # the logits that a level and an upright ruled line pass through the cell
    WRITING,  # for each pixel, the logit that its ink belongs to a mark, and not to a rule or a speck
    BOX,  # the distances to the left, top, right and bottom of the mark that is centred here
    TOWARDS,  # the way across and down to the centre of the mark whose ink is here
    LEVEL,  # the way down to the middle of that mark's line
    SIZE,  # the height of that line's digits, as a logarithm to base 2 of its ratio to `DIGIT_HEIGHT`
    KIND,  # the logits of `KINDS`
    TURNS,  # the logits that the page must be turned clockwise by 0, 1, 2 or 3 quarters
) = (slice(end - count, end) for end, count in zip(accumulate(_COUNTS), _COUNTS, strict=True))
OUTPUTS = sum(_COUNTS)
