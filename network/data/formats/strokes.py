"""Stroke files: a JSON object a line, {"strokes": [[[x, y], …], …]}, with an optional label and writer.

Quick, Draw! has "word" and "drawing" instead, and gives a stroke as all its x, all its y, and perhaps the times.
"""

import json
import re
from contextlib import closing
from typing import Any

import numpy as np

from network.data.dataset import MAX_ROWS, Sample, as_label
from network.data.quota import FILE, Excerpt, Quota
from network.errors import FileError
from network.files import AnyPath, text_lines
from network.ink.drawing import Drawing

MAX_LINE = 4_000_000  # characters
MAX_POINTS_IN_DRAWING = 50_000
MAX_STROKES_IN_DRAWING = 2_000
MAX_COORDINATE = 1e15
_LEADING_LABEL = re.compile(r'\{\s*"(?:word|label)"\s*:\s*"([^"\\]*)"')


def read_strokes(path: AnyPath, per_label: int | None = None) -> Excerpt:
    """As many drawings as fit."""
    quota = Quota[Sample](FILE, per_label)
    for number, line in text_lines(path, MAX_LINE, MAX_ROWS):
        # Most lines of a large file are left out, and parsing them would take most of the time.
        if (leading := _LEADING_LABEL.match(line)) and not quota.wants(leading[1]):
            quota.pass_over()
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            raise FileError(path, f"row {number}: expected one whole JSON object on each line") from None
        try:
            fields = _as_ours(fields)
            drawing, label = parse_drawing(fields), parse_label(fields.get("label"))
        except ValueError as error:
            raise FileError(path, f"row {number}: {error}") from None
        writer = str(fields["writer"]) if "writer" in fields else None
        quota.offer(label, Sample(drawing, label, writer), drawing.strokes)
    return Excerpt(quota.records(), quota.total)


def first_label(path: AnyPath) -> str | None:
    """The label of the first drawing, if its line begins with one. The rest of the file is not read."""
    with closing(text_lines(path, MAX_LINE, MAX_ROWS)) as lines:
        _, line = next(lines, (0, ""))
    return parse_label(leading[1]) if (leading := _LEADING_LABEL.match(line)) else None


def _as_ours(fields: Any) -> Any:
    if not isinstance(fields, dict) or "drawing" not in fields or "strokes" in fields:
        return fields
    try:
        return {
            "label": fields.get("word"),
            "strokes": [list(zip(*each[:2], strict=True)) for each in fields["drawing"]],
        }
    except (TypeError, ValueError, KeyError):
        raise ValueError(
            'expected "drawing": a list of strokes, each a list of x and an equally long one of y'
        ) from None


def parse_label(value: Any) -> str | None:
    if isinstance(value, list | dict | bool):
        raise ValueError(f"expected text or a number as the label, not {str(value)[:20]}")
    if value is None:
        return None
    return as_label(str(int(value) if isinstance(value, float) and value.is_integer() else value)) or None


def parse_drawing(fields: Any) -> Drawing:
    expected = 'expected "strokes": a list of strokes, each a list of [x, y] points'
    strokes = fields.get("strokes") if isinstance(fields, dict) else None
    if not isinstance(strokes, list) or not all(isinstance(stroke, list) for stroke in strokes):
        raise ValueError(expected)
    if len(strokes) > MAX_STROKES_IN_DRAWING or sum(map(len, strokes)) > MAX_POINTS_IN_DRAWING:
        raise ValueError(
            f"the limit for one drawing is {MAX_STROKES_IN_DRAWING:,} strokes and {MAX_POINTS_IN_DRAWING:,} points"
        )
    try:
        polylines = [np.array(stroke, float) for stroke in strokes if stroke]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(expected) from None
    if any(points.shape[1:] != (2,) for points in polylines):
        raise ValueError(expected)
    if not all((np.abs(points) < MAX_COORDINATE).all() for points in polylines):
        raise ValueError("a coordinate is missing, NaN, infinite or huge")
    return Drawing.of(polylines)
