"""Plain digits for tests, 100 tall, written apart from the training templates."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from network.core.mlp import Network
from network.data.dataset import Sample
from network.data.notation import Column, Power, Root, Stack
from network.ink.drawing import Drawing, mark_of_strokes
from network.models.model import Card, Model

ROOT = Path(__file__).parent.parent


def arc(x, y, across, down, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 24))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)]).tolist()


DIGITS = {
    "0": [arc(30, 50, 30, 50, -90, 270)],
    "1": [[[4, 0], [0, 100]]],
    "2": [[*arc(30, 26, 27, 26, 190, 400), [0, 100], [64, 100]]],
    "3": [arc(26, 24, 28, 24, 210, 450) + arc(26, 74, 32, 26, -90, 150)],
    "4": [[[20, 0], [0, 60], [70, 60]], [[50, 10], [48, 100]]],
    "5": [[[10, 0], [6, 44], *arc(26, 68, 32, 32, -120, 150)], [[12, 0], [62, 0]]],
    "6": [[[46, 0], [18, 24], *arc(28, 74, 26, 26, 190, -170)]],
    "7": [[[0, 0], [62, 0], [24, 100]]],
    "8": [arc(30, 23, 24, 23, 90, 450) + arc(30, 73, 29, 27, -90, 270)],
    "9": [[*arc(28, 24, 27, 24, 0, -360), [50, 100]]],
    ".": [[[0, 98], [2, 100]]],
    ",": [[[10, 90], [8, 104], [0, 120]]],
    ":": [[[0, 36], [1, 38]], [[0, 80], [1, 82]]],
    "-": [[[0, 54], [48, 53]]],
    "+": [[[0, 54], [58, 53]], [[29, 24], [30, 84]]],
    "×": [[[0, 32], [48, 84]], [[48, 30], [0, 84]]],
    "÷": [[[0, 55], [62, 54]], [[30, 28], [32, 30]], [[30, 80], [32, 82]]],
    "/": [[[50, -16], [0, 118]]],
    "=": [[[0, 40], [62, 39]], [[0, 68], [62, 68]]],
    "(": [arc(34, 52, 34, 76, 115, 245)],
    ")": [arc(0, 52, 34, 76, -65, 65)],
    "%": [arc(14, 20, 13, 14), [[68, 0], [8, 100]], arc(62, 80, 13, 14)],
    "K": [[[0, 0], [0, 100]], [[58, 0], [2, 54], [62, 100]]],
    "X": [[[0, 0], [80, 100]], [[80, 0], [0, 100]]],
}
# Ink that no one has taught the network anything about.
ODD_SIGN = [[[0, 0], [60, 0], [0, 40], [60, 60], [0, 100]], [[30, -10], [30, 110]]]


def written(text, gap=25, scale=1.0, at=(0, 0)):
    """Strokes for digits in a row. A space starts a new line, and _ leaves a gap."""
    strokes = []
    for number, line in enumerate(text.split()):
        left = 0
        for sign in line:
            if sign == "_":
                left += 110
                continue
            own = [np.array(stroke, float) for stroke in DIGITS[sign]]
            xs = np.concatenate(own)[:, 0]
            strokes += [(stroke + np.array([left - xs.min(), 150 * number])) * scale + at for stroke in own]
            left += np.ptp(xs) + gap
    return strokes


def set_out(text):
    """Strokes for a text in the tests' own hand. It begins at x = 0, and its line runs from y = 0 to 100."""
    strokes, left = [], 0
    for item in text:
        own = written(item) if isinstance(item, str) else SETTERS[type(item)](item)
        strokes += [np.add(stroke, [left - bounds(own)[0], 0]) for stroke in own]
        left = bounds(strokes)[2] + 24
    return strokes


def bounds(strokes):
    return *np.concatenate(strokes).min(axis=0), *np.concatenate(strokes).max(axis=0)


def stack(item, gap=18):
    above, below = ([0.85 * stroke for stroke in set_out(text)] for text in (item.above, item.below))
    half = max(bounds(above)[2], bounds(below)[2]) / 2 + 15
    above = [np.add(stroke, [-bounds(above)[2] / 2, 52 - gap - bounds(above)[3]]) for stroke in above]
    below = [np.add(stroke, [-bounds(below)[2] / 2, 52 + gap - bounds(below)[1]]) for stroke in below]
    return [*above, np.array([[-half, 52], [half, 53]]), *below]


def power(item):
    return [0.55 * stroke + [0, -32] for stroke in set_out(item.exponent)]


def root(item):
    inside = set_out(item.radicand)
    _, top, right, bottom = bounds(inside)
    return [np.array([[-70, 55], [-45, bottom + 8], [-20, top - 25], [right + 15, top - 26]]), *inside]


def column(item):
    rows = [set_out(row) for row in (*item.rows, item.answer) if row]
    rows = [[np.add(stroke, [-bounds(row)[2], 145 * place]) for stroke in row] for place, row in enumerate(rows)]
    left, last = min(bounds(row)[0] for row in rows) - 90, 145 * (len(item.rows) - 1)
    rule = np.array([[left - 10, last + 122], [15, last + 124]])
    return [*(stroke for row in rows for stroke in row), *written(item.sign, at=(left, last)), rule]


SETTERS = {Stack: stack, Power: power, Root: root, Column: column}


def pictured(text, pen=6, ink=0, paper=255, mode="L", size=None, at=(50, 50), **how):
    return _painted(written(text, at=at, **how), pen, ink, paper, mode, size)


def drawn_into_a_picture(strokes):
    return _painted([stroke - np.concatenate(strokes).min(axis=0) + 50 for stroke in strokes])


def _painted(strokes, pen=6, ink=0, paper=255, mode="L", size=None):
    image = Image.new(mode, size or tuple(np.concatenate(strokes).max(axis=0).astype(int) + 50), paper)
    for stroke in strokes:
        ImageDraw.Draw(image).line([tuple(point) for point in stroke], ink, pen, joint="curve")
        if np.ptp(stroke, axis=0).max() < pen:
            ImageDraw.Draw(image).circle(tuple(stroke[0]), 0.7 * pen, ink)
    return image


def tabled(cells, border=True, rule=0, width=2, wobble=0):
    """Rows of texts in cells of 200 by 90, with a margin of 40."""
    xs, ys = 40 + 200 * np.arange(len(cells[0]) + 1), 40 + 90 * np.arange(len(cells) + 1)
    image, random = Image.new("L", (xs[-1] + 40, ys[-1] + 40), 255), np.random.default_rng(0)
    points = np.dstack(np.meshgrid(xs, ys)) + random.uniform(-wobble, wobble, (len(ys), len(xs), 2))
    for lines in (points, points.transpose(1, 0, 2)):
        for line in lines if border else lines[1:-1]:
            ImageDraw.Draw(image).line(line.ravel().tolist(), rule, width)
    for (row, column), text in np.ndenumerate(np.array(cells)):
        for stroke in written(text, scale=0.5, at=(xs[column] + 30, ys[row] + 20)):
            ImageDraw.Draw(image).line(stroke.ravel().tolist(), 0, 4, joint="curve")
            ImageDraw.Draw(image).circle(tuple(stroke[0]), 2.5, 0)
    return image


def stroke_file(path, records):
    lines = (
        json.dumps({"label": label, "strokes": [np.asarray(stroke).tolist() for stroke in strokes]})
        for label, strokes in records
    )
    Path(path).write_text("\n".join(lines))
    return path


def sample(sign, label=None):
    return Sample(mark_of_strokes(Drawing.of(written(sign)).strokes), label or sign)


def finish(run, after_each_batch=lambda: None):
    """Train until the run ends, or `after_each_batch` returns True."""
    with closing(run.train()) as batches:
        for _ in batches:
            if after_each_batch():
                break
    return run.result


def tiny(name="Small"):
    return Model(Network([784, 3, 10], "tanh", "cross_entropy", seed=0), Card(name=name))
