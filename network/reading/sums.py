"""Works out a line of arithmetic, exactly where that can be done, or says what is in the way."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction
from math import log10

from network.data.notation import Column, Power, Root, Stack, Text, plain
from network.errors import InklingError

LONGEST = 200  # marks
MOST_DIGITS = 1000  # of a power or a result
PRECISION = 60  # digits, to which a root is worked out
SHOWN = 10  # digits of a rounded result
NEXT_TO_NOTHING = Fraction(1, 10**40)  # the share of a number that rounding may leave where it should cancel
_NUMBER = r"[\d.,]+"
_BROKEN = "the sum is not complete"
_TOO_LARGE = f"it has more than the limit of {MOST_DIGITS:,} digits"


class NoResult(InklingError):
    """Its text says why."""


def formula_of(text: Text) -> str:
    """Spell a text for `work_out`. Square brackets keep together what a bar, a root or a power holds."""
    formula = ""
    for item in text:
        match item:
            case Stack():
                fraction = f"[{formula_of(item.above)}]/[{formula_of(item.below)}]"
                whole = re.search(f"{_NUMBER}$", formula)
                if whole and not (whole[0] + plain(item.above) + plain(item.below)).isdigit():
                    raise NoResult("a number before that fraction could mean plus or times: write the sign")
                formula = f"{formula[: whole.start()]}[{whole[0]}+{fraction}]" if whole else f"{formula}[{fraction}]"
            case Power():
                formula += f"^[{formula_of(item.exponent)}]"
            case Root():
                formula += f"[√[{formula_of(item.radicand)}]]"
            case Column():
                formula += formula_of(item.on_one_line())
            case _:
                formula += item
    return formula


def work_out(formula: str) -> str:
    """Return a decimal if that is exact, or else a fraction. If neither is, return a rounded decimal after a ≈."""
    value, is_exact = _value_of(formula)
    with localcontext(prec=MOST_DIGITS if is_exact else SHOWN):
        decimal = Decimal(value.numerator) / value.denominator
        if not is_exact:
            return f"≈{decimal.normalize():f}"
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)


def agree(left: str, right: str) -> bool:
    """Return whether two sides are equal. One that is a decimal or a percentage may have been rounded.

    A right side such as 1.125 has two meanings, and is right if either is.
    """
    try:
        sides = _with_plain_numbers(f"{left}={right}").split("=")
    except NoResult:
        if len(meanings := _meanings(right.removeprefix("-"))) < 2:
            raise
        sign = "-" if right.startswith("-") else ""
        return any(_are_equal(_with_plain_numbers(left), sign + each) for each in meanings.values())
    return _are_equal(*sides)


def _are_equal(left: str, right: str) -> bool:
    one, is_one_exact = _value_of(left, has_plain_numbers=True)
    other, is_other_exact = _value_of(right, has_plain_numbers=True)
    slack = 0 if is_one_exact and is_other_exact else NEXT_TO_NOTHING * abs(one)
    return abs(one - other) <= slack or _is_rounded(right, other, one) or _is_rounded(left, one, other)


def _is_rounded(side: str, stated: Fraction, value: Fraction) -> bool:
    """Return whether a side is a value as it is rounded at school, with a half going up. Nothing rounds to 0."""
    number = re.fullmatch(r"-?\d*(?:\.(\d+))?(%?)", side)
    if not number or not (number[1] or number[2]) or stated * value <= 0:
        return False
    half = Fraction(1, 2 * 10 ** (len(number[1] or "") + 2 * len(number[2])))
    return -half <= abs(value) - abs(stated) < half


def _value_of(formula: str, has_plain_numbers: bool = False) -> tuple[Fraction, bool]:
    """Return the value, and whether it is exact."""
    for pattern, problem in {
        r"\?": "a mark could not be read",
        r"\d \d+/\d": "a number before a slashed fraction could mean two things: stack the fraction",
        " ": "two numbers have no sign between them",
        ":": "a colon could be a time or a division: write ÷ to divide",
        rf"[\d)\]][-+]{_NUMBER}(\^\[[^][]*\])?%(?![×÷/(\[])": "adding a percentage could mean two things",
    }.items():
        if re.search(pattern, formula):
            raise NoResult(problem)
    if len(re.sub(r"[][]", "", formula)) > LONGEST:
        raise NoResult(f"the limit is {LONGEST} marks")
    parser = _Parser(formula if has_plain_numbers else _with_plain_numbers(formula))
    try:
        value = parser.whole()
    except ZeroDivisionError:
        raise NoResult("it divides by zero") from None
    except RecursionError:
        raise NoResult("its brackets are nested too deeply") from None
    if _digits_in(value) > MOST_DIGITS:
        raise NoResult(_TOO_LARGE)
    return value, parser.is_exact


def _digits_in(value: Fraction) -> float:
    return log10(max(abs(value.numerator), value.denominator))


class _Parser:
    """Works a formula out by recursive descent: each method reads what binds more tightly than the one before."""

    def __init__(self, formula: str) -> None:
        self._tokens = re.findall(f"{_NUMBER}|.", formula.replace("[", "(").replace("]", ")"))[::-1]
        self.is_exact = True

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._is_next(*wanted) else None

    def _is_next(self, *wanted: str) -> bool:
        return bool(self._tokens) and self._tokens[-1] in wanted

    def whole(self) -> Fraction:
        value = self._sum()
        if self._tokens:
            raise NoResult("a bracket has no partner" if self._is_next(")") else _BROKEN)
        return value

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            term = self._product() if sign == "+" else -self._product()
            has_cancelled = not self.is_exact and abs(value + term) < NEXT_TO_NOTHING * abs(term)
            value = Fraction(0) if has_cancelled else value + term
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        sign = "×"
        while self._is_next(*"×÷/(√"):
            if self._is_next("(", "√") and sign != "×":  # people disagree about 6÷2(1+2)
                raise NoResult("a bracket or a root straight after a division could mean two things: write × before it")
            if self._is_next("/") and sign == "÷":
                raise NoResult("÷ before a fraction could mean two things: put the fraction in brackets")
            sign = self._take(*"×÷/") or "×"
            value = value * self._signed() if sign == "×" else value / self._signed()
        return value

    def _signed(self) -> Fraction:
        if sign := self._take("+", "-"):
            return self._signed() if sign == "+" else -self._signed()
        value = self._raised()
        return value / 100 if self._take("%") else value

    def _raised(self) -> Fraction:
        value = self._simple()
        if not self._take("^"):
            return value
        return self._power(value, -self._raised() if self._take("-") else self._raised())

    def _simple(self) -> Fraction:
        if self._take("√"):
            return self._power(self._simple(), Fraction(1, 2))
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise NoResult("a bracket has no partner")
            return value
        if not self._tokens or not re.fullmatch(_NUMBER, self._tokens[-1]):
            raise NoResult(_BROKEN)
        return Fraction(self._tokens.pop())

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if base == exponent == 0:
            raise NoResult("0 to the power of 0 has no agreed value")
        if abs(exponent) * Fraction(_digits_in(base)) > MOST_DIGITS * (1 if self.is_exact else PRECISION):
            raise NoResult(_TOO_LARGE)
        if exponent.denominator == 1 or base == 0:
            return base**exponent.numerator
        if base < 0 and exponent.denominator % 2:
            return self._power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if base < 0:
            raise NoResult("it takes a root of a negative number")
        with localcontext(prec=PRECISION):
            rounded = Fraction(pow(*(Decimal(each.numerator) / each.denominator for each in (base, exponent))))
        neat = rounded.limit_denominator(10 ** (PRECISION // 4))
        if exponent.denominator < PRECISION and neat**exponent.denominator == base**exponent.numerator:
            return neat
        self.is_exact = False
        return rounded


def _with_plain_numbers(text: str) -> str:
    """Rewrite each number with a decimal point and no groups.

    1.000 and 1,000 each have two meanings. The other numbers settle which, if they agree on a decimal mark.
    """
    meanings = {number: _meanings(number) for number in re.findall(_NUMBER, text)}
    marks_in_use = {mark for each in meanings.values() if len(each) == 1 for mark in each}

    def settled(match: re.Match[str]) -> str:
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

    return re.sub(_NUMBER, settled, text)


def _meanings(number: str) -> dict[str, str]:
    """Return the number in plain form for each decimal mark with which it makes sense."""
    meanings = {}
    for decimal, group in (".,", ",."):
        grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+"
        if re.fullmatch(rf"(?:{grouped}|\d*)(?:[{decimal}]\d+)?", number):
            meanings[decimal] = number.replace(group, "").replace(decimal, ".")
    return meanings
