"""Parts a drawing for a model of symbols. The finder knows only digits and signs, so this goes by blank paper."""

from collections.abc import Sequence

import numpy as np

from network.arrays import Floats, Mask
from network.ink.drawing import Stroke, mark_of_strokes
from network.ink.marks import SIDE, Box, Ink, Mark
from network.models.model import Model
from network.reading.corrections import Correction, Verdict
from network.reading.found import Guess, Row, symbol
from network.reading.reading import Reading

GAP = 0.1  # of the drawing's height: the least blank paper between two symbols
SMALLEST = 0.4  # of the largest part: anything smaller belongs to its neighbour
WIDER = 1.15  # than the widest known sample of a symbol: such a drawing is no longer that symbol
NARROWEST_ROW = 1.3  # of its height


def symbols_in(ink: Ink, model: Model, corrections: Sequence[Correction] = ()) -> list[Mark]:
    """Return the symbols that stand side by side in a drawing. Any other ink is one symbol."""
    whole = ink.as_one_mark()
    if not whole or len(ink.strokes) < 2 or ink.box.width < NARROWEST_ROW * ink.box.height:
        return whole
    groups = _parted(ink.strokes, GAP * ink.box.height)
    if len(groups) < 2 or ink.box.width <= WIDER * _widest_like(whole[0], model) * ink.box.height:
        return whole
    for correction in corrections:
        joined = [group for group in groups if any(stroke.box in correction.boxes for stroke in group)]
        if correction.verdict is Verdict.ONE_MARK and len(joined) > 1:
            span = slice(groups.index(joined[0]), groups.index(joined[-1]) + 1)
            groups[span] = [[stroke for group in groups[span] for stroke in group]]
    return whole if len(groups) < 2 else [mark_of_strokes(tuple(group)) for group in groups]


def _parted(strokes: Sequence[Stroke], gap: float) -> list[list[Stroke]]:
    """Cut at each band of blank paper. Then join each small part to the nearer of its neighbours."""
    groups: list[list[Stroke]] = []
    right = -np.inf
    for stroke in sorted(strokes, key=lambda each: each.box.left):
        if stroke.box.left > right + gap:
            groups.append([])
        groups[-1].append(stroke)
        right = max(right, stroke.box.right)
    while True:
        boxes = [Box.around(stroke.box for stroke in group) for group in groups]
        sizes = [box.size for box in boxes]
        small = int(np.argmin(sizes))
        if sizes[small] >= SMALLEST * max(sizes):
            return groups
        seams = [place for place in (small - 1, small) if 0 <= place < len(groups) - 1]
        seam = min(seams, key=lambda place: boxes[place + 1].left - boxes[place].right)
        groups[seam : seam + 2] = [groups[seam] + groups[seam + 1]]


def _widest_like(mark: Mark, model: Model) -> float:
    """Return the greatest width to height among the samples of the symbol that the model takes this for."""
    samples = model.known_samples("train")
    label = model.labels[int(model.network.predict(mark.to_frame()).argmax())]
    is_ink = samples.pixels[samples.truths == label].reshape(-1, SIDE, SIDE) > 127
    return max((_span(each.any(axis=0)) / _span(each.any(axis=1)) for each in is_ink if each.any()), default=0)


def _span(has_ink: Mask) -> int:
    return int(np.ptp(np.flatnonzero(has_ink))) + 1


def read_side_by_side(
    marks: Sequence[Mark], outputs: Sequence[Floats], model: Model, corrections: Sequence[Correction]
) -> Reading:
    """Return one line in which each symbol stands apart."""
    sayable = set(map(symbol, model.labels))
    told = {frozenset(each.boxes): each.text for each in corrections if each.text in sayable}
    rows = []
    for mark, own in zip(marks, outputs, strict=True):
        text = told.get(frozenset(stroke.box for stroke in mark.strokes))
        guess = Guess(mark, text or symbol(model.labels[own.argmax()]), 1.0 if text else float(own.max()), model, own)
        rows.append(Row.of_one(guess))
    return Reading((Row.of(rows),))
