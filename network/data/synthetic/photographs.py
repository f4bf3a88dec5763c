"""This module makes samples that look photographed: print and handwriting that is thin, bold, blurred or broken."""

import tomllib
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw
from scipy import ndimage

from network.arrays import Floats, Mask
from network.data.dataset import NONE, Dataset, Sample
from network.data.synthetic.styles import in_some_hand, non_digits
from network.data.synthetic.templates import HASTY, load_styles
from network.data.synthetic.thinning import thinned
from network.ink.marks import SIDE, to_bytes, to_floats
from network.ink.photo.cutout import Cutout
from network.ink.photo.pixels import cropped, resized
from network.resources import ASSETS
from network.stopping import stop_if_asked

PRINTED = 0.2  # the share of samples that come from a font
TRACED = 0.42  # the share that are real digits, written again with another pen. The rest are generated handwriting.
NON_DIGITS = 0.13  # the share that are not digits
CROWDED = 0.35  # the share of handwriting that was cut out from between neighbours
HEIGHT = 48  # pixels, before the camera shrinks it
PALEST = 0.27  # of full ink. Anything paler is paper.
MARGIN = 10  # pixels around a digit, for scraps of its neighbours


@cache
def _printed_glyphs() -> dict[str, list[Floats]]:
    """Return the ink of each character in every font. assets/print/fonts.toml says who made the fonts."""
    folder = ASSETS / "print"
    about = tomllib.loads((folder / "fonts.toml").read_text(encoding="utf-8"))
    with (folder / "glyphs.png").open("rb") as file:
        sheet = to_floats(np.asarray(Image.open(file)))
    columns = sheet.reshape(-1, about["cell"], len(about["signs"]), about["cell"]).transpose(2, 0, 1, 3)
    return {sign: [cropped(cell)[0] for cell in cells] for sign, cells in zip(about["signs"], columns, strict=True)}


def _skeleton(frame: Floats) -> Mask:
    """Return the line along the middle of a scanned digit's ink, at twice its size."""
    return thinned(resized(frame.reshape(SIDE, SIDE), (2 * SIDE, 2 * SIDE)) > 0.38 * frame.max())


def reframed(scans: Dataset) -> Dataset:
    """Return scanned samples as the reader would frame them: cropped, fully inked, and with an even pen."""
    frames = []
    for pixels in scans.pixels:
        stop_if_asked()
        ink = resized(to_floats(pixels).reshape(SIDE, SIDE), (2 * SIDE, 2 * SIDE), Image.Resampling.BICUBIC)
        ink = _thresholded(ink / _strength_of(ink), PALEST)
        frames.append(Cutout.of(cropped(ink)[0]).to_frame() if ink.any() else to_floats(pixels))
    return replace(scans, pixels=to_bytes(np.array(frames)))


def photograph(count: int, real: Dataset, random: Generator) -> Dataset:
    """Make `count` new samples with the labels of `real`. Some are its own digits, written again with another pen."""
    samples: list[Sample] = []
    while len(samples) < count:
        stop_if_asked()
        label = NONE if NONE in real.labels and random.random() < NON_DIGITS else str(random.integers(10))
        kind = random.random()
        if kind < PRINTED:
            ink = _printed(label, random)
        elif kind < PRINTED + TRACED and label != NONE:
            sample = real[int(random.integers(len(real)))]
            label = str(sample.label)
            ink = _with_a_pen(_cut_out(_skeleton(sample.ink.to_frame()), random), random)
        else:
            ink = _with_a_pen(_cut_out(_written(label, random), random), random)
        seen = _through_a_camera(ink, random)
        if seen.any():
            samples.append(Sample(Cutout.of(cropped(seen)[0]), label))
    return Dataset.of(samples).for_labels(real.labels)


def _printed(label: str, random: Generator) -> Floats:
    """Print a digit or some other character in a random font, a little wider or narrower."""
    glyphs = _printed_glyphs()
    character = random.choice(list(glyphs)[10:]) if label == NONE else label  # The first ten are the digits.
    fonts = glyphs[character]
    ink = fonts[random.integers(len(fonts))]
    width = HEIGHT * ink.shape[1] / len(ink) * np.exp(random.normal(0, 0.12))
    return resized(ink, (HEIGHT, max(2, round(width))))


def _written(label: str, random: Generator) -> Mask:
    """Generate a handwritten digit or non-digit, as a line that is one pixel wide."""
    paths = non_digits(1, random) if label == NONE else load_styles("digits").one(label, random, HASTY)
    paths = in_some_hand(paths, random)
    scale = HEIGHT / max(np.ptp(paths.x), np.ptp(paths.y))
    image = Image.new("1", (HEIGHT + 2, HEIGHT + 2))
    for stroke in paths.strokes():
        points = (stroke - [paths.x.min(), paths.y.min()]) * scale + 0.5
        if len(points) == 1:  # A line needs two points.
            points = points.repeat(2, axis=0)
        ImageDraw.Draw(image).line(points.ravel().tolist(), 1)
    return np.asarray(image)


def _cut_out(line: Mask, random: Generator) -> Mask:
    """Make some marks look as if they were cut out from between their neighbours, which is never exact."""
    if random.random() > CROWDED:
        return line
    ink = cropped(line)[0]
    height, width = ink.shape
    if width < 0.3 * height:  # With scraps beside it, a plain 1 could be anything.
        return line
    image = Image.fromarray(np.pad(ink, MARGIN))
    for _ in ("left", "right"):
        _cut_on_the_left(image, width, height, random)
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if random.random() < 0.16:  # a piece of the ruled line that it stood on, or of the one above
        left = MARGIN + random.uniform(-0.2, 0.5) * width
        y = MARGIN + height + random.uniform(-3, 3)
        if random.random() >= 0.75:
            y = random.uniform(0, MARGIN / 2)
        ImageDraw.Draw(image).line((left, y, left + random.uniform(0.2, 0.8) * width, y), 1)
    if random.random() < 0.1:  # a decimal point at its foot
        x = MARGIN + random.uniform(0.3, 1.1) * width
        y = MARGIN + height + random.uniform(-4, 6)
        ImageDraw.Draw(image).line((x, y, x - random.uniform(0, 2), y + random.uniform(0, 3)), 1)
    slant = random.uniform(-0.1, 0.35)
    shear = (1, slant, -max(slant, 0) * image.height, 0, 1, 0)
    size = (image.width + image.height // 2, image.height)
    return np.asarray(image.transform(size, Image.Transform.AFFINE, shear))


def _cut_on_the_left(image: Image.Image, width: int, height: int, random: Generator) -> None:
    """Perhaps add a scrap of a neighbour on the left of a mark, or cut a little of the mark off."""
    pen = ImageDraw.Draw(image)
    points = np.argwhere(np.asarray(image))[:, ::-1]  # as x and y
    x, y = points[points[:, 0].argmin()]  # the leftmost ink
    kind = random.random()
    kept = random.uniform(1, 6)  # pixels to the left of that
    if kind < 0.25:  # the edge of a round neighbour
        radius = random.uniform(0.15, 0.5) * height
        right = x + random.uniform(-1, 3)
        y = y + random.normal(0, 4)
        pen.ellipse((right - 2 * radius, y - radius, right, y + radius), outline=1)
    elif kind < 0.5:  # a line that joins it to its neighbour
        start = random.choice(points[points[:, 0] < x + 0.4 * width])
        kept = random.uniform(1, MARGIN)
        pen.line((*start, x - MARGIN, start[1] + random.normal(0, 5)), 1)
    elif kind < 0.6:  # a cut that takes too much
        kept = -random.uniform(0, 0.08) * width
    pen.rectangle((-MARGIN, 0, x - kept - 1, image.height), 0)


def _with_a_pen(line: Mask, random: Generator) -> Floats:
    """Thicken a thin line with a pen of a random, uneven width."""
    distance = ndimage.distance_transform_edt(~np.pad(cropped(line)[0], 6))
    radius = np.exp(random.uniform(np.log(0.6), np.log(4))) * (1 + 0.2 * _smooth_noise(distance.shape, 5, random))
    ink: Floats = (radius + 0.5 - distance).clip(0, 1)
    return ink


def _through_a_camera(ink: Floats, random: Generator) -> Floats:
    """Make ink uneven, blurred, small and noisy, and then separate it from the paper as the reader would."""
    ink = np.pad(ink, 5)
    ink = ink * (1 + random.choice([0, 0.1, 0.3]) * _smooth_noise(ink.shape, 9, random)).clip(0, 1.2)
    scale = np.exp(random.uniform(np.log(0.33), np.log(1)))
    blurred = ndimage.gaussian_filter(ink.astype(np.float32), random.uniform(0.2, 1.3) / max(scale, 0.55))
    seen = resized(blurred, tuple(round(side * scale) for side in ink.shape))
    seen = seen / _strength_of(seen) + random.uniform(0, 0.05) * random.standard_normal(seen.shape)
    return _thresholded(seen, PALEST * random.uniform(0.8, 1.4))


def _strength_of(ink: Floats) -> float:
    """Return how dark the solid part of the ink is."""
    return float(np.percentile(ink[ink >= PALEST * ink.max()], 85)) + 1e-6


def _thresholded(ink: Floats, palest: float) -> Floats:
    """Turn whatever is paler than `palest` into paper, and whatever is nearly full ink into full ink."""
    kept: Floats = np.minimum(ink / 0.85, 1) * (ink > palest)
    return kept


def _smooth_noise(shape: tuple[int, ...], patches: int, random: Generator) -> Floats:
    return resized(random.standard_normal((patches, patches)), shape, Image.Resampling.BICUBIC)
