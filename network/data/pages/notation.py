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
            right += dice.uniform(0.05, 0.95) * LEADING_POINT
        elif before:
            right += writer.gap(before, sign)
        before = sign
        match item:
            case Stack():
                added = _stack(item, writer, dice)
            case Power():
                added = _power(item, glyphs[-1], writer, dice)
                right = min(right, glyphs[-1].box.right + dice.uniform(0.1, 0.6))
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
    if len(text) == 3 and text[1] == "/" and len(glyphs) == 3 and writer.unrest and dice.chance(0.4):
        _step_down(glyphs, dice)
    return glyphs


def _step_down(glyphs: list[Glyph], dice: Dice) -> None:
    """Write a small fraction as ½ is printed, with its digits beside the ends of the slash."""
    step = complex(-dice.uniform(0, 0.3), dice.uniform(0.2, 0.6))
    glyphs[0].middle -= step
    glyphs[2].middle += step


def _line(start: complex, end: complex, writer: Writer, dice: Dice, kind: str = BAR) -> Glyph:
    along = np.linspace(0, 1, 6)
    shake = writer.unrest * min(abs(end - start), 3) / 2
    tilt, bow = dice.gauss(0, shake), dice.gauss(0, shake)
    return Glyph.through(start + (end - start) * along + 1j * (tilt * (along - 0.5) + bow * along * (1 - along)), kind)


def _stack(stack: Stack, writer: Writer, dice: Dice) -> list[Glyph]:
    scale = dice.uniform(0.65, 1.05)
    glyphs: list[Glyph] = []
    width = 0.0
    for text, way in ((stack.above, -1), (stack.below, 1)):
        part = move(set_out(text, writer, dice), scale=scale)
        box = box_round(part)
        gap = dice.uniform(0.06, 0.35) + writer.unrest * (dice.expovariate(0.5) - 0.7)
        aside = dice.gauss(0, 1.5 * writer.unrest) - box.width / 2
        glyphs += move(part, complex(aside, way * gap - (box.top if way > 0 else box.bottom)))
        width = max(width, box.width)
    half = max(width / 2 + dice.uniform(0, 0.25) + dice.gauss(writer.unrest, 2 * writer.unrest), 0.3)
    return [*glyphs, _line(complex(-half), complex(half), writer, dice)]


def _power(power: Power, base: Glyph, writer: Writer, dice: Dice) -> list[Glyph]:
    """The larger an exponent is written, the higher it must stand. A low 0 would be the small zero of a price."""
    scale = dice.uniform(0.45, 0.7) + 4 * writer.unrest * dice.random() ** 2
    glyphs = move(set_out(power.exponent, writer, dice), scale=scale)
    lowest = 0.15 if glyphs[0].kind == "0" else min(0.6, 1.3 - 1.3 * scale) - 2 * writer.unrest
    foot = max(base.box.top, -0.8) + dice.uniform(min(-7 * writer.unrest, lowest - 0.2), lowest)
    for glyph in glyphs:
        glyph.is_raised = True
    return move(glyphs, 1j * (foot - box_round(glyphs).bottom))


def _root(root: Root, writer: Writer, dice: Dice) -> list[Glyph]:
    glyphs = set_out(root.radicand, writer, dice)
    box = box_round(glyphs)
    top = box.top - dice.uniform(0.12, 0.3) - 10 * writer.unrest * dice.random() ** 2
    foot = complex(-dice.log_uniform(0.2, 1), box.bottom + dice.gauss(0.1, 2.5 * writer.unrest))
    corner = complex(min(foot.real + dice.uniform(0, 0.6), -0.08), top)
    hook = foot - complex(dice.log_uniform(0.12, 0.8), dice.uniform(0.25, 1) * (foot.imag - top))
    end = complex(
        box.right + dice.gauss(0.1 + 2 * writer.unrest, 5 * writer.unrest), top + dice.gauss(0, 2 * writer.unrest)
    )
    serif = [hook + complex(-dice.uniform(0.08, 0.25), dice.uniform(-0.03, 0.12))] if dice.chance(0.45) else []
    tick = [end + complex(dice.gauss(0, 0.04), dice.uniform(0.1, 0.35))] if dice.chance(0.2) else []
    bend = dice.uniform(0, 4 * writer.unrest)  # a hand may round the corner off
    corners = [corner + bend * (foot - corner) / abs(foot - corner), corner + bend]
    sign = Glyph.through([*serif, hook, foot, *corners, end, *tick], "√")
    if writer.unrest and dice.chance(0.3):  # the roof is a stroke of its own
        slip = complex(dice.gauss(0.05, 0.08), dice.gauss(0, 0.07))
        strokes = [*serif, hook, foot, corner], [corner + slip, end + slip, *tick]
        sign = Glyph.joined([Glyph.through(stroke, "√") for stroke in strokes], "√")
    return [sign, *glyphs]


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
