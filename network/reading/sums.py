"""Works out a line of arithmetic exactly, or says what is in the way."""

import operator
import re
from decimal import Decimal, localcontext
from fractions import Fraction

from network.errors import InklingError

LONGEST = 200  # marks
_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": operator.truediv, "/": operator.truediv}
_NUMBER = r"[\d.,]+"
_BROKEN = "the sum is not complete"


class NoResult(InklingError):
    """Its text says why."""


def work_out(text: str) -> str:
    """A decimal if that is exact, and otherwise a fraction."""
    for mark, problem in {
        "?": "a mark could not be read",
        " ": "two numbers have no sign between them",
        ":": "a colon could be a time or a division: write ÷ to divide",
    }.items():
        if mark in text:
            raise NoResult(problem)
    if len(text) > LONGEST:
        raise NoResult(f"the limit is {LONGEST} marks")
    tokens = re.findall(f"{_NUMBER}|.", _with_plain_numbers(text))[::-1]
    try:
        value = _sum(tokens)
    except ZeroDivisionError:
        raise NoResult("it divides by zero") from None
    if tokens:
        raise NoResult("a bracket has no partner" if tokens[-1] == ")" else _BROKEN)
    with localcontext(prec=5 * LONGEST):
        decimal = Decimal(value.numerator) / value.denominator
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while tokens and tokens[-1] in "+-":
        value = _OPERATIONS[tokens.pop()](value, _product(tokens))
    return value


def _product(tokens: list[str]) -> Fraction:
    value, sign = _factor(tokens), "×"
    while tokens and tokens[-1] in "×÷/(":
        if tokens[-1] == "(" and sign != "×":  # people disagree about 6÷2(1+2)
            raise NoResult("a bracket straight after a division could mean two things: write × before it")
        if tokens[-1] == "/" and sign == "÷":
            raise NoResult("÷ before a fraction could mean two things: put the fraction in brackets")
        sign = "×" if tokens[-1] == "(" else tokens.pop()
        value = _OPERATIONS[sign](value, _factor(tokens))
    return value


def _factor(tokens: list[str]) -> Fraction:
    token = tokens.pop() if tokens else "="
    if token in "+-":
        return _factor(tokens) * (-1 if token == "-" else 1)
    if token != "(":
        return _number(token)
    value = _sum(tokens)
    if not tokens or tokens.pop() != ")":
        raise NoResult("a bracket has no partner")
    return value


def _with_plain_numbers(text: str) -> str:
    """Rewrite each number with a decimal point and no groups.

    1.000 and 1,000 each have two meanings. The other numbers settle which, if they agree on a decimal mark.
    """
    meanings = {number: _meanings(number) for number in re.findall(_NUMBER, text)}
    marks_in_use = {mark for each in meanings.values() if len(each) == 1 for mark in each}

    def plain(match: re.Match[str]) -> str:
        number = match[0]
        values = set(meanings[number].values())
        if not values:
            raise NoResult(f"{number} is not a number")
        if len(values) == 1:
            return values.pop()
        if len(marks_in_use) == 1:
            return meanings[number][min(marks_in_use)]
        mark = "point" if "." in number else "comma"
        whole = re.sub("[.,]", "", number)
        raise NoResult(f"the {mark} in {number} could mean thousands or decimals: write {whole} or {number}0")

    return re.sub(_NUMBER, plain, text)


def _meanings(number: str) -> dict[str, str]:
    """Return the number in plain form for each decimal mark with which it makes sense."""
    meanings = {}
    for decimal, group in (".,", ",."):
        grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+"
        if re.fullmatch(rf"(?:{grouped}|\d*)(?:[{decimal}]\d+)?", number):
            meanings[decimal] = number.replace(group, "").replace(decimal, ".")
    return meanings


def _number(token: str) -> Fraction:
    if not re.fullmatch(_NUMBER, token):
        raise NoResult(_BROKEN)
    return Fraction(token)
