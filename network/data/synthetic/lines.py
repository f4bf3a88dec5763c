"""An imaginary writer of whole lines: numbers, decimals, dates and sums, with the slips of a real hand."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from network.arrays import Floats
from network.data.synthetic.doodles import doodle
from network.data.synthetic.styles import in_some_hand
from network.data.synthetic.templates import load_styles
from network.ink.framing import Paths

OTHER, STRAY = "?", "stray"
LETTER, PERCENT = "a", "%"  # in a text to be written, these are two kinds of other mark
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

Glyph = list[Floats]  # strokes
Written = list[tuple[str, Glyph]]


def some_text(random: Generator) -> str:
    def number(longest: int = 3) -> str:
        digits = random.choice([*"0123456789011"], random.integers(1, longest + 1))
        return "".join(OTHER if random.random() < 0.018 else digit for digit in digits)

    def term(depth: int) -> str:
        if depth < 2 and random.random() < 0.24:
            return f"({expression(depth + 1) if random.random() < 0.85 else number(2)})"
        return number(2) + random.choice([*".,"]) + number(2) if random.random() < 0.1 else number()

    def expression(depth: int) -> str:
        operators = random.choice([*"+++---×××÷÷//."], 1 + (random.random() < 0.25))
        return "-" * (random.random() < 0.12) + term(depth) + "".join(sign + term(depth) for sign in operators)

    def amount() -> str:
        hundreds = random.choice(["000", "000", number(1) + "00", (number() + "000")[:3]])
        ending = random.choice(["", "", "", "", "", ".", "-", "=", ".-", ",-", ",00"])
        return str(number() + random.choice(["", "", ".", ".", ","]) + hundreds + ending)

    kinds: list[tuple[float, Callable[[], str]]] = [
        (0.14, lambda: str(random.integers(10))),
        (0.09, lambda: OTHER),
        (0.025, lambda: random.choice([number() + OTHER, *[LETTER * random.integers(2, 7)] * 3, *"+=÷-"])),
        (0.005, lambda: f"{number(1)}/{number(1)}"),
        (0.02, lambda: number() + PERCENT),
        (0.18, lambda: number(4) + number(2)),
        (0.09, amount),
        (0.07, lambda: random.choice([*"------+"]) + number(2)),
        (
            0.12,
            lambda: (
                "-" * (random.random() < 0.15)
                + number(2) * (random.random() > 0.08)
                + random.choice([*"..,"])
                + number()
            ),
        ),
        (
            0.06,
            lambda: random.choice([*"////::.,-"]).join(
                number(int(random.integers(1, 3))) for _ in range(random.integers(2, 4))
            ),
        ),
        (0.2, lambda: expression(0) + random.choice(["", "", "=", "=" + number(), "=-" + number()])),
    ]
    return str(kinds[random.choice(len(kinds), p=[share for share, _ in kinds])][1]())


def write_line(text: str, crowded: bool, random: Generator, traced: Sequence[Glyph]) -> Written:
    """Each mark with its strokes, about 1 tall. `traced` has a real digit, or nothing, for each place in the text."""
    slant, slope, care = random.normal(0.07, 0.14), random.normal(0, 0.03), random.uniform(0.3, 1.5)
    slant += random.uniform(0, 0.45) * (random.random() < 0.15)
    zeros = random.uniform(0.45, 1) if random.random() < (0.6 if "00" in text else 0.25) else 1
    zero_width, is_diagonal = (
        random.uniform(0.9, 1.5) if zeros < 1 else 1,
        text[1::2] == "/" and "0" not in text and random.random() < 0.6,
    )
    spacing = (
        random.uniform(-0.04, 0.18)
        if crowded
        else random.choice([0.1, 0.2, 0.3, 0.45, 0.9], p=[0.25, 0.35, 0.25, 0.1, 0.05])
    )
    round_signs, narrowness = spacing + random.exponential(0.25) - 0.04, np.exp(random.normal(0, 0.15))
    habits = {sign: random.random(2) for sign in PLACES}
    written: Written = []
    right = 0.0
    for (before, sign), real in zip(pairwise(" " + text), traced, strict=True):
        if sign in PLACES:
            glyph = _sign(sign, (habits[sign] + random.normal(0, 0.15, 2)), random)
        else:
            size = np.exp(random.normal(0, 0.13 * care)) * (zeros if sign == "0" else 1)
            size *= random.uniform(0.6, 1.1) if sign in (OTHER, LETTER) else 1
            width = narrowness * size * (zero_width if sign == "0" else 1)
            glyph = [
                stroke * [width, size] + [0, 0.75 - size / 4]
                for stroke in real or _loosely(_shape(sign, random), random)
            ]
        xs = np.concatenate(glyph)[:, 0]
        is_tucked = {before, sign} & {*".,"}
        gap = (
            random.uniform(-0.12, 0.25) + spacing / 2
            if is_tucked
            else round_signs
            if {before, sign} & {*"-+×÷=/"}
            else spacing
        )
        gap += random.normal(0, 0.04 + 0.25 * abs(gap)) + random.uniform(0.6, 2) * (random.random() < 0.02)
        shift = [right + gap - xs.min(), random.normal(0, 0.08 * care)]
        if is_diagonal:  # a fraction that steps down, with its digits tucked against the slash
            shift = np.add(shift, [-random.uniform(0.1, 0.5), random.uniform(0.2, 0.65) * (len(written) - 1)]).tolist()
        written.append((OTHER if sign in (LETTER, PERCENT) else sign, [stroke + shift for stroke in glyph]))
        body = max(glyph, key=len)[:, 0]  # a long cap or bar may overhang the next mark
        right = max(right, shift[0] + (body.max() if sign in "57" and random.random() < 0.4 else xs.max()))
    written += _strays(text, right, random)
    return [(sign, [stroke @ np.array([[1, slope], [-slant, 1]]) for stroke in glyph]) for sign, glyph in written]


def _fitted(paths: Paths, widest: float) -> Glyph:
    """Centred, and 1 tall unless that would make it wider than `widest`."""
    size, middle = (
        max(np.ptp(paths.y), np.ptp(paths.x) / widest) or 1,
        [(axis.min() + axis.max()) / 2 for axis in paths[:2]],
    )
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


def _loosely(glyph: Glyph, random: Generator) -> Glyph:
    """The pen is lifted in odd places, lands with a hook or a bounce, and strokes miss each other."""
    longest = max(range(len(glyph)), key=lambda index: len(glyph[index]))
    stroke, chance = glyph[longest], random.random()
    if chance < 0.1 and len(stroke) > 8:
        at = random.integers(2, len(stroke) - 2)
        glyph[longest : longest + 1] = [stroke[: at + 1], stroke[at - random.integers(2) :]]
    elif chance < 0.25:
        glyph[longest] = np.vstack(
            [stroke[0] + random.normal(0, 0.05, 2), stroke, stroke[-1] + random.normal(0, 0.04, 2)]
        )
    elif chance < 0.27:
        glyph.append(stroke[-random.integers(2)] + random.normal(0, 0.02, (2, 2)))
    return [stroke + random.normal(0, 0.025, 2) for stroke in glyph]


def _strays(text: str, right: float, random: Generator) -> Written:
    """Clicks and specks, which fall anywhere, and an underline."""
    strays: Written = []
    while random.random() < (0.22 if len(text) == 1 else 0.03):
        spot = [random.uniform(-0.9, right + 0.9), random.uniform(-0.5, 1.5)]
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
