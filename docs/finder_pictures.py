"""Draws the manual's pictures of the finder. All their handwriting is generated, so that it needs no one's."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from network.data.formats.pictures import picture_of
from network.data.notation import Power, Stack
from network.data.pages.dice import Dice
from network.data.pages.examples import handwritten, small_stock
from network.data.pages.generator import PAGE, some_page
from network.finder.look import sigmoid
from network.finder.outputs import CELL, HEAT, KINDS
from network.finder.pictures import survey_picture
from network.resources import ASSETS
from network.training.finder_targets import true_marks

MARKS = [["17", "8", "25"], ["12", "", "12"], ["9", "14", "23"], ["20", "16", "36"]]
GROUND, INK, BLUE, ORANGE = "#f4f5f8", "#1b2030", "#2f62e6", (235, 110, 20)


def font(size):
    return ImageFont.truetype(ASSETS / "fonts" / "Inter-Medium.otf", size)


def write(page, text, size, at, dice):
    for stroke in handwritten(text, dice):
        points = (stroke * size + at).ravel().tolist()
        ImageDraw.Draw(page).line(points + points[-2:], (30, 50, 150), 4, joint="curve")
        ImageDraw.Draw(page).circle(points[:2], 2.4, (30, 50, 150))


def in_a_shadow(page):
    y, x = np.indices(page.size[::-1])
    light = 0.78 - 0.2 * np.tanh((x + 0.6 * y - 0.9 * page.width) / 130)
    rgb = light[..., None] * np.asarray(page.filter(ImageFilter.GaussianBlur(0.7)))
    return Image.fromarray((rgb + np.random.default_rng(0).normal(0, 2, rgb.shape)).clip(0, 255).astype(np.uint8))


def photo_of_a_marks_sheet():
    dice = Dice(1)
    xs, ys = 70 + 190 * np.arange(len(MARKS[0]) + 1), 70 + 105 * np.arange(len(MARKS) + 1)
    page = Image.new("RGBA", (xs[-1] + 70, ys[-1] + 70), (250, 247, 238))
    for line in [*((x, ys[0], x, ys[-1]) for x in xs), *((xs[0], y, xs[-1], y) for y in ys)]:
        ImageDraw.Draw(page).line(line, (70, 70, 70), 2)
    for (row, column), text in np.ndenumerate(np.array(MARKS)):
        if text:
            write(page, [*text], 48, (xs[column] + 26, ys[row] + 24), dice)
    page = page.rotate(-5, Image.Resampling.BICUBIC, expand=True)
    grain = Image.fromarray(dice.arrays.uniform(0.6, 1, (400, 20)).astype(np.float32)).resize((1000, 800))
    desk = Image.fromarray((np.asarray(grain)[..., None] * [170, 120, 75]).astype(np.uint8))
    desk.paste(page, (120, 90), page)
    return in_a_shadow(desk)


def grey(page, zoom):
    image = Image.fromarray((255 - 255 * page[..., 0]).astype(np.uint8)).convert("RGB")
    return image.resize((round(image.width * zoom), round(image.height * zoom)), Image.Resampling.BICUBIC)


def draw_heat_and_boxes(path):
    page = Image.new("RGB", (860, 250), (250, 247, 238))
    for y in range(28, page.height, 70):
        ImageDraw.Draw(page).line((0, y, page.width, y + 6), (170, 185, 215), 2)
    write(page, [*"4.5+", Stack(["1"], ["2"]), "×", "3", Power(["2"])], 68, (40, 35), Dice(3))
    photo = in_a_shadow(page)
    look = survey_picture(picture_of(photo)).looks[0]
    zoom = 520 / look.page.shape[1]
    seen, boxed = grey(look.page, zoom), grey(look.page, zoom)
    heat = sigmoid(look.outputs[..., HEAT.start]).repeat(CELL, axis=0).repeat(CELL, axis=1)
    glow = Image.fromarray((255 * heat).astype(np.uint8)).resize(seen.size, Image.Resampling.NEAREST)
    hot = Image.composite(Image.new("RGB", seen.size, ORANGE), seen.point(lambda value: 170 + value // 3), glow)
    found = look.detections
    for box, kinds in zip(
        found.boxes[found.chances > 0.5] * zoom, found.traits.kinds[found.chances > 0.5], strict=True
    ):
        ImageDraw.Draw(boxed).rectangle((box + np.array([-2, -2, 2, 2])).tolist(), outline=BLUE, width=2)
        ImageDraw.Draw(boxed).text((box[2] + 4, box[1] - 2), KINDS[kinds.argmax()], BLUE, font(13), anchor="lm")
    panels = {"The photo": photo, "The page that the finder sees": seen, "Its heat": hot, "Its boxes and kinds": boxed}
    figure = Image.new("RGB", (2 * (seen.width + 16) + 16, 2 * (seen.height + 52) + 8), GROUND)
    for place, (title, panel) in enumerate(panels.items()):
        left, top = 16 + place % 2 * (seen.width + 16), 44 + place // 2 * (seen.height + 52)
        ImageDraw.Draw(figure).text((left, top - 30), f"{place + 1}. {title}", INK, font(18))
        figure.paste(panel.resize(seen.size, Image.Resampling.LANCZOS), (left, top))
    figure.quantize(128).save(path, optimize=True)


def draw_generated_pages(path):
    dice = Dice(5)
    height, width = PAGE
    figure = Image.new("RGB", (6 * (width + 8) + 8, 3 * (height + 8) + 8), "#c8ccd4")
    for place in range(18):
        generated = some_page(small_stock(), dice, is_strip=False, is_photo=place % 3 > 0)
        panel = grey(generated.page, 1)
        marks = true_marks(generated)
        for box in marks.boxes[marks.is_readable]:
            ImageDraw.Draw(panel).rectangle((box + np.array([-1, -1, 1, 1])).tolist(), outline="#7fa2f5")
        figure.paste(panel, (8 + place % 6 * (width + 8), 8 + place // 6 * (height + 8)))
    figure.quantize(64).save(path, optimize=True)
