"""Tells what the text of a cell means to a spreadsheet: a number, or text that must stay text."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from network.reading.sums import meanings_of

MOST_DIGITS = 15  # that a spreadsheet keeps of a number
_DECIMAL = re.compile(r"([-+]?)([\d.,]+)(%?)", re.ASCII)
_FRACTION = re.compile(r"(-?)(?:([1-9]\d*) )?(0|[1-9]\d*)/([1-9]\d*)", re.ASCII)
_CODE = re.compile(r"0\d\d|\+\d{5}")  # such as 007 or a telephone number. A mark of 08 is still a number.


class Cell(NamedTuple):
    """This is one cell as a spreadsheet should get it."""

    text: str
    number: str = ""  # with a decimal point and no groups. Text has none.
    format: str = "General"  # with which a spreadsheet shows the number as it was written
    is_ambiguous: bool = False  # its point or comma could mean thousands or decimals
    is_doubtful: bool = False


def cell_name(row: int, column: int) -> str:
    """Return a cell's name in a spreadsheet, where B3 is the second cell of the third row."""
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"


def as_cell(text: str) -> str:
    """Put an apostrophe before a text that would run as a formula, such as =1+2 or -5+3. A plain -42 stays as it is."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[-+]\d*[.,]?\d+", text)
    return f"'{text}" if is_formula else text


def cells_of(rows: Sequence[Sequence[str]], decimal_sign: str = ".") -> list[list[Cell]]:
    """Tell the numbers of a table from its text.

    1.250 and 1,250 have two meanings each. Another number that has the same mark settles which. Otherwise a point is
    taken for decimals, and so is a comma if that is the `decimal_sign`.
    """
    numerals = {match[2] for row in rows for text in row if (match := _DECIMAL.fullmatch(text))}
    usage: dict[str, set[str]] = {".": set(), ",": set()}  # the decimal marks of the plain numbers that have each mark
    for numeral in numerals:
        if len(meanings := meanings_of(numeral)) == 1:
            for mark in usage.keys() & set(numeral):
                usage[mark].update(meanings)
    return [[_cell_of(text, usage, decimal_sign) for text in row] for row in rows]


def _cell_of(text: str, usage: dict[str, set[str]], decimal_sign: str) -> Cell:
    if _CODE.match(text) or sum(map(str.isdigit, text)) > MOST_DIGITS:
        return Cell(text)
    if match := _FRACTION.fullmatch(text):
        return _fraction(text, *match.groups())
    match = _DECIMAL.fullmatch(text)
    if not match or not (meanings := meanings_of(match[2])):
        return Cell(text)
    sign, numeral, percent = match.groups()
    plain = min(meanings.values())
    is_ambiguous = False
    if len(set(meanings.values())) > 1:
        mark = "." if "." in numeral else ","
        is_ambiguous = len(usage[mark]) != 1
        likelier = "." if mark == "." else decimal_sign
        plain = meanings[likelier if is_ambiguous else min(usage[mark])]
    whole, point, decimals = plain.partition(".")
    digits = "00" if len(whole) == 2 and whole[0] == "0" else "0"
    number = Decimal(sign + plain).scaleb(-2 if percent else 0)
    pattern = digits + point + "0" * len(decimals) + percent
    return Cell(text, f"{number:f}", "General" if pattern == "0" else pattern, is_ambiguous)


def _fraction(text: str, sign: str, whole: str | None, above: str, below: str) -> Cell:
    """Return the cell of a fraction or a mixed number, such as 5 1/2."""
    if whole and int(above) >= int(below):  # two numbers, and no mixed one
        return Cell(text)
    value = int(whole or 0) + int(above) / int(below)
    return Cell(text, f"{sign}{value:.{MOST_DIGITS}g}", f"# ?/{below}" if whole else f"?/{below}")
