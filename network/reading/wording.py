"""Says how sure a reading is, in the words that both the window and the commands use."""

from typing import NamedTuple

from network.data.dataset import NONE
from network.reading.found import DOUBTFUL, Found, Guess, percent
from network.reading.reading import Reading

CLOSE_RIVAL = 0.1  # a second choice is named if its output is more than this share of the highest one
MOST_CELLS_NAMED = 6
_MARK_NAMES = {".": "point", ",": "comma", ":": "colon", "√": "root", "?": "mark that is shown as ?"}


class Remark(NamedTuple):
    """Holds the words that go with an answer, and whether they warn the user."""

    text: str
    is_doubt: bool = False


def called(label: str) -> str:
    """Return a label as it stands in a sentence, such as "a 7", "an 8" or "not a digit"."""
    if label == NONE:
        return "not a digit"
    if label in list("0123456789"):
        return "an 8" if label == "8" else f"a {label}"
    return label


def as_sentence(clause: str) -> str:
    """Give a clause a capital letter and a full stop."""
    return f"{clause[0].upper()}{clause[1:]}."


def close_rival(found: Found) -> str | None:
    """Return the model's second choice for a mark, if that is close enough to be worth naming."""
    if not isinstance(found, Guess):
        return None
    output = found.outputs[found.model.labels.index(found.rival)]
    return found.rival if output > CLOSE_RIVAL * found.outputs.max() else None


def remark_on(reading: Reading) -> Remark:
    """Say what to check in a reading that has at least one mark, or else how sure it is."""
    weakest = min(reading.found, key=lambda each: each.confidence)
    confidence = reading.confidence or 0
    model = reading.guesses[0].model if reading.guesses else None
    is_of_symbols = model is not None and model.is_of_symbols
    if reading.obstacle and not weakest.is_doubtful:
        return Remark(f"No result: {reading.obstacle}.", is_doubt=True)
    if reading.doubt:
        return Remark(as_sentence(reading.doubt), is_doubt=True)
    if not is_of_symbols and (warning := _warning_about_marks(reading, weakest)):
        return Remark(warning, is_doubt=True)
    if model and not model.gives_shares:
        return Remark("This model cannot say how sure it is.", weakest.is_doubtful)
    sure = f"{percent(confidence)} sure"
    if is_of_symbols:
        rival = close_rival(weakest) if weakest.is_doubtful else None
        return Remark(f"{sure}. It may be {rival}." if rival else sure, weakest.is_doubtful)
    if confidence < DOUBTFUL:
        return Remark(f"Only {sure}. Check the gaps, and that no ink was missed.", is_doubt=True)
    if len(reading.found) == 1 and (rival := _second_choice(weakest)):  # a percentage would disagree with the bars
        return Remark(f"or perhaps {called(rival)}", is_doubt=True)
    if obstacles := [each.obstacle for each in reading.sums if each.is_stated and each.obstacle]:
        return Remark(f"Not checked: {obstacles[-1]}.", is_doubt=True)
    return Remark(f"{sure} of all of it" if len(reading.found) > 1 else sure)


def _warning_about_marks(reading: Reading, weakest: Found) -> str:
    """Name the mark that needs checking most. The result is empty if every mark was read and is sure."""
    if "?" in reading.text and all(not each.is_doubtful or each.text == "?" for each in reading.found):
        return "That does not look like a digit." if reading.text == "?" else "Each ? is a mark that it cannot read."
    if not weakest.is_doubtful:
        return ""
    check = f"Check the {_MARK_NAMES.get(weakest.text, weakest.text)}"
    rival = close_rival(weakest)
    if rival is None:
        return f"{check}."
    return f"{check}: it may not be a digit." if rival == NONE else f"{check}: it may be {called(rival)}."


def _second_choice(found: Found) -> str | None:
    """Return the model's second choice, if a mark was read as its first and the model is unsure between the two."""
    if not isinstance(found, Guess) or found.label != found.model.labels[found.winner] or found.confidence == 1:
        return None
    return close_rival(found) if found.outputs.max() < DOUBTFUL else None


def describe_tables(reading: Reading) -> str:
    """Give the size of the largest table, and name the cells of it that need checking."""
    table, *others = reading.cells
    words = f"a table of {len(table)} by {len(table[0])} cells"
    if others:
        words += f", and {len(others)} smaller"
    names = list(reading.doubtful_cells)
    if names:
        words += f"; check {', '.join(names[:MOST_CELLS_NAMED])}"
    if len(names) > MOST_CELLS_NAMED:
        words += f" and {len(names) - MOST_CELLS_NAMED} more"
    return words
