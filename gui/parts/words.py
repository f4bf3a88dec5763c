"""What was found, in the words that the window uses."""

from network.data.dataset import NONE
from network.models.model import Model
from network.reading.reading import DOUBTFUL, Found, Guess, Reading, percent, symbol

WORTH_NAMING = 0.1  # a runner-up's share of the winner's output


def called(label: str) -> str:
    if label == NONE:
        return "not a digit"
    return f"{'an' if label == '8' else 'a'} {label}" if label in list("0123456789") else label


def noun(model: Model) -> str:
    return "symbol" if model.is_of_symbols else "digit"


def close_rival(found: Found) -> str | None:
    """Another label that the model gave a good share to."""
    if not isinstance(found, Guess):
        return None
    rival = found.rival
    return rival if found.outputs[found.model.labels.index(rival)] > WORTH_NAMING * found.outputs.max() else None


def verdict(reading: Reading) -> tuple[str, bool]:
    """What to make of a reading, and whether that is a doubt."""
    weakest, sure = min(reading.found, key=lambda each: each.confidence), reading.confidence or 0
    if reading.obstacle and (reading.doubt or not weakest.is_doubtful):
        return f"No result: {reading.obstacle}.", True
    if reading.doubt:
        return f"{reading.doubt[0].upper()}{reading.doubt[1:]}.", True
    if any(each.model.is_of_symbols for each in reading.guesses[:1]):
        rival = close_rival(weakest) if weakest.is_doubtful else None
        return f"{percent(sure)} sure" + f". It may be {rival}." * bool(rival), weakest.is_doubtful
    if "?" in reading.text and all(not each.is_doubtful or each.text == "?" for each in reading.found):
        return ("That does not look like a digit." if reading.text == "?" else "It cannot read what is marked ?"), True
    if weakest.is_doubtful:
        rival = close_rival(weakest)
        other = "" if rival is None else ": it may not be a digit" if rival == NONE else f": it may be {called(rival)}"
        return f"{'No result yet. ' * bool(reading.obstacle)}Check the {_name(weakest.text)}{other}.", True
    if not all(each.model.gives_shares for each in reading.guesses[:1]):
        return "This model cannot say how sure it is.", False
    if sure < DOUBTFUL:
        return f"Only {percent(sure)} sure. Check the gaps, and that no ink was missed.", True
    return f"{percent(sure)} sure" + " of all of it" * (len(reading.found) > 1), False


def _name(text: str) -> str:
    return {".": "point", ",": "comma", ":": "colon", "?": "mark above the ?"}.get(text, text)


def what_it_sees(guess: Guess) -> str:
    seen = guess.model.labels[guess.winner]
    if guess.text != symbol(seen):
        return f"Taken as {guess.text}"
    if rival := close_rival(guess):
        return f"{'Not a digit' if seen == NONE else seen}, or perhaps {'no digit' if rival == NONE else rival}"
    return f"It sees {'no digit' if seen == NONE else called(seen)}"
