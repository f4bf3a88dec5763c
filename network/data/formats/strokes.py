"""Stroke files: a JSON object a line, {"strokes": [[[x, y], …], …]}, with an optional label and writer.

Quick, Draw! has "word" and "drawing" instead, and gives a stroke as all its x, all its y, and perhaps the times.
"""

import json
from typing import Any

import numpy as np

from network.data.dataset import MAX_ROWS, Sample, as_label
from network.errors import FileError
from network.files import AnyPath, text_lines
from network.ink.drawing import Drawing

MAX_LINE = 4_000_000  # characters
MAX_POINTS_IN_DRAWING = 50_000
MAX_STROKES_IN_DRAWING = 2_000
MAX_POINTS = 4_000_000  # in one file
MAX_STROKES = 150_000
MAX_COORDINATE = 1e15


def read_strokes(path: AnyPath) -> list[Sample]:
    samples, strokes, points = [], 0, 0
    for number, line in text_lines(path, MAX_LINE, MAX_ROWS):
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            raise FileError(path, f"row {number}: expected one whole JSON object on each line") from None
        try:
            fields = _as_ours(fields)
            drawing, label = parse_drawing(fields), parse_label(fields.get("label"))
        except ValueError as error:
            raise FileError(path, f"row {number}: {error}") from None
        samples.append(Sample(drawing, label, str(fields["writer"]) if "writer" in fields else None))
        strokes += len(drawing.strokes)
        points += sum(len(stroke.points) for stroke in drawing.strokes)
        if strokes > MAX_STROKES or points > MAX_POINTS:
            raise FileError(path, f"it has more than the limit of {MAX_STROKES:,} strokes or {MAX_POINTS:,} points")
    return samples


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
