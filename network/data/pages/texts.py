"""What is written on generated pages: numbers, amounts, dates, words and school arithmetic.

A string of one character is a sign, and a longer one is a word.
To teach the finder a new kind of text, write a function like those here and give it a share in `some_text`.
"""

import string

from network.data.notation import SPACE, Column, Power, Root, Stack, Text
from network.data.pages.dice import Dice
from network.data.pages.glyphs import OTHER

RAISED_DOT = "·"
ODD_MARK = 0.008  # the share of digits in whose place something else is written
LETTERS = "eeeeeetttttaaaaooooiiiinnnnssssrrrhhhlllddccuummfpgwybvkxzjq"  # roughly as often as they are used
LIKE_DIGITS = "ooolllssiizgbqeat"
UNITS = ["g", "g", "kg", "cm", "m", "km", "ml", "h", "min", "th", "st", "p"]


def some_text(dice: Dice) -> Text:
    """Return anything that may be written on one line."""
    shares = {
        lone_mark: 3,
        short_number: 8,
        repeated: 2.5,
        long_number: 10,
        amount: 5,
        signed: 7,
        decimal: 13,
        date: 6,
        percentage: 1.5,
        measure: 2,
        words: 5,
        several_numbers: 3,
        plain_sum: 32,
        school_sum: 24,
    }
    return dice.weighted(shares)(dice)


def cell_text(dice: Dice) -> Text:
    """Return what may stand in a cell of a table."""
    shares = {number: 12, signed: 2, decimal: 3, word: 6, measure: 1.2, percentage: 0.5, mixed_number: 0.3, dash: 0.5}
    return dice.weighted(shares)(dice)


def perhaps(dice: Dice, text: Text, chance: float) -> Text:
    return text if dice.chance(chance) else []


def number(dice: Dice, longest: int = 3) -> Text:
    return [OTHER if dice.chance(ODD_MARK) else dice.choice("012345678901") for _ in range(dice.randint(1, longest))]


def digit(dice: Dice) -> Text:
    return [dice.choice(string.digits)]


def ones(dice: Dice) -> Text:
    """Return a 1 or two, which are easily taken for ruled lines."""
    return ["1"] * dice.choice([1, 1, 1, 2])


def dash(dice: Dice) -> Text:
    return ["-"]


def lone_mark(dice: Dice) -> Text:
    if dice.chance(0.15):
        return [dice.choice(".-"), *digit(dice)]
    return [dice.weighted({dice.choice(string.digits): 50, OTHER: 47, dice.choice("+=÷-×"): 3})]


def short_number(dice: Dice) -> Text:
    return digit(dice) + number(dice, 2)


def repeated(dice: Dice) -> Text:
    return [dice.choice("1111" + string.digits)] * dice.randint(2, 6)


def long_number(dice: Dice) -> Text:
    return number(dice, 5) + number(dice, 2)


def amount(dice: Dice) -> Text:
    hundreds = [*number(dice), "0", "0"][:3] if dice.chance(0.6) else [dice.choice("000123456789"), "0", "0"]
    ending = dice.choice([".", ".", ",", "-", "=", ".-", ".-", ",-", ".=", ",00"])
    return [*number(dice), *dice.choice(["", "", ".", ".", ","]), *hundreds, *perhaps(dice, [*ending], 0.5)]


def signed(dice: Dice) -> Text:
    return [dice.choice("------+"), *number(dice)]


def decimal(dice: Dice) -> Text:
    whole = perhaps(dice, number(dice, 2), 0.92)
    return [*perhaps(dice, ["-"], 0.15), *whole, dice.choice("..," if whole else "."), *number(dice)]


def date(dice: Dice) -> Text:
    """Return a date, a time or a score."""
    sign = dice.choice("/////:::.-")
    return [*number(dice, 2), sign, *number(dice, 2), *perhaps(dice, [sign, *number(dice, 2)], 0.4)]


def percentage(dice: Dice) -> Text:
    return [*number(dice), "%"]


def measure(dice: Dice) -> Text:
    """Return a number with a unit, a currency or some other sign that Inkling does not read."""
    if dice.chance(0.2):
        return [dice.choice("$£€#"), *number(dice)]
    if dice.chance(0.35):
        return [*number(dice, 2), "!", *_ending(dice)]
    return [*number(dice), *perhaps(dice, [SPACE], 0.2), dice.choice(UNITS)]


def word(dice: Dice) -> Text:
    letters = "".join(
        dice.choices(LETTERS if dice.chance(0.7) else LIKE_DIGITS, k=dice.choice([2, 3, 3, 3, 4, 4, 4, 5, 5, 6]))
    )
    return [dice.weighted({letters: 4, letters.capitalize(): 4, letters[:5].upper(): 1.5})]


def words(dice: Dice) -> Text:
    text = word(dice)
    for _ in range(dice.randint(0, 3)):
        text += [
            *perhaps(dice, [dice.choice(".,:")], 0.15),
            SPACE,
            *(number(dice) if dice.chance(0.25) else word(dice)),
        ]
    return text


def several_numbers(dice: Dice) -> Text:
    return [*number(dice), SPACE, *number(dice), SPACE, *number(dice)]


def mixed_number(dice: Dice) -> Text:
    return [*number(dice, 2), Stack(digit(dice), digit(dice))]


def column(dice: Dice) -> Text:
    rows = [number(dice, 4) for _ in range(dice.choice([2, 2, 2, 3, 4]))]
    return [Column(rows, dice.choice("++-×"), perhaps(dice, number(dice, 4), 0.5))]


def plain_sum(dice: Dice) -> Text:
    if dice.chance(0.35):  # short enough for all of it to be seen
        return [*number(dice, 2), dice.choice("+-×÷/=="), *number(dice, 2), *_ending(dice)]
    return _expression(dice, depth=0, notation=0) + _ending(dice)


def school_sum(dice: Dice) -> Text:
    """Return arithmetic with stacked fractions, powers and roots, or a column sum."""
    if dice.chance(0.1):
        return column(dice)
    if dice.chance(0.45):
        return _term(dice, depth=0, notation=1)
    return _expression(dice, depth=0, notation=0.65) + _ending(dice)


def _ending(dice: Dice) -> Text:
    return dice.choice([[], ["="], ["=", *number(dice)], ["=", *number(dice)], ["=", *signed(dice)]])


def _expression(dice: Dice, depth: int, notation: float) -> Text:
    text = perhaps(dice, ["-"], 0.12) + _term(dice, depth, notation)
    for _ in range(1 + dice.chance(0.25)):
        text += [dice.choice("+++++----××××÷÷÷///" + RAISED_DOT + RAISED_DOT), *_term(dice, depth, notation)]
    return text


def _term(dice: Dice, depth: int, notation: float) -> Text:
    """`notation` is the chance of a term that does not keep to the line."""

    def inner(longest: int) -> Text:
        if dice.chance(0.25):
            return _expression(dice, depth + 1, notation / 5)
        return perhaps(dice, ["-"], 0.08) + (_term(dice, depth + 1, 1) if dice.chance(0.18) else number(dice, longest))

    if depth < 2 and dice.chance(notation):
        kind = dice.weighted({"stack": 4, "power": 4.5, "root": 4, "mixed": 0.6})
        if kind == "power":
            return [*_term(dice, depth + 1, 0), Power(inner(dice.choice([1, 1, 2])))]
        if kind == "root":
            return [*perhaps(dice, digit(dice), 0.15), Root(inner(2))]
        return [Stack(inner(2), inner(2))] if kind == "stack" else mixed_number(dice)
    if depth < 2 and dice.chance(0.24):
        inside = _expression(dice, depth + 1, notation / 3) if dice.chance(0.85) else number(dice, 2)
        return [*perhaps(dice, digit(dice), 0.06), "(", *inside, ")"]
    return dice.weighted({number: 88, decimal: 9, percentage: 2})(dice)
