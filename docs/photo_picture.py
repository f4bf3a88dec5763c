"""Draws the figure of a photo after each step. The photo is made up, so that it needs no one's handwriting."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from network import read
from network.data.synthetic.lines import write_line
from network.ink.photo.geometry import squared_up, warped
from network.ink.photo.steps import scan

MARKS = [["17", "8", "25"], ["12", "", "12"], ["9", "14", "23"], ["20", "16", "36"]]
CELL, MARGIN, PANEL = (190, 105), 70, (400, 320)
TITLES = {"paper": "Paper", "ink": "Ink", "level": "Level", "rules": "Without rules"}


def photo_of_a_marks_sheet(marks=MARKS, seed=1):
    random = np.random.default_rng(seed)
    xs, ys = (MARGIN + step * np.arange(count + 1) for step, count in zip(CELL, np.shape(marks)[::-1], strict=True))
    page = Image.new("RGBA", (xs[-1] + MARGIN, ys[-1] + MARGIN), (250, 247, 238))
    pen = ImageDraw.Draw(page)
    for line in [*((x, ys[0], x, ys[-1]) for x in xs), *((xs[0], y, xs[-1], y) for y in ys)]:
        pen.line(line, (70, 70, 70), 2)
    for (row, column), text in np.ndenumerate(np.array(marks)):
        glyphs = write_line(str(text), False, random, [[]] * len(text))[: len(text)] if text else []
        for stroke in (stroke for _, glyph in glyphs for stroke in glyph):
            points = (stroke * 48 + [xs[column] + 22, ys[row] + 30]).ravel().tolist()
            pen.line(points + points[-2:], (30, 50, 150), 4, joint="curve")
            pen.circle(points[:2], 2.4, (30, 50, 150))
    page = page.rotate(4, Image.Resampling.BICUBIC, fillcolor=(250, 247, 238))  # as if it was badly photocopied
    matrix, box = squared_up(np.array([(230.0, 110), (820, 160), (900, 720), (110, 660)]))
    flat = np.asarray(page.resize((round(box.width), round(box.height)), Image.Resampling.LANCZOS))
    seen = Image.fromarray(warped(flat, np.linalg.inv(matrix), (1000, 800)))
    grain = np.asarray(Image.fromarray(random.uniform(0.6, 1, (400, 20)).astype(np.float32)).resize(seen.size))
    desk = Image.fromarray((grain[..., None] * [170, 120, 75]).astype(np.uint8))
    desk.paste(seen, mask=seen)
    y, x = np.indices((800, 1000))
    light = 0.78 - 0.2 * np.tanh((x + 0.6 * y - 900) / 130)
    rgb = light[..., None] * np.asarray(desk.filter(ImageFilter.GaussianBlur(0.7))) + random.normal(
        0, 2, (800, 1000, 3)
    )
    return Image.fromarray(rgb.clip(0, 255).astype(np.uint8))


def _table_of(texts):
    image, font = Image.new("RGB", PANEL, "white"), ImageFont.load_default(30)
    width, height = (PANEL[0] - 40) / len(texts[0]), (PANEL[1] - 40) / len(texts)
    for (row, column), text in np.ndenumerate(np.array(texts)):
        left, top = 20 + column * width, 20 + row * height
        ImageDraw.Draw(image).rectangle((left, top, left + width, top + height), outline="#c8ccd4")
        ImageDraw.Draw(image).text((left + width / 2, top + height / 2), text, "#1b2030", font, anchor="mm")
    return image


def draw_the_steps(path):
    photo = photo_of_a_marks_sheet()
    panels = {"The photo": photo}

    def keep(step, picture):
        grey = picture if picture.ndim == 3 else (255 - 255 * picture / picture.max()).astype(np.uint8)
        panels[TITLES[step]] = Image.fromarray(grey)

    scan(np.asarray(photo), np.eye(3), keep)
    panels["Read, cell by cell"] = _table_of(read(photo).tables[0])
    figure = Image.new("RGB", (3 * (PANEL[0] + 16) + 16, 2 * (PANEL[1] + 52) + 8), "#f4f5f8")
    for place, (title, panel) in enumerate(panels.items()):
        left, top = 16 + place % 3 * (PANEL[0] + 16), 44 + place // 3 * (PANEL[1] + 52)
        ImageDraw.Draw(figure).text((left, top - 30), f"{place + 1}. {title}", "#1b2030", ImageFont.load_default(20))
        figure.paste(panel.resize(PANEL, Image.Resampling.LANCZOS), (left, top))
    figure.quantize(128).save(path, optimize=True)
