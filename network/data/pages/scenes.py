"""Arranges writing and ruled lines on a page. Lengths are in the heights of digits, and the page's middle is 0.

To teach the finder a new kind of page, write a function like `table` and give it a share in `PHOTOGRAPHED` or `DRAWN`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from network.data.notation import Text
from network.data.pages import texts
from network.data.pages.dice import Dice
from network.data.pages.glyphs import Glyph, box_round, move
from network.data.pages.notation import set_out, strays_round
from network.data.pages.stock import Stock
from network.data.pages.writers import Hand, Typeface, Writer
from network.ink.marks import Box

MOST_LINES = 9  # of a page. More would take long to write, and be too small to read.


class Rule(NamedTuple):
    """A ruled line, which is part of the paper and no mark."""

    start: complex
    end: complex
    weight: float = 1  # beside the page's other rules
    is_dashed: bool = False


@dataclass
class Scene:
    """A page that is being filled."""

    stock: Stock
    dice: Dice
    width: float
    height: float
    is_photo: bool
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    view: Box | None = None  # all that the picture shows, if it was cut closely
    is_patterned: bool = False  # as a cheque is

    def hand(self, crowding: float = 0.25) -> Hand:
        scanned = self.dice.choice([0, 0, 0.3, 0.6, 0.95] if self.is_photo else [0, 0, 0.3, 0.7])
        return Hand(self.stock, self.dice, crowding if self.is_photo else 0.7 * crowding, scanned)

    def writer(self, printed: float) -> Writer:
        """Return a typeface with the chance `printed`, and otherwise a hand."""
        return Typeface(self.stock, self.dice) if self.is_photo and self.dice.chance(printed) else self.hand()

    def write(self, text: Text, writer: Writer, has_strays: bool = True) -> list[Glyph]:
        """Add a text to the page, centred from side to side, and return its glyphs so that they can be moved."""
        glyphs = set_out(text, writer, self.dice)
        if has_strays and writer.unrest:
            glyphs += strays_round(glyphs, writer, self.dice)
        for glyph in glyphs:
            glyph.slant = writer.slant
        self.glyphs += glyphs
        box = box_round(glyphs)
        return move(glyphs, complex(-(box.left + box.right) / 2))

    def across(self, y: float, weight: float = 1, is_dashed: bool = False) -> None:
        self.rules.append(Rule(complex(-self.width, y), complex(self.width, y), weight, is_dashed))

    def down(self, x: float, weight: float = 1) -> None:
        self.rules.append(Rule(complex(x, -self.height), complex(x, self.height), weight))

    def frame(self, box: Box) -> None:
        corners = [complex(box.left, box.top), complex(box.right, box.top)]
        corners += [complex(box.right, box.bottom), complex(box.left, box.bottom)]
        self.rules += [Rule(corners[side - 1], corners[side]) for side in range(4)]

    def cut_round(self, glyphs: list[Glyph], widest_margin: float) -> None:
        """Show only these glyphs, and a margin that may be none at all."""
        box = box_round(glyphs)
        left, top, right, bottom = (self.dice.uniform(-0.15, 1) * widest_margin for _ in range(4))
        lean = abs(glyphs[0].slant) / 2
        self.view = Box(
            box.left - max(left, 0) - lean,
            box.top - max(top, 0) - 0.03,
            box.right + max(right, 0) + lean,
            box.bottom + max(bottom, 0) + 0.03,
        )


def lines(scene: Scene) -> None:
    """Write lines of any text, one under another."""
    dice = scene.dice
    writer = scene.writer(printed=0.22)
    gap = dice.choice([dice.uniform(0.18, 0.6), dice.uniform(0.5, 1.6), dice.uniform(0.5, 1.6)])
    top = -min(scene.height, 2 * MOST_LINES) / 2 + dice.uniform(-0.3, 0.8)
    feet: list[float] = []
    while len(feet) < MOST_LINES and (top < scene.height / 2 - 0.8 or not feet):
        glyphs = scene.write(texts.some_text(dice), writer)
        box = box_round(glyphs)
        if box.width < min(scene.width, MOST_LINES) - 3:  # there is room for another beside it
            beside = scene.write(texts.some_text(dice), writer)
            way = dice.choice([-1, 1])
            move(beside, complex(way * ((box.width + box_round(beside).width) / 2 + dice.uniform(1, 2.4))))
            move(glyphs + beside, complex(-way * ((scene.width - box.width) / 2 - dice.uniform(0.3, 0.8))))
            glyphs += beside
            box = box_round(glyphs)
        else:
            room = abs(scene.width - box.width) / 2 + 0.3
            move(glyphs, complex(dice.uniform(-room, room)))
        move(glyphs, 1j * (top - box.top))
        feet.append(top - box.top + 0.5)
        top += box.height + gap
        writer = scene.writer(printed=0.22) if dice.chance(0.6) else writer
    if scene.is_photo and dice.chance(0.2):
        is_dashed = dice.chance(0.25)
        for foot in feet:
            scene.across(foot + dice.uniform(-0.1, 0.3), is_dashed=is_dashed)
    elif scene.is_photo:
        _notebook(scene, 0.25)


def one_line(scene: Scene) -> None:
    """Write a single text in the middle of the page."""
    glyphs = scene.write(texts.some_text(scene.dice), scene.writer(printed=0.12))
    box = box_round(glyphs)
    room = max(box.width - scene.width, 0) / 2 + 0.3
    move(glyphs, complex(scene.dice.uniform(-room, room), -(box.top + box.bottom) / 2))
    if scene.is_photo:
        _notebook(scene, 0.3)
        if scene.dice.chance(0.4):
            scene.cut_round(glyphs, scene.dice.choice([0.3, 1]))


def lone_marks(scene: Scene) -> None:
    """Write single digits and doodles, far enough apart that each is alone."""
    dice = scene.dice
    for x in (-0.27, 0.27) if scene.width > 4.5 else (0,):
        for y in (-0.27, 0.27) if scene.height > 4.2 else (0,):
            glyphs = scene.write(texts.lone_mark(dice), scene.writer(printed=0.1))
            move(glyphs, complex(x * scene.width + dice.gauss(0, 0.1), y * scene.height + dice.gauss(0, 0.1)))


def close_up(scene: Scene) -> None:
    """Write one mark that has the picture to itself, perhaps in a frame."""
    dice = scene.dice
    text = dice.weighted({texts.digit: 6, texts.lone_mark: 2.5, texts.ones: 1.5})(dice)
    glyphs = scene.write(text, scene.writer(printed=0.12))
    scene.cut_round(glyphs, dice.choice([0.03, 0.1, 0.4, 0.8, 1.5]))
    _notebook(scene, 0.3)
    if scene.view and dice.chance(0.12):
        view, box = scene.view, box_round(glyphs)
        scene.frame(Box(*(edge + (inner - edge) * dice.uniform(0, 0.6) for edge, inner in zip(view, box, strict=True))))


def cheque(scene: Scene) -> None:
    """Write a crowded amount on patterned paper, and cut it out closely."""
    dice = scene.dice
    hand = scene.hand(crowding=0.6)
    hand.slant += dice.uniform(0, 0.3)
    glyphs = scene.write(texts.amount(dice) if dice.chance(0.65) else texts.long_number(dice), hand)
    scene.cut_round(glyphs, 0.5)
    scene.is_patterned = dice.chance(0.8)
    if dice.chance(0.5):
        scene.across(dice.uniform(0.4, 0.85))
    if dice.chance(0.15):  # the top of what is printed below it
        move(scene.write(texts.long_number(dice), Typeface(scene.stock, dice)), 1j * dice.uniform(1.1, 1.4))


def table(scene: Scene) -> None:
    """Rule a table and fill some of its cells. The page may show its corner, or only its middle."""
    dice = scene.dice
    is_puzzle = dice.chance(0.35)
    writers = [scene.writer(printed=0.75 if is_puzzle else 0.5) for _ in range(dice.choice([1, 1, 2]))]
    height = dice.uniform(1.1, 2.5)
    xs = [dice.uniform(-0.5 * scene.width - 2, -0.25 * scene.width)]
    while xs[-1] < min(scene.width, 16) * dice.uniform(0.2, 0.7) or len(xs) < 2:
        xs.append(xs[-1] + (height if is_puzzle else dice.uniform(2.2, 5.5)))
    top = dice.uniform(-0.5 * scene.height - 1.5, -0.25 * scene.height)
    ys = top + height * np.arange(min(max(scene.height * dice.uniform(0.8, 1.5) // height, 1), 6) + 2)
    filled = dice.uniform(0.35, 1)
    side = dice.choice([-1, 0, 0, 1])
    for left, right in pairwise(xs):
        some_text = texts.ones if dice.chance(0.08) else texts.digit if is_puzzle else texts.cell_text
        for y in ys[:-1].tolist():
            if not dice.chance(filled) or y > scene.height / 2:
                continue
            writer = dice.choice(writers)
            glyphs = scene.write(some_text(dice), writer, has_strays=False)
            box = box_round(glyphs)
            fit = min(1, (right - left - 0.2) / (box.width + 1e-3), height / (box.height + 1e-3))
            aside = 0 if is_puzzle else side * max((right - left - fit * box.width) / 2 - dice.uniform(0.1, 0.35), 0)
            shake = complex(dice.gauss(0, 2 * writer.unrest), dice.gauss(0, 1.5 * writer.unrest))
            move(glyphs, complex((left + right) / 2 + aside, y + height / 2) + shake, fit)
    _rule_table(scene, xs, ys.tolist(), has_bold_lines=is_puzzle or dice.chance(0.2))


def _rule_table(scene: Scene, xs: list[float], ys: list[float], has_bold_lines: bool) -> None:
    dice = scene.dice
    dashed_rows = dice.chance(0.12)
    dashed_columns = dashed_rows and dice.chance(0.5)
    overhang = dice.uniform(0, 0.5) if dice.chance(0.2) else 0
    ruled = slice(1, -1) if min(len(xs), len(ys)) > 2 and dice.chance(0.25) else slice(None)  # it may have no border

    def weight() -> float:
        return dice.uniform(2, 4) if has_bold_lines and dice.chance(0.33) else 1

    for y in ys[ruled]:
        scene.rules.append(Rule(complex(xs[0] - overhang, y), complex(xs[-1] + overhang, y), weight(), dashed_rows))
    for x in xs[ruled]:
        scene.rules.append(Rule(complex(x, ys[0] - overhang), complex(x, ys[-1] + overhang), weight(), dashed_columns))


def boxes(scene: Scene) -> None:
    """Write a digit in each box of a form, or between the teeth of a comb."""
    dice = scene.dice
    writer = scene.writer(printed=0.1)
    width = dice.uniform(0.95, 2)
    count = dice.randint(1, 7)
    foot = dice.uniform(0.35, 1)
    is_comb = dice.chance(0.4)
    top = foot - (dice.uniform(0.25, 0.7) if is_comb else dice.uniform(1.2, 2.1))
    xs = (width * (np.arange(count + 1) - count / 2) + dice.gauss(0, 0.5)).tolist()
    for x in xs[:-1]:
        if dice.chance(0.75) or (is_comb and not scene.glyphs):
            move(scene.write(texts.digit(dice), writer, has_strays=False), complex(x + dice.gauss(0.5, 0.09) * width))
    scene.rules += [Rule(complex(x, top), complex(x, foot)) for x in xs]
    scene.rules += [Rule(complex(xs[0], y), complex(xs[-1], y)) for y in ([foot] if is_comb else [top, foot])]
    if dice.chance(0.5):
        margin = dice.uniform(0.05, 0.7)
        scene.view = Box(xs[0] - margin, min(top, -0.6) - margin, xs[-1] + margin, max(foot, 0.6) + margin)


def prose(scene: Scene) -> None:
    """Write close lines of words, as round a puzzle in a newspaper."""
    dice = scene.dice
    writer = scene.writer(printed=0.7)
    step = dice.uniform(1.45, 2.3)
    count = min(int(scene.height / step) + 1, 6)
    for line in range(count):
        move(scene.write(texts.words(dice), writer), complex(dice.gauss(0, 1), (line - count / 2 + 0.5) * step))


def blank(scene: Scene) -> None:
    """Write nothing."""
    _notebook(scene, 0.5)
    scene.is_patterned = scene.dice.chance(0.2)


def _notebook(scene: Scene, chance: float) -> None:
    """Perhaps rule the whole page with lines or squares, of which the writing takes no notice."""
    dice = scene.dice
    if not dice.chance(chance):
        return
    is_squared = dice.chance(0.35)
    step = dice.log_uniform(0.45, 1.6) if is_squared else dice.log_uniform(0.7, 2.6)
    reach = min(scene.width, 14 * step) * 0.7
    for y in np.arange(-reach + dice.uniform(0, step), reach, step).tolist():
        scene.across(y)
    if is_squared:
        for x in np.arange(-reach + dice.uniform(0, step), reach, step).tolist():
            scene.down(x)
    elif dice.chance(0.2):  # a margin
        scene.down(dice.uniform(-0.5, 0.5) * scene.width)


Arrange = Callable[[Scene], None]

DRAWN: dict[Arrange, float] = {lines: 52, one_line: 22, lone_marks: 26}
PHOTOGRAPHED: dict[Arrange, float] = {lines: 52, one_line: 8, lone_marks: 4, table: 24, prose: 6, blank: 9, boxes: 2}
# These fit into half the height of a page, so that two can share one.
DRAWN_STRIPS: dict[Arrange, float] = {one_line: 75, lone_marks: 25}
PHOTOGRAPHED_STRIPS: dict[Arrange, float] = {cheque: 36, close_up: 30, one_line: 20, boxes: 9, blank: 5}
