"""A soft grammar. Nothing is forbidden, but a reading pays for each thing that people seldom write."""

import math
from functools import lru_cache

START, END, DIGIT = "start", "end", "0"
UNLIKELY, UNUSUAL = math.exp(-4), math.exp(-1.5)
DEEPEST = 3  # brackets

_KINDS = {",": ".", ":": ".", "×": "/", "÷": "/"} | {sign: sign for sign in (*".-+/=()", END)}
# After each kind: what is expected, and what is merely unusual.
_FOLLOWERS = {
    START: ("0 - (", "+ ."),
    DIGIT: ("0 . - + / = ) end", "("),
    ".": ("0", "("),  # a dot may multiply
    "-": ("0 (", ". end"),
    "+": ("0 (", ". - end"),
    "/": ("0 (", ". -"),
    "=": ("0 - ( end", "."),
    "(": ("0 - (", "."),
    ")": ("- + / = ) end", "( ."),
}

Situation = tuple[str, int]  # the last mark's kind, and how many brackets are open


@lru_cache(maxsize=4096)
def follow(situation: Situation, text: str) -> tuple[Situation, float]:
    """The situation after one more mark, and the factor that it costs. Whatever is no sign counts as a digit."""
    (last, depth), kind = situation, _KINDS.get(text, DIGIT)
    expected, unusual = (each.split() for each in _FOLLOWERS[last])
    factor = 1 if kind in expected else UNUSUAL if kind in unusual else UNLIKELY
    depth += (kind == "(") - (kind == ")")
    unpaired = depth if kind == END else max(0, -depth)
    return (kind, min(max(depth, 0), DEEPEST)), factor * UNLIKELY**unpaired
