"""Draws the splitter's real candidates for one line, with the chain that the search chose."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from network import load_model
from network.ink.drawing import Drawing
from network.reading.candidates import Line
from network.reading.line_reader import LineReader
from network.reading.lines import in_order
from network.reading.parts import pieces_of, whole
from network.reading.search import best_chain
from network.reading.splitter import judge

STROKES = [  # 4.5+7, with a 4 and a 5 of two strokes each
    [(26, 0), (2, 62), (62, 62)],
    [(48, 22), (46, 100)],
    [(84, 97), (86, 100)],
    [(118, 4), (112, 44), (136, 38), (158, 52), (160, 78), (140, 99), (110, 92)],
    [(122, 4), (172, 0)],
    [(190, 56), (244, 55)],
    [(217, 28), (218, 84)],
    [(266, 4), (324, 2), (290, 100)],
]
MARGIN = 40
INK, BLUE, GREY, FAINT = "#1b2230", "#0b62b0", "#5d6673", "#d3d8df"


def draw_the_search(path):
    ink, reader = Drawing.of(STROKES), LineReader(load_model())
    line = Line(in_order([whole(stroke) for stroke in ink.strokes], False), False)
    chosen = {
        option.candidate: option.text
        for option, _ in best_chain(reader.options(ink, line, line.candidates, {}), [1] * len(line.parts)).options
    }
    shown = {
        each: 1 - chances[-1]
        for each, chances in zip(line.candidates, judge(line, line.candidates), strict=True)
        if each.skipped < 0 and each.end - each.first < 4
    }
    step = 200
    image = Image.new("RGB", (2 * MARGIN + step * len(line.parts), 1260), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(30)

    def write(parts, left, top, scale, colour):
        strokes = [piece.points for part in parts for piece in pieces_of(part.keys)]
        xs = np.concatenate(strokes)[:, 0]
        for stroke in strokes:
            points = [tuple(each) for each in (stroke - [(xs.min() + xs.max()) / 2, 0]) * scale + [left, top]]
            draw.line(points, colour, 6, joint="curve")
            for end in (points[0], points[-1]):
                draw.circle(end, 3.5, colour)

    draw.text((MARGIN, 24), "The ink", GREY, font)
    write(line.parts, image.width / 2, 50, 1.9, INK)
    draw.text(
        (MARGIN, 280),
        "Every run of strokes, and the splitter's chance that it is one whole mark. The best chain is blue.",
        GREY,
        font,
    )
    lanes = []
    for candidate, chance in sorted(shown.items(), key=lambda each: (each[0].end - each[0].first, each[0])):
        span = set(candidate.members)
        lane = next((each for each in lanes if not each & span and each.size == len(span)), None)
        if lane is None:
            lanes.append(lane := Lane(len(span)))
        lane |= span
        left, right, top = (
            MARGIN + step * candidate.first + 6,
            MARGIN + step * candidate.end - 6,
            340 + 150 * next(number for number, each in enumerate(lanes) if each is lane),
        )
        colour = BLUE if candidate in chosen else GREY
        draw.rounded_rectangle(
            (left, top, right, top + 136),
            14,
            outline=BLUE if candidate in chosen else FAINT,
            width=7 if candidate in chosen else 2,
        )
        write([line.parts[index] for index in candidate.members], (left + right) / 2 - 36, top + 24, 0.85, colour)
        draw.text((right - 16, top + 68), f"{min(chance, 0.99):.0%}", colour, font, anchor="rm")
    image.crop((0, 0, image.width, 360 + 150 * len(lanes))).reduce(2).save(path, optimize=True)


class Lane(set):
    """A row of the picture: the strokes that its candidates, all of one size, take up."""

    def __init__(self, size):
        self.size = size
