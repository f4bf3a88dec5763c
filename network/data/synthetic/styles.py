"""An imaginary writer, who fills in what MNIST lacks: the world's other digit shapes, and non-digits."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from network.arrays import Floats
from network.data.dataset import DIGIT_LABELS, NONE, Dataset
from network.data.synthetic.doodles import doodle
from network.data.synthetic.templates import Template, load_templates
from network.ink.framing import PEN_RADIUS, frame_path
from network.ink.marks import PIXELS, to_bytes
from network.stopping import stop_if_asked

T = TypeVar("T")

LETTER_SHARE = 0.25  # of the non-digits
SHAPE_SHARE = 0.15
PAIR_SHARE = 0.06


def generate(count: int, digits: bool, random: np.random.Generator) -> Dataset:
    """`count` new digits, or as many things that are not digits."""
    labels = random.integers(10, size=count) if digits else np.full(count, DIGIT_LABELS.index(NONE))
    frames = np.empty((count, PIXELS), np.float32)
    for row, label in enumerate(labels):
        stop_if_asked()
        points, starts = _write(load_templates("digits")[str(label)], random) if digits else _non_digit(random)
        frames[row] = frame_path(_in_some_hand(points, random), starts, PEN_RADIUS * (0.85 + 0.35 * random.random()))
    return Dataset(to_bytes(frames), labels.astype(np.uint8))


def _pick(options: Sequence[T], random: np.random.Generator) -> T:
    return options[int(random.random() * len(options))]


def _write(styles: list[list[Template]], random: np.random.Generator) -> tuple[Floats, list[int]]:
    return _pick(_pick(styles, random), random).write(0.01 + 0.025 * random.random(), random)


def _non_digit(random: np.random.Generator) -> tuple[Floats, list[int]]:
    kind = random.random()
    if kind > 1 - PAIR_SHARE:
        return _touching_digits(random)
    if kind > LETTER_SHARE + SHAPE_SHARE:
        return doodle(random)
    signs = load_templates("letters" if kind < LETTER_SHARE else "shapes")
    return _write(_pick(list(signs.values()), random), random)


def _touching_digits(random: np.random.Generator) -> tuple[Floats, list[int]]:
    """Two digits are not a digit, and a picture's mark is cut apart only when the network says so."""
    styles = list(load_templates("digits").values())
    (left, starts), (right, more) = (_write(_pick(styles, random), random) for _ in range(2))
    shift = max(left[:, 0].max() - 0.05, 0.5) - right[:, 0].min()
    return np.concatenate([left, right + np.array([shift, 0])]), starts + [len(left) + start for start in more]


def _in_some_hand(points: Floats, random: np.random.Generator) -> Floats:
    """Give a shape one writer's proportions, slant and sway."""
    width, slant, turn, waist, taper, bow, sway, tilt = random.standard_normal(8).tolist()
    x, y = (points - (points.min(axis=0) + points.max(axis=0)) / 2).T
    across = x * (1 + 0.25 * taper * y) * 0.96 * 1.22**width + y * (
        0.16 * slant - 0.07 + y * (0.15 * bow + 0.3 * sway * y)
    )
    down = y + 0.2 * waist * (y * y - 0.25) + x * (0.08 * turn + 0.2 * tilt * y)
    return np.column_stack([across, down])
