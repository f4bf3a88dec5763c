"""Decides what is shown after a sum: its result, a tick, a cross or a question mark."""

import re
from typing import NamedTuple

from PySide6.QtGui import QColor

from gui.widgets.theme import theme
from network.data import notation
from network.reading.results import Sum

TICK = "✓"
CROSS = "✗"
QUERY = "?"


class Outcome(NamedTuple):
    """Holds what is shown after a sum, on the canvas and in the answer alike."""

    text: str = ""
    tone: str = "positive"  # the name of its colour

    @property
    def colour(self) -> QColor:
        colour: QColor = getattr(theme.colours, self.tone)
        return colour


def outcome_of(worked: Sum, is_asked: bool) -> Outcome:
    """Return a sum's result, or how its stated result is marked. The right value of a wrong one must be asked for."""
    if not worked.is_stated:
        if worked.obstacle and worked.value:
            return Outcome(f"{worked.value} {QUERY}", "doubt_text")
        return Outcome(worked.value or "")
    if worked.check is None:
        return Outcome(QUERY if worked.value else "", "doubt_text")
    if worked.check:
        return Outcome(TICK)
    return Outcome(f"{CROSS} → {worked.value}" if is_asked else CROSS, "wrong")


def with_stacks(value: str) -> notation.Text:
    """Return a result as it is set in type, with its fraction stacked."""
    parts = re.fullmatch(r"(.*?)(\d+)/(\d+)(.*)", value)
    return [*parts[1], notation.Stack([*parts[2]], [*parts[3]]), *parts[4]] if parts else [*value]
