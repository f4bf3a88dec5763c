"""Works out a line of arithmetic exactly, or says what is in the way."""

import operator
import re
from decimal import Decimal, localcontext
from fractions import Fraction

from network.errors import InklingError

LONGEST = 200  # marks
_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": operator.truediv, "/": operator.truediv}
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
    tokens = re.findall(r"[\d.,]+|.", text)[::-1]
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


def _number(text: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise NoResult(f"the comma in {text} could mean thousands or decimals")
    if re.fullmatch(r"\d*[.,]?\d+", text):
        return Fraction(text.replace(",", "."))
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    raise NoResult(f"{text} is not a number" if text[0] in "0123456789.," else _BROKEN)
