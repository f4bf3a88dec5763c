"""Reads the mark under a moving pen with the model alone, which is many times quicker than asking the finder."""

from collections.abc import Iterable

from network.ink.drawing import Stroke, mark_of_strokes
from network.ink.marks import Box
from network.models.model import Model
from network.reading.found import Found, Guess, Row, symbol

TOUCHING = 0.15  # of the smaller one's size: the widest gap between a mark and a stroke that adds to it


def marks_continued(pen: Stroke, lines: Iterable[Row]) -> list[Found]:
    """Return the marks that a stroke seems to add to. A root or a fraction's bar only holds what is written at it."""
    box = pen.box
    near = (line for line in lines if _gap_between(box, line.box) <= TOUCHING * box.size)
    marks = (each for line in near for each in line.found)
    return [each for each in marks if _belong_together(box, each.mark.box) and each.text not in "√/"]


def _belong_together(one: Box, other: Box) -> bool:
    """Return whether two boxes touch, and the middle of the narrower lies within the width of the wider."""
    if one.left > other.right or other.left > one.right:
        return False
    apart = abs(one.left + one.right - other.left - other.right) / 2
    gap = _gap_between(one, other)
    return apart <= max(one.width, other.width) / 2 and gap <= TOUCHING * min(one.size, other.size)


def _gap_between(one: Box, other: Box) -> float:
    return max(one.top - other.bottom, other.top - one.bottom)


def guess_at(pen: Stroke, continued: Iterable[Found], model: Model) -> Guess:
    """Return what the model makes of a stroke, together with the marks that it adds to."""
    mark = mark_of_strokes((*(stroke for each in continued for stroke in each.mark.strokes), pen))
    frame = mark.to_frame()  # 28x28 pixels
    outputs = model.network.predict(frame)[0]  # one for each bar
    label = model.labels[outputs.argmax()]
    return Guess(mark, symbol(label), float(outputs.max()), model, outputs)
