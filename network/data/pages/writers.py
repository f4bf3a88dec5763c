"""Gives each sign its shape, its size and its distance from the last: as a hand would, or as a typeface does."""

import cmath
import math
from typing import Protocol

import numpy as np

from network.data.notation import SPACE
from network.data.pages.dice import Dice
from network.data.pages.glyphs import OTHER, STRAY, WORD, Glyph, Shape
from network.data.pages.stock import FONT_HEIGHT, Font, Stock
from network.data.pages.texts import RAISED_DOT

# For each sign, in digit heights: its least and greatest size, and the highest and lowest place of its middle.
PLACES = {
    ".": (0.02, 0.27, 0.22, 0.58),
    RAISED_DOT: (0.02, 0.2, -0.15, 0.22),
    ",": (0.2, 0.75, 0.38, 0.8),
    ":": (0.38, 0.75, -0.08, 0.22),
    "-": (0.22, 1.5, -0.18, 0.35),
    "+": (0.33, 1.5, -0.12, 0.28),
    "×": (0.38, 1.2, -0.08, 0.32),
    "÷": (0.52, 1.5, -0.12, 0.2),
    "/": (1.1, 2.0, -0.08, 0.15),
    "=": (0.3, 1.5, -0.15, 0.28),
    "(": (1.0, 2.3, -0.1, 0.15),
    ")": (1.0, 2.3, -0.1, 0.15),
    "%": (0.8, 1.3, -0.08, 0.1),
}
OPERATORS = {*"-+×÷=/", RAISED_DOT}
UNLIKE_DIGITS = "ABCDEFGHKLMNPQRTUVWYaefhkmnpruw"  # letters that may stand alone. An x would be a ×.
WIDEST = 1.5  # of a digit, in its heights


class Writer(Protocol):
    """One person's or one printer's habits, which last for a page."""

    slant: float  # how far an upright stroke runs to the right for each step up
    unrest: float  # how far a mark may land from its place

    def glyph(self, sign: str) -> Glyph:
        """Return a sign or a word at its height on the line."""

    def gap(self, before: str, after: str) -> float:
        """Return the distance between the boxes of two signs."""

    def trail(self, before: Glyph, after: Glyph) -> list[Glyph]:
        """Return the ink that joins two marks, if any."""


def kind_of(sign: str) -> str:
    if len(sign) > 1:
        return WORD
    if sign == RAISED_DOT:
        return "."  # its place tells the two apart
    return sign if sign.isdigit() or sign in PLACES else OTHER


class Hand:
    """An imaginary writer, with the habits and slips of a real one."""

    def __init__(self, stock: Stock, dice: Dice, crowding: float, scanned: float) -> None:
        """`crowding` is the chance of digits that touch, and `scanned` the share of digits that follow real ones."""
        self._stock = stock
        self._dice = dice
        self._scanned = scanned
        self._script = dice.choice(stock.scripts if dice.chance(0.7) else stock.fonts)
        self.slant = dice.gauss(0.03, 0.11) + (dice.uniform(0, 0.45) if dice.chance(0.15) else 0)
        self.unrest = dice.uniform(0.02, 0.12)
        self._width = dice.about_one(0.16)
        self._zero_size = dice.uniform(0.42, 1) if dice.chance(0.25) else 1
        self._is_neat = dice.chance(0.15)
        self._has_plain_ones = dice.chance(0.3)
        self._one_size = dice.uniform(1, 1.5) if dice.chance(0.2) else 1
        self._drift = 0.0  # how far it has wandered from the line
        is_crowded = dice.chance(crowding)
        usual = dice.weighted({0.08: 22, 0.17: 32, 0.28: 25, 0.45: 14, 0.9: 7})
        self._spacing = dice.uniform(-0.17, 0.1) if is_crowded else usual
        self._joining = dice.choice([0, 0, 0.25, 0.7]) if is_crowded else dice.weighted({0: 24, 0.5: 1})
        self._round_operators = max(self._spacing, 0.03) + dice.expovariate(4)
        self._tucks_minus = dice.chance(0.13)  # a short one, into the hollow of a 2 or a 3
        self._habits = {"-": (dice.uniform(0, 0.5), dice.uniform(0.3, 0.7))} if self._tucks_minus else {}

    def glyph(self, sign: str) -> Glyph:
        dice = self._dice
        if sign in PLACES:
            glyph = self._sign(sign)
        elif sign.isdigit():
            glyph = self._digit(sign)
        elif sign == OTHER:
            shape = dice.choice(self._stock.drawn[dice.choice(UNLIKE_DIGITS) if dice.chance(0.5) else OTHER])
            shape = _with_loose_strokes(shape, dice.uniform(0, 0.07), dice)
            glyph = Glyph(
                shape, OTHER, scale=dice.uniform(0.75, 1.2) / max(shape.height, shape.width / dice.uniform(1.6, 3))
            )
        else:
            glyph = self._letters(sign)
        self._drift = 0.7 * self._drift + dice.gauss(0, 0.7 * self.unrest)
        glyph.middle += 1j * (self._drift + dice.gauss(0, 0.8 * self.unrest))
        return glyph

    def _digit(self, digit: str) -> Glyph:
        dice = self._dice
        if digit == "1" and self._has_plain_ones:
            lean, bow = dice.gauss(0.02, 0.08), dice.gauss(0, 0.02)
            shape = Glyph.through([lean - 0.5j, bow, 0.5j - lean], digit).shape
        elif self._is_neat:
            shape = dice.choice(self._stock.neat[digit])
        elif self._stock.traced[digit] and dice.chance(self._scanned):
            shape = dice.choice(self._stock.traced[digit])
        elif self._scanned and dice.chance(0.05):
            shape = self._script[digit].traced
        else:
            shape = _with_slips(dice.choice(self._stock.drawn[digit]), digit, dice)
        if digit == "1":
            shape = _upright_if_plain(shape, dice)
        size = dice.about_one(1.7 * self.unrest) * {"0": self._zero_size, "1": self._one_size}.get(digit, 1)
        scale = size / max(shape.height, shape.width / (2 * WIDEST if digit == "2" else WIDEST))
        return Glyph(
            shape, digit, 1j * dice.uniform(-0.35, 0.5) * (1 - size), scale, self._width * dice.about_one(0.08)
        )

    def _sign(self, sign: str) -> Glyph:
        dice = self._dice
        smallest, largest, highest, lowest = PLACES[sign]
        if sign == "." and dice.chance(0.15):
            highest, lowest = PLACES[RAISED_DOT][2:]
        if sign == "-" and dice.chance(0.07):
            highest, lowest = 0.3, 0.55
        habit = self._habits.setdefault(sign.replace(")", "("), (dice.random(), dice.random()))
        size = smallest * math.pow(largest / smallest, habit[0] + dice.gauss(0, 0.14))
        level = highest + (lowest - highest) * (habit[1] + dice.gauss(0, 0.14))
        shape = dice.choice(self._stock.drawn[kind_of(sign)])
        if not self._is_neat and sign not in ".,":
            shape = _with_loose_strokes(shape, dice.uniform(0, 0.13), dice)
        scale = size / max(shape.width, shape.height, 1e-3)
        return Glyph(shape, kind_of(sign), 1j * level, scale, dice.about_one(0.18))

    def _letters(self, letters: str) -> Glyph:
        dice = self._dice
        spacing = dice.uniform(0.9, 1.25)
        glyphs = _set_in(self._script, letters, spacing, is_filled=False)
        for letter, glyph in zip(letters, glyphs, strict=True):
            if letter.isalpha() and letter in self._stock.drawn and dice.chance(0.4):
                shape = dice.choice(self._stock.drawn[letter])
                glyph.scale *= glyph.shape.height / shape.height
                glyph.shape = shape
            glyph.scale *= dice.about_one(0.1)
            glyph.middle += 1j * dice.gauss(0, 0.04)
        return Glyph.joined(glyphs, kind_of(letters))

    def gap(self, before: str, after: str) -> float:
        dice = self._dice
        pair = {before, after}
        gap = self._spacing
        if SPACE in pair:
            gap = max(gap, 0.1) + dice.uniform(0.1, 0.6)
        elif after in (".", ",") and dice.chance(0.1):  # under the arm of a 4 or a 7
            gap = dice.uniform(-0.25, 0)
        elif pair & {*".,"}:
            gap = dice.uniform(-0.08, 0.3) + max(gap, 0) * dice.uniform(0.3, 1.2)
        elif "/" in pair and dice.chance(0.25):
            gap = dice.uniform(-0.3, 0.1)
        elif pair & OPERATORS:
            is_tucked = before == "-" and self._tucks_minus
            gap = dice.uniform(-0.35, 0) if is_tucked else self._round_operators
        elif before in ("5", "7") and dice.chance(0.2):  # its cap reaches over the next mark
            gap -= dice.uniform(0, 0.25)
        elif pair & {*"1()"} and dice.chance(0.75):  # a plain line is lost if it lies on its neighbour
            gap = max(gap, 0.07)
        pause = dice.uniform(0.5, 1.5) if dice.chance(0.02) else 0
        return dice.gauss(gap, 0.035 + 0.25 * abs(gap)) + pause

    def trail(self, before: Glyph, after: Glyph) -> list[Glyph]:
        dice = self._dice
        are_zeros = after.kind == "0" and before.kind in ("0", "5")
        if not (before.kind + after.kind).isdigit() or not dice.chance(self._joining * (2 if are_zeros else 1)):
            return []
        one, other = before.points, after.points
        if are_zeros:  # the pen swings from the top of each to the top of the next
            start, end = one[(one.imag - 0.5 * one.real).argmin()], other[other.imag.argmin()]
        else:
            start = one[-1] if before.kind != "4" and not before.shape.is_lifted[0] else one[one.real.argmax()]
            end = other[0]
        along = np.linspace(0, 1, 7)
        sag = dice.uniform(-0.05, 0.25) * abs(end.real - start.real)
        return [Glyph.through(start + (end - start) * along + 4j * sag * along * (1 - along), STRAY)]


def _upright_if_plain(shape: Shape, dice: Dice) -> Shape:
    """Let a 1 that is a plain line lean little more than its hand does. One that leans by itself is a slash."""
    x, y = shape.points.real, shape.points.imag
    lean = float(np.cov(x, y)[0, 1] / np.var(y, ddof=1))
    if np.std(x - lean * y) > 0.05 * shape.height:
        return shape
    points = shape.points - (lean - dice.gauss(0, 0.07)) * y
    return Shape.centred(points, shape.is_lifted)._replace(tips=shape.tips)


def _with_loose_strokes(shape: Shape, looseness: float, dice: Dice) -> Shape:
    """Let each stroke miss its place, its length and its direction. Level strokes slip mostly along themselves."""
    strokes = np.split(shape.points, np.flatnonzero(shape.is_lifted)[:-1] + 1)
    moved = []
    for stroke in strokes:
        middle = complex(stroke[0] + stroke[-1]) / 2
        turn = cmath.rect(dice.about_one(1.5 * looseness), dice.gauss(0, 0.7 * looseness))
        slip = complex(dice.gauss(0, looseness), dice.gauss(0, 0.4 * looseness))
        moved.append((stroke - middle) * turn + middle + slip)
    return Shape.centred(np.concatenate(moved), shape.is_lifted)


def _with_slips(shape: Shape, digit: str, dice: Dice) -> Shape:
    """Let the pen be lifted in the middle of a stroke, or run on at the end of a base or a cap."""
    points, is_lifted = shape.points, shape.is_lifted
    if dice.chance(0.07) and len(points) > 8:
        at = dice.randint(2, len(points) - 3)
        slip = complex(dice.gauss(0, 0.04), dice.gauss(0, 0.04))
        return Shape.centred(np.append(points[: at + 1], points[at:] + slip), np.insert(is_lifted, at, True))
    if is_lifted[:-1].any() and dice.chance(0.3):
        return _with_loose_strokes(shape, 0.055, dice)
    if dice.chance(0.05):  # a mouse, or a coarse tablet
        steps = dice.uniform(8, 20)
        return Shape.centred((points * steps).round() / steps, is_lifted)
    if digit in "25" and dice.chance(0.08) and points[-1].real > 0.4 * shape.width:
        end = points[-1] + complex(dice.log_uniform(0.2, 1.3), dice.gauss(0, 0.06))
        return Shape.centred(np.append(points, end), np.insert(is_lifted, -1, False))
    return shape


class Typeface:
    """A printer, which sets one font."""

    unrest = 0.0

    def __init__(self, stock: Stock, dice: Dice) -> None:
        self._dice = dice
        self._font = dice.choice(stock.fonts)
        self._fallback = stock.fonts[0]
        self._stretch = dice.about_one(0.08)
        self._tracking = dice.weighted({0.0: 6, dice.uniform(-0.05, 0.25): 4})
        self._round_operators = dice.choice([0, 0, 0.35])
        self._spellings = {"-": dice.choice("--−"), "×": dice.choice("××××x*"), RAISED_DOT: "."}
        self.slant = dice.uniform(0, 0.25) if dice.chance(0.05) else 0

    def glyph(self, sign: str) -> Glyph:
        letters = self._dice.choice(UNLIKE_DIGITS + "?#&@<>") if sign == OTHER else self._spellings.get(sign, sign)
        font = self._font if set(letters) <= self._font.keys() else self._fallback
        glyphs = _set_in(font, letters, 1 + self._tracking / 2, is_filled=True)
        glyph = glyphs[0] if len(glyphs) == 1 else Glyph.joined(glyphs, WORD)
        glyph.kind = kind_of(sign)
        glyph.stretch = self._stretch
        if sign == RAISED_DOT:
            glyph.middle = 0.05j
        return glyph

    def gap(self, before: str, after: str) -> float:
        spaced = self._round_operators if {before, after} & OPERATORS else 0
        return self._bearing(before[-1]) + self._bearing(after[0]) + self._tracking + spaced

    def _bearing(self, sign: str) -> float:
        if sort := self._font.get(self._spellings.get(sign, sign)):
            return max(sort.advance - sort.filled.width, 1) / FONT_HEIGHT / 2
        return 0.2

    def trail(self, before: Glyph, after: Glyph) -> list[Glyph]:
        return []


def _set_in(font: Font, letters: str, spacing: float, is_filled: bool) -> list[Glyph]:
    glyphs = []
    left = 0.0
    for letter in letters:
        sort = font.get(letter, font["n"])
        shape = sort.filled if is_filled else sort.traced
        glyphs.append(Glyph(shape, OTHER, (left + sort.middle) / FONT_HEIGHT, 1 / FONT_HEIGHT))
        left += sort.advance * spacing
    return glyphs
