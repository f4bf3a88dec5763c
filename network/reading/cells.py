"""A reading's text, fit for a spreadsheet."""

import re


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet calls it: B3 is the third row's second cell."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def as_cell(text: str) -> str:
    """With an apostrophe in front of what would run as a formula, such as =1+2 or -5+3. A plain -42 stays a number."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[-+]\d*[.,]?\d+", text)
    return "'" * is_formula + text
