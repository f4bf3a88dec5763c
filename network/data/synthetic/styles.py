"""This module generates what MNIST lacks: digits in the styles of other countries, and things that are not digits."""

import numpy as np

from network.arrays import Floats, stacked
from network.data.dataset import DIGIT_LABELS, NONE, Dataset
from network.data.synthetic.doodles import doodle
from network.data.synthetic.templates import HASTY, load_styles
from network.ink.framing import PEN_RADIUS, Paths, framed
from network.ink.marks import PIXELS, to_bytes
from network.stopping import stop_if_asked

NON_DIGITS = {"letters": 0.36, "shapes": 0.19, "pairs": 0.04}  # their shares. The rest are doodles.
MISS = 0.035  # how far a stroke lands from where it should be
HOOK = 0.07  # how far the pen slides at one end of a stroke
HOOKED = 0.3  # the share of ends at which it does
COARSE = 0.04  # the share of drawings that are made with a mouse or a coarse tablet
COARSE_STEPS = 8, 20  # the fewest and the most positions that such a pen has over the height of a digit
AT_ONCE = 256


def generate(count: int, digits: bool, random: np.random.Generator) -> Dataset:
    """Generate `count` digits, or as many things that are not digits, framed as if they were drawn on the canvas."""
    classes = random.integers(10, size=count) if digits else np.full(count, DIGIT_LABELS.index(NONE))
    pixels = np.empty((count, PIXELS), np.uint8)
    for first in range(0, count, AT_ONCE):
        stop_if_asked()
        some = classes[first : first + AT_ONCE]
        paths = load_styles("digits").write(some, random, HASTY) if digits else non_digits(len(some), random)
        paths = in_some_hand(paths, random)
        frames = framed(paths, PEN_RADIUS * random.uniform(0.85, 1.2, len(some)))
        pixels[first : first + AT_ONCE] = to_bytes(frames if digits else random.permutation(frames))
    return Dataset(pixels, classes.astype(np.uint8))


def non_digits(count: int, random: np.random.Generator) -> Paths:
    """Draw a random mix of doodles, pairs of touching digits, letters and shapes, in that order."""
    letters, shapes, pairs, doodles = random.multinomial(count, [*NON_DIGITS.values(), 0])
    drawn = [doodle(random) for _ in range(doodles)] + [_touching_digits(random) for _ in range(pairs)]
    parts = [Paths.of(drawn)] if drawn else []
    for name, how_many in (("letters", letters), ("shapes", shapes)):
        styles = load_styles(name)
        parts.append(styles.write(random.integers(len(styles.signs), size=how_many), random))
    return stacked(parts)


def _touching_digits(random: np.random.Generator) -> list[Floats]:
    """Draw two digits side by side, which together are not a digit."""
    left, right = (load_styles("digits").write([digit], random) for digit in random.integers(10, size=2))
    start = max(left.x.max() - 0.05, 0.5)
    right = right._replace(x=right.x + start - right.x.min())
    return left.strokes() + right.strokes()


def in_some_hand(paths: Paths, random: np.random.Generator) -> Paths:
    """Give each drawing the handwriting of a random writer: their proportions, slant, curves and slips."""
    paths = _with_slips(paths, random)
    hands = random.standard_normal((8, len(paths.counts)), np.float32)
    hands[0] = 0.96 * 1.26 ** hands[0]  # The width is a factor, near 1.
    width, slant, turn, waist, taper, bow, sway, tilt = hands.repeat(paths.counts, axis=1)
    left, top, right, bottom = paths.edges()
    x = paths.x - (left + right) / 2
    y = paths.y - (top + bottom) / 2
    across = x * (1 + 0.25 * taper * y) * width + y * (0.16 * slant - 0.07 + y * (0.15 * bow + 0.3 * sway * y))
    down = y + 0.2 * waist * (y * y - 0.25) + x * (0.08 * turn + 0.2 * tilt * y)
    return _on_a_tablet(paths._replace(x=across, y=down), random)


def _on_a_tablet(paths: Paths, random: np.random.Generator) -> Paths:
    """Round the points of some drawings to a grid, which turns their curves into stairs."""
    count = len(paths.counts)
    steps = random.uniform(*COARSE_STEPS, count).astype(np.float32).repeat(paths.counts)
    is_coarse = (random.random(count) < COARSE).repeat(paths.counts)
    x = np.where(is_coarse, (paths.x * steps).round() / steps, paths.x)
    y = np.where(is_coarse, (paths.y * steps).round() / steps, paths.y)
    return paths._replace(x=x, y=y)


def _with_slips(paths: Paths, random: np.random.Generator) -> Paths:
    """Move each stroke a little, and add a hook where the pen lands or leaves."""
    is_first = np.roll(paths.is_lifted, 1)
    is_hooked = (is_first | paths.is_lifted) & (random.random(len(is_first)) < HOOKED)
    stroke_of_point = is_first.cumsum() - 1
    slips = MISS * random.standard_normal((2, is_first.sum()), np.float32)[:, stroke_of_point]
    slips[:, is_hooked] += random.normal(0, HOOK, (2, is_hooked.sum()))
    return paths._replace(x=paths.x + slips[0], y=paths.y + slips[1])
