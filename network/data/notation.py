"""School arithmetic as it is written, in two dimensions, and how that is spelled on one line.

A text is a list of items. A string is a sign, and the other items hold texts of their own.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

SPACE = " "  # between two numbers


@dataclass
class Stack:
    """A fraction that is written one above the other."""

    above: "Text"
    below: "Text"


@dataclass
class Power:
    exponent: "Text"


@dataclass
class Root:
    radicand: "Text"


@dataclass
class Column:
    """Numbers one above another, with a sign before the last, a rule, and perhaps an answer."""

    rows: "list[Text]"
    sign: str
    answer: "Text"

    def on_one_line(self) -> "Text":
        terms = [item for row in self.rows for item in (self.sign, *row)]
        return [*terms[1:], "=", *self.answer]


Item = str | Stack | Power | Root | Column
Text = list[Item]

_LATEX = {"×": r"\times ", "÷": r"\div ", "%": r"\%", "≈": r"\approx ", ",": "{,}", SPACE: r"\quad "}


def plain(text: Text) -> str:
    """Spell a text as `Reading.text` does, such as (7+9)/2 or 2^10."""
    spelled = ""
    for item, after in pairwise([*text, ""]):
        match item:
            case Stack():
                fraction = f"{_operand(item.above)}/{_operand(item.below)}"
                if spelled[-1:].isdigit():  # a mixed number
                    spelled += f" {fraction}"
                else:
                    spelled += f"({fraction})" if spelled[-1:] in ("÷", "/") or isinstance(after, Power) else fraction
            case Power():
                spelled += f"^{_operand(item.exponent)}"
            case Root():
                spelled += f"√{_operand(item.radicand)}"
            case Column():
                spelled += plain(item.on_one_line())
            case _:
                spelled += item
    return spelled


def _operand(text: Text) -> str:
    spelled = plain(text)
    return spelled if re.fullmatch(r"[\d.,?]+", spelled) else f"({spelled})"


def latex(text: Text) -> str:
    """Spell a text for LaTeX's mathematics mode."""

    def spell(item: Item) -> str:
        match item:
            case Stack():
                return rf"\frac{{{latex(item.above)}}}{{{latex(item.below)}}}"
            case Power():
                return f"^{{{latex(item.exponent)}}}"
            case Root():
                return rf"\sqrt{{{latex(item.radicand)}}}"
            case Column():
                *rows, last = map(latex, item.rows)
                lines = r" \\ ".join([*rows, spell(item.sign) + last, rf"\hline {latex(item.answer)}"])
                return rf"\begin{{array}}{{r}} {lines} \end{{array}}"
        return _LATEX.get(item, item)

    return "".join(map(spell, text)).strip()
