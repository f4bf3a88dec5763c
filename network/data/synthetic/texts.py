"""What an imaginary writer writes: numbers, decimals, dates, amounts and sums."""

from numpy.random import Generator

from network.data.synthetic.chance import one_of

OTHER = "?"
LETTER, PERCENT = "a", "%"  # two kinds of other mark
ODD_MARK = 0.018  # the share of digits in whose place something else is written


def some_text(random: Generator) -> str:
    kinds = {
        _digit: 0.14,
        _other: 0.09,
        _no_number: 0.025,
        _fraction: 0.005,
        _percentage: 0.02,
        _long_number: 0.155,
        _amount: 0.11,
        _signed: 0.07,
        _decimal: 0.11,
        _bare_decimal: 0.025,
        _date: 0.05,
        _sum: 0.2,
    }
    return list(kinds)[random.choice(len(kinds), p=list(kinds.values()))](random)


def _perhaps(random: Generator, text: str, chance: float) -> str:
    return text if random.random() < chance else ""


def _number(random: Generator, longest: int = 3) -> str:
    digits = random.choice([*"0123456789011"], random.integers(1, longest + 1))
    return "".join(_perhaps(random, OTHER, ODD_MARK) or digit for digit in digits)


def _digit(random: Generator) -> str:
    return str(random.integers(10))


def _other(random: Generator) -> str:
    return OTHER


def _no_number(random: Generator) -> str:
    word = LETTER * int(random.integers(2, 7))
    return one_of([_number(random) + OTHER, word, word, word, *"+=÷-"], random)


def _fraction(random: Generator) -> str:
    return f"{_number(random, 1)}/{_number(random, 1)}"


def _percentage(random: Generator) -> str:
    return _number(random) + PERCENT


def _long_number(random: Generator) -> str:
    return _number(random, 4) + _number(random, 2)


def _amount(random: Generator) -> str:
    hundreds = one_of(["000", _number(random, 1) + "00", *((_number(random) + "000")[:3] for _ in range(2))], random)
    ending = _perhaps(random, one_of([".", ".", ",", "-", "=", ".-", ".-", ",-", ".=", ",00"], random), 0.55)
    return _number(random) + one_of(["", "", ".", ".", ","], random) + hundreds + ending


def _signed(random: Generator) -> str:
    return one_of("------+", random) + _number(random, 2)


def _decimal(random: Generator) -> str:
    return _perhaps(random, "-", 0.15) + _number(random, 2) + one_of("..,", random) + _number(random)


def _bare_decimal(random: Generator) -> str:
    """Far commoner here than in life, or its point would be lost among the strays."""
    return _perhaps(random, "-", 0.1) + "." + _number(random, int(random.integers(1, 4)))


def _date(random: Generator) -> str:
    """Or a time, or a score."""
    numbers = [_number(random, int(random.integers(1, 3))) for _ in range(random.integers(2, 4))]
    return one_of("////::.,-", random).join(numbers)


def _sum(random: Generator) -> str:
    return _expression(random, 0) + one_of(["", "", "=", "=" + _number(random), "=-" + _number(random)], random)


def _expression(random: Generator, depth: int) -> str:
    operators = random.choice([*"+++---×××÷÷//."], 1 + (random.random() < 0.25))
    first = _perhaps(random, "-", 0.12) + _term(random, depth)
    return first + "".join(sign + _term(random, depth) for sign in operators)


def _term(random: Generator, depth: int) -> str:
    if depth < 2 and random.random() < 0.24:
        return f"({_expression(random, depth + 1) if random.random() < 0.85 else _number(random, 2)})"
    if random.random() < 0.1:
        return _number(random, 2) + one_of(".,", random) + _number(random, 2)
    return _number(random)
