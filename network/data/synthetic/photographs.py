"""Samples as they come out of a photo: print and pens that are thin, bold, blurred, broken or blotted."""

import tomllib
from functools import cache

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw
from scipy import ndimage

from network.arrays import Floats, Mask
from network.data.dataset import NONE, Dataset, Sample
from network.data.synthetic.styles import in_some_hand, non_digits
from network.data.synthetic.templates import HASTY, load_styles
from network.ink.marks import SIDE, to_floats
from network.ink.photo.cutout import Cutout
from network.ink.photo.pixels import cropped, resized
from network.ink.photo.thinning import thinned
from network.resources import ASSETS
from network.stopping import stop_if_asked

PRINTED, TRACED = 0.27, 0.27  # their shares. The rest are generated handwriting.
NON_DIGITS = 0.13
CROWDED = 0.55  # the share of handwriting that was cut out from between neighbours
HEIGHT = 48  # pixels, before the camera shrinks it
ROOM = 10  # pixels round a digit, for scraps


@cache
def printed_glyphs() -> dict[str, list[Floats]]:
    """For each sign, its ink in every face. assets/print/fonts.toml has the fonts' credit."""
    folder = ASSETS / "print"
    about = tomllib.loads((folder / "fonts.toml").read_text(encoding="utf-8"))
    with (folder / "glyphs.png").open("rb") as file:
        sheet = to_floats(np.asarray(Image.open(file)))
    columns = sheet.reshape(-1, about["cell"], len(about["signs"]), about["cell"]).transpose(2, 0, 1, 3)
    return {sign: [cropped(cell)[0] for cell in cells] for sign, cells in zip(about["signs"], columns, strict=True)}


def middle_line(frame: Floats) -> Mask:
    """Of a scanned digit, at twice its size."""
    return thinned(resized(frame.reshape(SIDE, SIDE), (2 * SIDE, 2 * SIDE)) > 0.4)


def photograph(count: int, real: Dataset, random: Generator) -> Dataset:
    """New samples with the labels of `real`, some of them its own digits written again with another pen."""
    samples: list[Sample] = []
    while len(samples) < count:
        stop_if_asked()
        label = NONE if NONE in real.labels and random.random() < NON_DIGITS else str(random.integers(10))
        kind = random.random()
        if kind < PRINTED:
            ink = _printed(label, random)
        elif kind < PRINTED + TRACED and label != NONE:
            sample = real[int(random.integers(len(real)))]
            ink, label = _with_a_pen(_cut_out(middle_line(sample.ink.frame), random), random), str(sample.label)
        else:
            ink = _with_a_pen(_cut_out(_written(label, random), random), random)
        if (seen := _through_a_camera(ink, random)).any():
            samples.append(Sample(Cutout.of(cropped(seen)[0]), label))
    return Dataset.of(samples).for_labels(real.labels)


def _printed(label: str, random: Generator) -> Floats:
    glyphs = printed_glyphs()
    faces = glyphs[random.choice(list(glyphs)[10:]) if label == NONE else label]
    ink = faces[random.integers(len(faces))]
    return resized(ink, (HEIGHT, max(2, round(HEIGHT * ink.shape[1] / len(ink) * np.exp(random.normal(0, 0.12))))))


def _written(label: str, random: Generator) -> Mask:
    paths = in_some_hand(
        non_digits(1, random) if label == NONE else load_styles("digits").one(label, random, HASTY), random
    )
    scale = HEIGHT / max(np.ptp(paths.x), np.ptp(paths.y))
    image = Image.new("1", (HEIGHT + 2, HEIGHT + 2))
    for stroke in paths.strokes():
        ImageDraw.Draw(image).line(
            ((stroke - [paths.x.min(), paths.y.min()]) * scale + 0.5).ravel().tolist() * (1 + (len(stroke) == 1)), 1
        )
    return np.asarray(image)


def _cut_out(line: Mask, random: Generator) -> Mask:
    """A cut is never exact: it leaves a neighbour's edge or a joining trail, or takes a little too much."""
    if random.random() > CROWDED:
        return line
    height, width = (ink := cropped(line)[0]).shape
    if width < 0.3 * height:  # with scraps, a bare 1 could be anything
        return line
    image = Image.fromarray(np.pad(ink, ROOM))
    for _ in ("left", "right"):
        _cut_on_the_left(image, width, height, random)
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if random.random() < 0.16:  # what is left of the line that it stood on, or of the one above
        left, y = ROOM + random.uniform(-0.2, 0.5) * width, ROOM + height + random.uniform(-3, 3)
        y = y if random.random() < 0.75 else random.uniform(0, ROOM / 2)
        ImageDraw.Draw(image).line((left, y, left + random.uniform(0.2, 0.8) * width, y), 1)
    if random.random() < 0.1:  # a point at its foot
        x, y = ROOM + random.uniform(0.3, 1.1) * width, ROOM + height + random.uniform(-4, 6)
        ImageDraw.Draw(image).line((x, y, x - random.uniform(0, 2), y + random.uniform(0, 3)), 1)
    leaning = (1, slant := random.uniform(-0.1, 0.35), -max(slant, 0) * image.height, 0, 1, 0)
    return np.asarray(image.transform((image.width + image.height // 2, image.height), Image.Transform.AFFINE, leaning))


def _cut_on_the_left(image: Image.Image, width: int, height: int, random: Generator) -> None:
    points, pen, kind = np.argwhere(np.asarray(image))[:, ::-1], ImageDraw.Draw(image), random.random()
    (x, y), kept = points[points[:, 0].argmin()], random.uniform(1, 6)
    if kind < 0.25:  # a round neighbour
        radius, right, y = random.uniform(0.15, 0.5) * height, x + random.uniform(-1, 3), y + random.normal(0, 4)
        pen.ellipse((right - 2 * radius, y - radius, right, y + radius), outline=1)
    elif kind < 0.5:  # a trail
        start, kept = random.choice(points[points[:, 0] < x + 0.4 * width]), random.uniform(1, ROOM)
        pen.line((*start, x - ROOM, start[1] + random.normal(0, 5)), 1)
    elif kind < 0.6:  # a bite
        kept = -random.uniform(0, 0.08) * width
    pen.rectangle((-ROOM, 0, x - kept - 1, image.height), 0)


def _with_a_pen(line: Mask, random: Generator) -> Floats:
    distance = ndimage.distance_transform_edt(~np.pad(cropped(line)[0], 6))
    radius = np.exp(random.uniform(np.log(0.6), np.log(4))) * (1 + 0.2 * _patchy(distance.shape, 5, random))
    ink: Floats = (radius + 0.5 - distance).clip(0, 1)
    return ink


def _through_a_camera(ink: Floats, random: Generator) -> Floats:
    """Uneven, blurred, small and grainy, and then told from its paper as a blot is."""
    ink = np.pad(ink, 5)
    ink = ink * (1 + random.choice([0, 0.1, 0.3]) * _patchy(ink.shape, 9, random)).clip(0, 1.2)
    scale = np.exp(random.uniform(np.log(0.28), np.log(1.4)))
    blurred = ndimage.gaussian_filter(ink.astype(np.float32), random.uniform(0.2, 1.3) / max(scale, 0.55))
    seen = resized(blurred, tuple(round(side * scale) for side in ink.shape))
    strength = np.percentile(seen[seen >= 0.3 * seen.max()], 85) + 1e-6
    seen = seen / strength + random.uniform(0, 0.05) * random.standard_normal(seen.shape)
    kept: Floats = np.minimum(seen / 0.85, 1) * (seen > random.uniform(0.22, 0.4))
    return kept


def _patchy(shape: tuple[int, ...], patches: int, random: Generator) -> Floats:
    return resized(random.standard_normal((patches, patches)), shape, Image.Resampling.BICUBIC)
