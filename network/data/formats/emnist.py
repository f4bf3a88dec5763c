"""EMNIST is published transposed, with larger writing than MNIST, and with numbers instead of its letters."""

import re
from dataclasses import replace
from pathlib import Path

from network.data.dataset import Dataset
from network.data.formats.squares import frames_of
from network.errors import FileError
from network.files import AnyPath, text_lines
from network.ink.marks import SIDE

_NAME = re.compile(r"emnist[-_](balanced|byclass|bymerge|digits|letters|mnist)(?=[-_](train|test))", re.IGNORECASE)


def converted(path: AnyPath, data: Dataset) -> Dataset:
    """If the file's name is one of EMNIST's, make its data like MNIST's. Return any other data as it is."""
    name = _NAME.match(Path(path).name)
    if not name:
        return data
    upright = data.transposed().pixels.reshape(-1, SIDE, SIDE)
    data = replace(data, pixels=frames_of(path, upright))
    if name[1].lower() in ("digits", "mnist") or not data.labels:
        return data
    mapping = Path(path).with_name(f"{name[0]}-mapping.txt")
    if not mapping.is_file():
        numbered = [f"class {label}" for label in data.labels]  # Its 1 may be an A.
        return replace(data, labels=numbered, doubt=f"to give its letters their names, put {mapping.name} beside it")
    try:
        lines = (line.split() for _, line in text_lines(mapping, max_length=100, max_lines=1000))
        letters = {label: chr(int(code)) for label, code, *_ in lines}
        named = Dataset.named(data.pixels, [letters[label] for label in data.truths.tolist()])
        return replace(named, total=data.total)
    except (ValueError, LookupError, OverflowError):
        raise FileError(mapping, "expected a line for each class, with its number and its character's code") from None
