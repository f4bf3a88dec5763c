"""A page and its corrections as a JSON file. docs/files.md has the format."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from network.data.formats.strokes import MAX_COORDINATE, parse_drawing
from network.errors import FileError
from network.files import written_whole
from network.ink.drawing import Drawing
from network.ink.marks import PIXELS, Box, Frame, Ink, to_bytes
from network.reading.corrections import Correction, Corrections, TypedCell, Verdict

PAGE_FORMAT = "inkling-page"
RECENT_FORMAT = "inkling-recent"
VERSION = 1
MAX_BYTES = 8_000_000  # of one file, which is some 200,000 points

T = TypeVar("T")


class TooNew(FileError):
    """A file of a later release, which must be left as it is."""


class Source(NamedTuple):
    """A file that was opened. It is known by its content, so that its corrections follow it when it is moved."""

    path: str
    sha256: str


class PictureCopy(NamedTuple):
    """A PNG file beside the page's own, and the longer side of the original, in whose pixels the boxes are."""

    name: str
    side: int


@dataclass(frozen=True)
class StoredPage:
    corrections: Corrections = field(default_factory=Corrections)
    source: Source | None = None
    row: int = 0
    caption: str = ""  # a page that was drawn from blank has none
    ink: Ink | None = None  # strokes or a frame
    is_altered: bool = False  # the ink is no longer as its file has it
    copy: PictureCopy | None = None


def write_page(page: StoredPage, path: Path) -> None:
    corrections = page.corrections
    fields: dict[str, Any] = {
        "marks": [
            {"boxes": mark.boxes, "spared": mark.spared, "verdict": mark.verdict.value, "text": mark.text}
            for mark in corrections.marks
        ],
        "cells": [cell._asdict() for cell in corrections.cells],
        "part": corrections.part,
        "turns": corrections.turns,
        "caption": page.caption,
        "altered": page.is_altered,
    }
    if page.source:
        fields["file"] = {**page.source._asdict(), "record": page.row + 1}
    if page.copy:
        fields["copy"] = page.copy._asdict()
    if page.ink is not None:
        fields |= _fields_of(page.ink)
    _write(PAGE_FORMAT, fields, path)


def _fields_of(ink: Ink) -> dict[str, Any]:
    if ink.strokes or isinstance(ink, Drawing):
        return Drawing(ink.strokes).stored()
    return {"frame": base64.b64encode(to_bytes(ink.frame).tobytes()).decode()}


def read_page(path: Path) -> StoredPage:
    with _fields_in(PAGE_FORMAT, path) as fields:
        corrections = Corrections(
            tuple(map(_correction, _checked(fields["marks"], list))),
            tuple(TypedCell(_box(cell["box"]), _checked(cell["text"], str)) for cell in fields["cells"]),
            None if fields["part"] is None else _box(fields["part"]),
            None if fields["turns"] is None else _checked(fields["turns"], int) % 4,
        )
        source, row, copy = None, 0, None
        if file := fields.get("file"):
            source = Source(_checked(file["path"], str), _checked(file["sha256"], str))
            row = _positive(file["record"]) - 1
        if picture := fields.get("copy"):
            copy = PictureCopy(Path(picture["name"]).name, _positive(picture["side"]))
        caption = _checked(fields["caption"], str)
        return StoredPage(corrections, source, row, caption, _ink(fields), _checked(fields["altered"], bool), copy)


def _correction(fields: dict[str, Any]) -> Correction:
    text = None if fields["text"] is None else _checked(fields["text"], str)
    if text and text.splitlines() != [text]:
        raise ValueError("a mark is on one line")
    boxes = tuple(map(_box, fields["boxes"]))
    return Correction(boxes, Verdict(fields["verdict"]), text, tuple(map(_box, fields["spared"])))


def _ink(fields: dict[str, Any]) -> Ink | None:
    if "strokes" in fields:
        # One by one, since the canvas takes more strokes than a record of a stroke file may have.
        drawings = (parse_drawing({"strokes": [stroke]}) for stroke in fields["strokes"])
        return Drawing(tuple(stroke for drawing in drawings for stroke in drawing.strokes))
    if "frame" in fields:
        return Frame(np.frombuffer(base64.b64decode(fields["frame"]), np.uint8).reshape(PIXELS))
    return None


def _box(edges: list[float]) -> Box:
    box = Box(*map(float, _checked(edges, list)))
    if not all(abs(edge) < MAX_COORDINATE for edge in box) or min(box.width, box.height) < 0:
        raise ValueError("no box")
    return box


def _positive(value: object) -> int:
    if not 0 < (number := _checked(value, int)) < MAX_COORDINATE:
        raise ValueError("out of range")
    return number


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}")
    return value


def write_recent(files: list[str], path: Path) -> None:
    _write(RECENT_FORMAT, {"files": files}, path)


def read_recent(path: Path) -> list[str]:
    with _fields_in(RECENT_FORMAT, path) as fields:
        return [_checked(each, str) for each in _checked(fields["files"], list)]


def _write(name: str, fields: dict[str, Any], path: Path) -> None:
    content = json.dumps({"format": name, "version": VERSION, **fields}, separators=(",", ":")).encode()
    if len(content) > MAX_BYTES:
        raise FileError(path, f"it would be larger than the limit of {MAX_BYTES // 10**6} MB")
    with written_whole(path) as file:
        file.write(content)


@contextmanager
def _fields_in(name: str, path: Path) -> Iterator[dict[str, Any]]:
    """Gives the fields of a file. Whatever is found wrong with them meanwhile becomes a FileError."""
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(MAX_BYTES))
        if fields["format"] != name:
            raise ValueError("another format")
        if fields["version"] > VERSION:
            raise TooNew(path, "this needs a newer Inkling: update it")
        yield fields
    except OSError as error:
        raise FileError(path, error) from error
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise FileError(path, "this file is damaged") from error
