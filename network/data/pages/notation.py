"""Sets a text out in two dimensions: along the line, and above and below it for fractions, powers and columns."""

import numpy as np

from network.data.notation import SPACE, Column, Power, Root, Stack, Text
from network.data.pages.dice import Dice
from network.data.pages.glyphs import BAR, STRAY, Glyph, box_round, move
from network.data.pages.writers import Writer

LEADING_POINT = 0.3  # a dot this near before a line, and at its foot, is the point of .5 and no stray


def set_out(text: Text, writer: Writer, dice: Dice) -> list[Glyph]:
    """Return the glyphs of a text, which begins at x = 0."""
    glyphs: list[Glyph] = []
    right = 0.0
    before = ""
    for item in text:
        sign = item if isinstance(item, str) else "0"
        if before == "." and len(glyphs) == 1:
            right += dice.uniform(0.3, 0.97) ** 2 * LEADING_POINT
        elif before:
            right += writer.gap(before, sign)
        before = sign
        match item:
            case Stack():
                added = _stack(item, writer, dice)
            case Power():
                _fit_brackets(glyphs, dice)
                added = _power(item, glyphs[-1], writer, dice)
                right = glyphs[-1].box.right + dice.uniform(0.02, 0.2) + writer.unrest * dice.gauss(0.8, 2.5)
            case Root():
                added = _root(item, writer, dice)
            case Column():
                added = _column(item, writer, dice)
            case _:
                added = [] if item == SPACE else [writer.glyph(item)]
        if added:
            box = box_round(added)
            move(added, complex(right - box.left))
            right += box.width
            trail = writer.trail(glyphs[-1], added[0]) if glyphs and isinstance(item, str) else []
            glyphs += trail + added
    _fit_brackets(glyphs, dice)
    if len(text) == 3 and text[1] == "/" and len(glyphs) == 3 and writer.unrest and dice.chance(0.6):
        _step_down(glyphs, dice)
    return glyphs


def _fit_brackets(glyphs: list[Glyph], dice: Dice) -> None:
    """Make each pair of brackets that holds a fraction about as tall as it."""
    opened = []
    for place, glyph in enumerate(glyphs):
        if glyph.kind == "(":
            opened.append(place)
        elif glyph.kind == ")" and opened:
            first = opened.pop()
            if any(each.kind == BAR for each in glyphs[first:place]):
                height = box_round(glyphs[first:place]).height * dice.uniform(0.8, 1.2)
                for bracket in (glyphs[first], glyph):
                    growth = max(height / bracket.box.height, 1)
                    bracket.scale *= growth
                    bracket.stretch /= growth**0.7


def _step_down(glyphs: list[Glyph], dice: Dice) -> None:
    """Write a small fraction as ½ is printed, with its digits beside the ends of the slash."""
    slash = glyphs[1]
    slash.stretch *= dice.uniform(1, 2)
    drop = dice.uniform(0.2, 1.05)
    step = complex(-dice.uniform(0, drop) * min(slash.box.width / 2 + 0.35, 0.95), drop)
    glyphs[0].middle -= step
    glyphs[2].middle += step


def _line(start: complex, end: complex, writer: Writer, dice: Dice, kind: str = BAR) -> Glyph:
    along = np.linspace(0, 1, 6)
    shake = writer.unrest * min(abs(end - start), 3) / 2
    tilt, bow = dice.gauss(0, shake), dice.gauss(0, shake)
    return Glyph.through(start + (end - start) * along + 1j * (tilt * (along - 0.5) + bow * along * (1 - along)), kind)


def _stack(stack: Stack, writer: Writer, dice: Dice) -> list[Glyph]:
    scale = dice.uniform(0.65, 1.05)
    looseness = writer.unrest * dice.choice([1, 1, 1, 3])
    glyphs: list[Glyph] = []
    width = 0.0
    for text, way in ((stack.above, -1), (stack.below, 1)):
        part = move(set_out(text, writer, dice), scale=scale)
        box = box_round(part)
        gap = dice.uniform(0.06, 0.35) + min(looseness * dice.expovariate(0.45), 1.1) - 0.8 * writer.unrest
        aside = dice.gauss(0, writer.unrest + looseness / 2) - box.width / 2
        glyphs += move(part, complex(aside, way * gap - (box.top if way > 0 else box.bottom)))
        width = max(width, box.width)
    half = max(width / 2 + dice.uniform(0, 0.25) + dice.gauss(writer.unrest, 2 * writer.unrest), 0.3)
    return [*glyphs, _line(complex(-half), complex(half), writer, dice)]


def _power(power: Power, base: Glyph, writer: Writer, dice: Dice) -> list[Glyph]:
    """The larger an exponent is written, the higher it must stand. A low 0 would be the small zero of a price."""
    scale = dice.uniform(0.4, 0.7) + 4 * writer.unrest * dice.random() ** 2
    glyphs = move(set_out(power.exponent, writer, dice), scale=scale)
    lowest = 0.15 if glyphs[0].kind == "0" else min(0.7, 1.45 - 1.35 * scale) - writer.unrest
    highest = min(-dice.choice([2, 8]) * writer.unrest, lowest - 0.3)
    foot = min(base.box.top, -0.4) + dice.uniform(highest, lowest)
    for glyph in glyphs:
        glyph.is_raised = True
    return move(glyphs, 1j * (foot - box_round(glyphs).bottom))


def _root(root: Root, writer: Writer, dice: Dice) -> list[Glyph]:
    glyphs = set_out(root.radicand, writer, dice)
    box = box_round(glyphs)
    looseness = writer.unrest * dice.choice([4, 4, 10])
    top = box.top - dice.uniform(0.06, 0.3) - looseness * dice.random() ** 2
    bottom = box.bottom + dice.gauss(0.08, 2.5 * writer.unrest)
    room = dice.uniform(0.03, 0.3) + looseness * dice.random() ** 2
    lean = dice.uniform(-0.1, 0.3) if writer.unrest else dice.uniform(0.05, 0.35)
    corner = complex(-room, top)
    foot = complex(-room - lean * min(bottom - top, 2), bottom)
    hook = foot - complex(dice.log_uniform(0.1, 0.7), min(dice.log_uniform(0.15, 1.1), 0.9) * min(bottom - top, 2))
    overhang = dice.gauss(0.1 + writer.unrest, 4 * writer.unrest)
    end = complex(max(box.right + overhang, 0.6 * box.right), top + dice.gauss(0, 2 * writer.unrest))
    drop = dice.uniform(-0.03, 0.25) if dice.chance(0.6) else dice.uniform(0.3, 0.9) * (foot - hook).imag
    serif = [hook + complex(-dice.uniform(0.08, 0.35), drop)] if dice.chance(0.5) else []
    tick = [end + complex(dice.gauss(0, 0.06), dice.log_uniform(0.1, 0.6))] if dice.chance(0.25) else []
    if writer.unrest and dice.chance(0.25):  # the roof is a stroke of its own
        slip = complex(dice.gauss(0.05, 0.1), dice.gauss(0, 0.08))
        strokes = [[*serif, hook, foot, corner], [corner + slip, end + slip, *tick]]
    else:
        strokes = [[*serif, hook, foot, corner, end, *tick]]
    bend = dice.uniform(0, 4 * writer.unrest)
    sign = Glyph.joined([Glyph.through(_rounded(stroke, bend), "√") for stroke in strokes], "√")
    return [sign, *glyphs]


def _rounded(corners: list[complex], bend: float) -> list[complex]:
    """Return a path that cuts each corner by up to `bend`, as a quick hand does."""
    path = corners[:1]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        one, other = ((each - corner) * min(bend / abs(each - corner), 0.4) for each in (before, after))
        path += [corner + one, corner + (one + other) / 4, corner + other]
    return path + corners[-1:]


def _column(column: Column, writer: Writer, dice: Dice) -> list[Glyph]:
    def flush_right(text: Text, level: float) -> list[Glyph]:
        row = set_out(text, writer, dice)
        return move(row, complex(dice.gauss(0, 2 * writer.unrest) - box_round(row).right, level))

    step = dice.uniform(1.2, 1.7)
    glyphs = [glyph for place, row in enumerate(column.rows) for glyph in flush_right(row, place * step)]
    box = box_round(glyphs)
    sign = writer.glyph(column.sign)
    glyphs += move([sign], complex(box.left - dice.uniform(0, 0.7) - sign.box.right, (len(column.rows) - 1) * step))
    under = box.bottom + dice.uniform(0.08, 0.45)
    rule = _line(
        complex(sign.box.left + dice.gauss(0, 0.25), under), complex(dice.gauss(0.2, 0.2), under), writer, dice
    )
    glyphs.append(rule)
    if dice.chance(0.4):  # a carry
        glyphs += move(set_out(["1"], writer, dice), complex(dice.uniform(box.left, -0.6), box.top - 0.4), 0.5)
    return glyphs + (flush_right(column.answer, under + dice.uniform(0.65, 1)) if column.answer else [])


def strays_round(glyphs: list[Glyph], writer: Writer, dice: Dice) -> list[Glyph]:
    """Return the accidents that may happen round some handwriting: clicks, ticks and an underline."""
    box = box_round(glyphs)
    strays = []
    while dice.chance(0.3 if len(glyphs) == 1 else 0.03):
        spot = complex(dice.uniform(box.left - 1, box.right + 1), dice.uniform(box.top - 0.6, box.bottom + 0.6))
        if dice.chance(0.3):  # just too far to be a leading point, where the finder has most to learn
            spot = complex(box.left - dice.uniform(LEADING_POINT, 1), dice.uniform(0.1, 0.9))
        is_between = len(glyphs) > 1 and box.left < spot.real < box.right and -0.2 < spot.imag < 0.75
        is_leading = box.left - LEADING_POINT < spot.real < box.left + 0.05 and 0.2 < spot.imag < 0.72
        if not is_between and not is_leading:
            spread = dice.choice([0.002, 0.002, 0.02, 0.05])
            strays.append(Glyph.through([spot, spot + complex(dice.gauss(0, spread), dice.gauss(0, spread))], STRAY))
    if dice.chance(0.04):
        under = box.bottom + dice.uniform(0.02 if len(glyphs) > 1 else 0.14, 0.45)
        start = complex(box.left - dice.uniform(0, 0.4), under)
        strays.append(_line(start, complex(box.right + dice.uniform(0.1, 0.5), under), writer, dice))
    return strays
