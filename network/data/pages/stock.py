"""The shapes that pages are written with: from stroke templates, from scanned digits and from fonts."""

import string
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from network.arrays import Bytes, Floats, Integers
from network.data.mnist import mnist
from network.data.pages.dice import Dice
from network.data.pages.glyphs import OTHER, Shape
from network.data.synthetic.doodles import doodle
from network.data.synthetic.styles import in_some_hand
from network.data.synthetic.templates import HASTY, STEADY, load_styles
from network.ink.framing import Paths
from network.ink.marks import SIDE, to_floats
from network.ink.photo.pixels import cropped, resized
from network.ink.photo.thinning import thinned
from network.resources import ASSETS

FONT_SIGNS = string.digits + string.ascii_letters + ".,:-−+×*÷/=()%!?#$£€&@<>"
FONT_HEIGHT = 40  # pixels to a digit
TRACED_HEIGHT = 52  # pixels
HELD_BACK = 12  # one in so many scanned digits
LIKE_SIGNS = ("lines", "crosses", "percent")  # shapes that are no digits, but may well be signs


class Sort(NamedTuple):
    """One sign of a font. Its lengths are in pixels, of which `FONT_HEIGHT` make a digit."""

    filled: Shape
    traced: Shape  # its middle line, for a pen to follow
    middle: complex  # from where the sign begins, on the middle of the line
    advance: float


Font = dict[str, Sort]


class Stock:
    """Many shapes of each sign, made in advance, since that is far quicker than making them one by one."""

    def __init__(self, fonts: Sequence[Font], scripts: Sequence[Font], scans: Iterable[tuple[str, Floats]]) -> None:
        self.fonts = fonts
        self.scripts = scripts  # fonts that look like handwriting
        self.drawn: dict[str, list[Shape]] = {}
        self.neat: dict[str, list[Shape]] = {}  # digits just as their templates have them
        self.traced: dict[str, list[Shape]] = defaultdict(list)
        for digit, ink in scans:
            ink = cropped(ink * (ink > 0.2 * ink.max()))[0]
            enlarged = resized(ink, tuple(round(side * TRACED_HEIGHT / max(ink.shape)) + 1 for side in ink.shape))
            self.traced[digit].append(Shape.of_pixels(thinned(enlarged > 0.38 * enlarged.max()), is_filled=False))

    def draw_afresh(self, count: int, dice: Dice) -> None:
        """Replace the shapes that come from templates with `count` new ones of each sign."""
        random = dice.arrays
        digits, signs, letters, shapes = map(load_styles, ("digits", "signs", "letters", "shapes"))
        for number, digit in enumerate(digits.signs):
            self.drawn[digit] = _shapes(in_some_hand(digits.write([number] * count, random, HASTY), random))
            self.neat[digit] = _shapes(digits.write([number] * (count // 4 + 1), random, STEADY / 2))
        for number, sign in enumerate(signs.signs):
            self.drawn[sign] = _shapes(signs.write([number] * count, random, STEADY))
        for number, letter in enumerate(letters.signs):
            self.drawn[letter] = _shapes(in_some_hand(letters.write([number] * (count // 4 + 1), random), random))
        self.drawn["%"] = _shapes(in_some_hand(shapes.write([shapes.signs.index("percent")] * count, random), random))
        unlike_signs = [number for number, name in enumerate(shapes.signs) if name not in LIKE_SIGNS]
        self.drawn[OTHER] = _shapes(in_some_hand(shapes.write(random.choice(unlike_signs, count), random), random))
        self.drawn[OTHER] += _shapes(in_some_hand(Paths.of([doodle(random) for _ in range(2 * count)]), random))


def _shapes(paths: Paths) -> list[Shape]:
    ends = paths.counts.cumsum()[:-1]
    return list(map(Shape.centred, np.split(paths.x + 1j * paths.y, ends), np.split(paths.is_lifted, ends)))


def load_stock(fonts: Path, extra: Path | None, is_held_back: bool) -> Stock:
    """Trace MNIST's training digits, and those of an .npz file with `pictures` and `labels`.

    Some are held back from the finder, so that its scoring can be fitted on digits that it has never seen.
    """

    def own(labels: Integers, pictures: Bytes) -> list[tuple[str, Floats]]:
        is_own = (np.arange(len(labels)) % HELD_BACK == 0) == is_held_back
        return list(zip(map(str, labels[is_own]), to_floats(pictures[is_own]), strict=True))

    digits = mnist("train")
    scans = own(digits.classes, digits.pixels.reshape(-1, SIDE, SIDE))
    if extra:
        with np.load(extra) as file:
            scans += own(file["labels"], file["pictures"]) * 3  # or MNIST's would swamp them
    return Stock(_fonts_in(fonts, "family"), _fonts_in(fonts, "script"), scans)


def _fonts_in(folder: Path, group: str) -> list[Font]:
    """Load the fonts of a group in assets/print/fonts.toml. The folder may hold them at any depth."""
    families = tomllib.loads((ASSETS / "print" / "fonts.toml").read_text(encoding="utf-8"))[group]
    paths = sorted(folder.rglob("*.[ot]tf"))
    faces = [face for family in families for face in family["faces"]]
    return [load_font(next(path for path in paths if path.match(face))) for face in faces]


def load_font(path: Path) -> Font:
    """Draw each sign that the font has."""
    font = ImageFont.truetype(path, 200)
    font = font.font_variant(size=200 * FONT_HEIGHT / -font.getbbox("8", anchor="ls")[1])

    def ink_of(sign: str) -> Image.Image:
        image = Image.new("L", (4 * FONT_HEIGHT, 4 * FONT_HEIGHT))
        ImageDraw.Draw(image).text((FONT_HEIGHT, 2.5 * FONT_HEIGHT), sign, 255, font, anchor="ls")
        return image

    missing = ink_of("\uffff")
    sorts = {}
    for sign in FONT_SIGNS:
        image = ink_of(sign)
        pixels = np.asarray(image) > 110
        if pixels.any() and image != missing:
            box = cropped(pixels)[1]
            middle = complex(box.left + box.right, box.top + box.bottom) / 2 - complex(1, 2) * FONT_HEIGHT
            filled = Shape.of_pixels(pixels, is_filled=True)
            traced = Shape.of_pixels(thinned(pixels), is_filled=False)
            sorts[sign] = Sort(filled, traced, middle, font.getlength(sign))
    return sorts
