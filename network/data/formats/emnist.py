"""EMNIST is published transposed, a little larger than MNIST, and with numbers in place of its letters."""

import re
from dataclasses import replace
from pathlib import Path

from network.data.dataset import Dataset
from network.data.formats.squares import frames_of
from network.errors import FileError
from network.files import AnyPath, text_lines
from network.ink.marks import SIDE

_NAME = re.compile(r"emnist[-_](balanced|byclass|bymerge|digits|letters|mnist)(?=[-_](train|test))", re.IGNORECASE)


def put_right(path: AnyPath, data: Dataset) -> Dataset:
    """Any other file's data is left as it is."""
    if not (name := _NAME.match(Path(path).name)):
        return data
    data = replace(data, pixels=frames_of(path, data.transposed().pixels.reshape(-1, SIDE, SIDE)))
    mapping = Path(path).with_name(f"{name[0]}-mapping.txt")
    if name[1].lower() in ("digits", "mnist") or not data.labels:
        return data
    if not mapping.is_file():
        numbered = [f"class {label}" for label in data.labels]  # its 1 may be an A
        return replace(data, labels=numbered, doubt=f"its letters have no names without {mapping.name} beside it")
    try:  # each line has a class, and the code of its character
        names = {line.split()[0]: chr(int(line.split()[1])) for _, line in text_lines(mapping, 100, 1000)}
        named = Dataset.named(data.pixels, [names[label] for label in data.truths.tolist()])
        return replace(named, total=data.total)
    except (ValueError, LookupError, OverflowError):
        raise FileError(mapping, "expected a line for each class, with its number and its character's code") from None
