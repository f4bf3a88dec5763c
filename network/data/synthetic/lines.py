"""An imaginary writer of whole lines, with the habits and slips of a real hand."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from network.arrays import Floats
from network.data.synthetic.doodles import doodle
from network.data.synthetic.styles import in_some_hand
from network.data.synthetic.templates import load_styles
from network.data.synthetic.texts import LETTER, OTHER, PERCENT
from network.ink.framing import Paths

STRAY = "stray"
# For each sign, in digit heights: its least and greatest size, and the range of its middle, from the top of a digit.
PLACES = {
    ".": (0.02, 0.22, 0.75, 1.08),
    ",": (0.2, 0.75, 0.88, 1.3),
    ":": (0.3, 0.7, 0.42, 0.72),
    "-": (0.2, 1.6, 0.3, 0.85),
    "+": (0.38, 1.45, 0.38, 0.72),
    "×": (0.35, 1.2, 0.42, 0.85),
    "÷": (0.5, 1.3, 0.38, 0.7),
    "/": (1.2, 2.0, 0.42, 0.65),
    "=": (0.3, 1.5, 0.38, 0.75),
    "(": (1.0, 1.9, 0.4, 0.65),
    ")": (1.0, 1.9, 0.4, 0.65),
}
LEADING_POINT = (-0.13, 0.97), (0.18, 0.15)  # from the top left of a line: its usual place, and its leeway

Glyph = list[Floats]  # strokes
Written = list[tuple[str, Glyph]]


class Hand:
    """One writer's habits, which last for a line. Lengths are in the heights of digits."""

    def __init__(self, text: str, is_crowded: bool, random: Generator) -> None:
        self._random = random
        self.slant = random.normal(0.07, 0.14) + random.uniform(0, 0.45) * (random.random() < 0.15)
        self.slope, self.haste = random.normal(0, 0.03), random.uniform(0.3, 1.5)
        self.width = np.exp(random.normal(0, 0.15))
        has_small_zeros = random.random() < (0.6 if "00" in text else 0.25)
        self.zero_size = random.uniform(0.45, 1) if has_small_zeros else 1
        self.zero_width = random.uniform(0.9, 1.5) if has_small_zeros else 1
        usual = random.choice([0.1, 0.2, 0.3, 0.45, 0.9], p=[0.25, 0.35, 0.25, 0.1, 0.05])
        self.spacing = random.uniform(-0.04, 0.18) if is_crowded else usual
        self.round_operators = self.spacing + random.exponential(0.25) - 0.04
        self.signs = {sign: random.random(2) for sign in PLACES}  # where each lies within its PLACES

    def glyph(self, sign: str, traced: Glyph) -> Glyph:
        random = self._random
        if sign in PLACES:
            return _sign(sign, self.signs[sign] + random.normal(0, 0.15, 2), random)
        size, width = np.exp(random.normal(0, 0.13 * self.haste)), self.width
        if sign == "0":
            size, width = size * self.zero_size, width * self.zero_width
        elif sign in (OTHER, LETTER):
            size *= random.uniform(0.6, 1.1)
        strokes = traced or _with_odd_lifts(_shape(sign, random), random)
        return [stroke * [width * size, size] + [0, 0.75 - size / 4] for stroke in strokes]

    def gap_between(self, one: str, other: str) -> float:
        random, gap = self._random, self.spacing
        if {one, other} & {*".,"}:
            gap = random.uniform(-0.12, 0.25) + self.spacing / 2
        elif {one, other} & {*"-+×÷=/"}:
            is_tucked = one == "-" and random.random() < 0.05  # into the hollow of a 2 or a 3
            gap = random.uniform(-0.25, 0) if is_tucked else self.round_operators
        pause = random.uniform(0.6, 2) * (random.random() < 0.02)
        return float(random.normal(gap, 0.04 + 0.25 * abs(gap)) + pause)


def write_line(text: str, is_crowded: bool, random: Generator, traced: Sequence[Glyph]) -> Written:
    """Each mark with its strokes, about 1 tall. `traced` has a real digit, or nothing, for each place in the text."""
    hand, right = Hand(text, is_crowded, random), 0.0
    steps_down = text[1::2] == "/" and "0" not in text and random.random() < 0.6  # as a fraction may
    written: Written = []
    for place, ((before, sign), real) in enumerate(zip(pairwise(" " + text), traced, strict=True)):
        glyph = hand.glyph(sign, real)
        xs = np.concatenate(glyph)[:, 0]
        shift = np.array([right + hand.gap_between(before, sign) - xs.min(), random.normal(0, 0.08 * hand.haste)])
        if steps_down:
            shift += [-random.uniform(0.1, 0.5), random.uniform(0.2, 0.65) * (place - 1)]
        written.append((OTHER if sign in (LETTER, PERCENT) else sign, [stroke + shift for stroke in glyph]))
        overhangs = sign in "57" and random.random() < 0.4  # its cap or bar reaches over the next mark
        right = max(right, shift[0] + (max(glyph, key=len)[:, 0] if overhangs else xs).max())
    written += _strays(text, np.concatenate(written[0][1])[:, 0].min(), right, random)
    leaning = np.array([[1, hand.slope], [-hand.slant, 1]])
    return [(sign, [stroke @ leaning for stroke in glyph]) for sign, glyph in written]


def _fitted(paths: Paths, widest: float) -> Glyph:
    """Centred, and 1 tall unless that would make it wider than `widest`."""
    size = max(np.ptp(paths.y), np.ptp(paths.x) / widest) or 1
    middle = [(axis.min() + axis.max()) / 2 for axis in (paths.x, paths.y)]
    return [(stroke - middle) / size for stroke in paths.strokes()]


def _shape(sign: str, random: Generator) -> Glyph:
    kind, shapes = random.random(), load_styles("shapes")
    if sign.isdigit():
        paths = load_styles("digits").one(sign, random)
    elif sign == PERCENT:
        paths = shapes.one("percent", random)
    elif sign == LETTER or kind < 0.35:
        paths = load_styles("letters").one(random.choice(load_styles("letters").signs), random)
    elif kind < 0.75:
        paths = Paths.of([doodle(random)])
    else:
        paths = shapes.one(random.choice([each for each in shapes.signs if each not in ("lines", "crosses")]), random)
    glyph = _fitted(in_some_hand(paths, random), 2.2)
    if sign in "25" and random.random() < 0.06:  # the pen runs on at the end of a base or a cap
        glyph[-1] = np.vstack([glyph[-1], glyph[-1][-1] + [random.uniform(0.3, 1.1) * _ends_rightwards(glyph[-1]), 0]])
    return glyph


def _ends_rightwards(stroke: Floats) -> bool:
    return bool(stroke[-1, 0] == stroke[:, 0].max())


def _sign(sign: str, habit: Floats, random: Generator) -> Glyph:
    smallest, largest, highest, lowest = PLACES[sign]
    if sign in ".-" and random.random() < 0.17:  # a raised point, or a minus on the line
        highest, lowest = (0.45, 0.75) if sign == "." else (0.8, 1.05)
    size, middle = smallest * (largest / smallest) ** habit[0], highest + (lowest - highest) * habit[1]
    paths = load_styles("signs").one(sign, random)
    glyph = [
        stroke * size + np.array([0, middle])
        for stroke in _fitted(paths._replace(x=paths.x * np.exp(random.normal(0, 0.15))), 1)
    ]
    if sign in "÷:" and random.random() < 0.4:  # bold dots
        glyph = [
            stroke if np.ptp(stroke[:, 0]) > 0.35 * size else stroke.mean(axis=0) + random.normal(0, 0.04, (6, 2))
            for stroke in glyph
        ]
    return glyph


def _with_odd_lifts(glyph: Glyph, random: Generator) -> Glyph:
    """The pen is lifted in the middle of a stroke, or bounces at its end."""
    longest = max(range(len(glyph)), key=lambda index: len(glyph[index]))
    stroke, chance = glyph[longest], random.random()
    if chance < 0.1 and len(stroke) > 8:
        at = random.integers(2, len(stroke) - 2)
        glyph[longest : longest + 1] = [
            stroke[: at + 1],
            stroke[at - random.integers(2) :] + random.normal(0, 0.035, 2),
        ]
    elif chance > 0.97:
        glyph.append(stroke[-random.integers(2)] + random.normal(0, 0.03, (2, 2)))
    return glyph


def _strays(text: str, left: float, right: float, random: Generator) -> Written:
    """Clicks and specks, which fall anywhere but where the point of .5 would be, and an underline."""
    strays: Written = []
    place, leeway = LEADING_POINT
    while random.random() < (0.22 if len(text) == 1 else 0.03):
        spot = [random.uniform(-0.9, right + 0.9), random.uniform(-0.5, 1.5)]
        if (np.abs(np.subtract(spot, [left, 0]) - place) > leeway).any():
            strays.append((STRAY, [spot + random.normal(0, random.choice([0.002, 0.015, 0.03]), (2, 2))]))
    if len(text) == 1 and random.random() < 0.03:
        ends = [[random.uniform(-0.3, 0.2), 0], [right + random.uniform(0, 0.4), random.normal(0, 0.04)]]
        strays.append((STRAY, [np.add(ends, [0, random.uniform(1.16, 1.45)])]))
    if random.random() < 0.04:  # what is left of a ruled line
        start = np.array(
            [random.uniform(-1.2, right + 0.5), random.choice([random.uniform(-0.5, 0.05), random.uniform(1.0, 1.5)])]
        )
        strays.append((STRAY, [np.array([start, start + np.array([random.uniform(0.1, 0.7), 0])])]))
    return strays
