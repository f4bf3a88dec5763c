"""Stroke files: a JSON object a line, {"strokes": [[[x, y], …], …]}, with an optional label and writer."""

import json
from typing import Any

import numpy as np

from network.data.dataset import MAX_ROWS, Sample, is_label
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
            drawing, label = parse_drawing(fields), parse_label(fields.get("label"))
        except ValueError as error:
            raise FileError(path, f"row {number}: {error}") from None
        samples.append(Sample(drawing, label, str(fields["writer"]) if "writer" in fields else None))
        strokes += len(drawing.strokes)
        points += sum(len(stroke.points) for stroke in drawing.strokes)
        if strokes > MAX_STROKES or points > MAX_POINTS:
            raise FileError(path, f"it has more than the limit of {MAX_STROKES:,} strokes or {MAX_POINTS:,} points")
    return samples


def parse_label(value: Any) -> str | None:
    if value is None:
        return None
    label = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip().lower()
    if label and not is_label(label):
        raise ValueError(f'expected digits and signs, or "none", as the label, not {label[:20]!r}')
    return label or None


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
