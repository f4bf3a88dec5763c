"""An imaginary writer, who fills in what MNIST lacks: the world's other digit shapes, and non-digits."""

import numpy as np

from network.arrays import Floats
from network.data.dataset import DIGIT_LABELS, NONE, Dataset
from network.data.synthetic.doodles import doodle
from network.data.synthetic.templates import HASTY, load_styles
from network.ink.framing import PEN_RADIUS, Paths, framed
from network.ink.marks import PIXELS, to_bytes
from network.stopping import stop_if_asked

NON_DIGITS = {"letters": 0.25, "shapes": 0.22, "pairs": 0.04}  # their shares. The rest are doodles.
MISS, HOOK = 0.035, 0.07  # how far a stroke lands from its place, and how far the pen skids at one of its ends
HOOKED = 0.3  # the share of ends
AT_ONCE = 256


def generate(count: int, digits: bool, random: np.random.Generator) -> Dataset:
    """`count` new digits, or as many things that are not digits, drawn as on the canvas."""
    classes = random.integers(10, size=count) if digits else np.full(count, DIGIT_LABELS.index(NONE))
    pixels = np.empty((count, PIXELS), np.uint8)
    for first in range(0, count, AT_ONCE):
        stop_if_asked()
        some = classes[first : first + AT_ONCE]
        paths = load_styles("digits").write(some, random, HASTY) if digits else non_digits(len(some), random)
        frames = framed(in_some_hand(paths, random), PEN_RADIUS * random.uniform(0.85, 1.2, len(some)))
        pixels[first : first + AT_ONCE] = to_bytes(frames if digits else random.permutation(frames))
    return Dataset(pixels, classes.astype(np.uint8))


def non_digits(count: int, random: np.random.Generator) -> Paths:
    letters, shapes, pairs, doodles = random.multinomial(count, [*NON_DIGITS.values(), 0])
    drawn = [doodle(random) for _ in range(doodles)] + [_touching_digits(random) for _ in range(pairs)]
    parts = [Paths.of(drawn)] if drawn else []
    for styles, share in ((load_styles("letters"), letters), (load_styles("shapes"), shapes)):
        parts.append(styles.write(random.integers(len(styles.signs), size=share), random))
    return Paths(*map(np.concatenate, zip(*parts, strict=True)))


def _touching_digits(random: np.random.Generator) -> list[Floats]:
    """Two digits are not a digit."""
    left, right = (load_styles("digits").write([digit], random) for digit in random.integers(10, size=2))
    return left.strokes() + right._replace(x=right.x + max(left.x.max() - 0.05, 0.5) - right.x.min()).strokes()


def in_some_hand(paths: Paths, random: np.random.Generator) -> Paths:
    """Give each drawing one writer's proportions, slant, sway and slips."""
    paths = _with_slips(paths, random)
    hands = random.standard_normal((8, len(paths.counts)), np.float32)
    hands[0] = 0.96 * 1.26 ** hands[0]
    width, slant, turn, waist, taper, bow, sway, tilt = hands.repeat(paths.counts, axis=1)
    left, top, right, bottom = paths.edges()
    x, y = paths.x - (left + right) / 2, paths.y - (top + bottom) / 2
    across = x * (1 + 0.25 * taper * y) * width + y * (0.16 * slant - 0.07 + y * (0.15 * bow + 0.3 * sway * y))
    down = y + 0.2 * waist * (y * y - 0.25) + x * (0.08 * turn + 0.2 * tilt * y)
    return paths._replace(x=across, y=down)


def _with_slips(paths: Paths, random: np.random.Generator) -> Paths:
    """Strokes miss each other, and the pen lands or leaves with a hook."""
    is_first = np.roll(paths.is_lifted, 1)
    is_hooked = (is_first | paths.is_lifted) & (random.random(len(is_first)) < HOOKED)
    slips = MISS * random.standard_normal((2, is_first.sum()), np.float32)[:, is_first.cumsum() - 1]
    slips[:, is_hooked] += random.normal(0, HOOK, (2, is_hooked.sum()))
    return paths._replace(x=paths.x + slips[0], y=paths.y + slips[1])
