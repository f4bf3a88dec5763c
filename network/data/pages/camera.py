"""Makes ink look photographed: on paper with patterns and specks, in uneven light, blurred and grainy."""

import io
from functools import cache

import numpy as np
from PIL import Image
from scipy import ndimage

from network.arrays import Floats
from network.data.pages.dice import Dice
from network.data.pages.printing import Size
from network.ink.page import stamp
from network.ink.photo.pixels import resized

SWATCH = 256  # pixels
SWATCHES = 200  # of each kind


def photographed(writing: Floats, rules: Floats, is_patterned: bool, dice: Dice) -> Floats:
    """Return a grey picture of the ink, from 0 for black to 1 for white."""
    size = writing.shape[0], writing.shape[1]
    is_screenshot = not is_patterned and dice.chance(0.18)
    # A thin pen is very faint once a large photo has been shrunk.
    strength = (
        dice.uniform(0.35, 1) if is_screenshot or is_patterned or dice.chance(0.5) else dice.log_uniform(0.04, 0.6)
    )
    rule_strength = min(strength * dice.log_uniform(0.12, 1.6 if strength > 0.25 else 3), 1)
    grey = (1 - strength * writing) * (1 - rule_strength * rules)
    if dice.chance(0.08):
        grey *= _tint(size, dice)
    if not is_screenshot:
        grey *= 1 - strength * _blemishes(writing, is_patterned, dice)
        grey *= _light(size, dice)
    grain = 0 if is_screenshot else strength * dice.log_uniform(0.002, 0.05) * _swatch("noise", size, dice)
    if strength > 0.25 and dice.chance(0.45):
        return _enlarged(grey, grain, dice)
    grey = _blurred(grey, dice) + grain
    return (grey.clip(0, 1) * 255).round() / 255 if dice.chance(0.3) else grey.clip(0, 1)


def desk_beyond(size: Size, dice: Dice) -> tuple[Floats, Floats]:
    """Return how far each pixel is off the sheet, from 0 to 1, and the grey of the cloth or wood that is there."""
    distance = np.max([_distance_from_a_line(size, dice) for _ in range(dice.choice([1, 1, 2, 3]))], axis=0)
    is_off = (distance + 0.5).clip(0, 1)
    cloth = dice.uniform(0.08, 0.9) * (
        1 + dice.log_uniform(0.004, 0.3) * _swatch(dice.choice(["cloth", "noise"]), size, dice)
    )
    return is_off, cloth.clip(0, 1)


def _blemishes(writing: Floats, is_patterned: bool, dice: Dice) -> Floats:
    """Return what darkens the paper besides the writing, as a share of the writing's strength."""
    size = writing.shape[0], writing.shape[1]
    dark = np.zeros(size, np.float32)
    if is_patterned or dice.chance(0.03):
        dark += dice.uniform(0.06, 0.38) * _swatch("pattern", size, dice)
    if dice.chance(0.45):
        dark += dice.log_uniform(0.01, 0.12) * np.abs(_swatch("cloth", size, dice))
    if dice.chance(0.12):  # writing on the other side shows through
        behind = np.roll(writing[:, ::-1], (dice.randint(5, 40), dice.randint(5, 40)), (0, 1))
        dark += dice.uniform(0.05, 0.28) * ndimage.gaussian_filter(behind, dice.uniform(0.7, 1.5))
    if dice.chance(0.25):
        count = dice.choice([1, 2, 5, 25])
        specks = dice.arrays.random((count, 2)) @ np.array([size[1], 1j * size[0]])
        dark += stamp(specks, size, dice.arrays.uniform(0.1, 0.75, count), dice.arrays.uniform(0.1, 0.8, count))
    if dice.chance(0.08):  # a crease
        dark += dice.uniform(0.05, 0.5) * np.exp(-np.abs(_distance_from_a_line(size, dice)) / dice.uniform(0.7, 4))
    if dice.chance(0.07):
        dark += dice.uniform(0.1, 1.3) * _blot(size, dice) * (ndimage.uniform_filter(writing, 15) < 0.02)
    return dark.clip(0, 0.9)


def _blot(size: Size, dice: Dice) -> Floats:
    """Return a solid patch, such as a punched hole, a stain or the narrow shadow of a sheet."""
    x = np.abs(np.arange(size[1], dtype=np.float32) - dice.uniform(0, size[1]))
    y = np.abs(np.arange(size[0], dtype=np.float32)[:, None] - dice.uniform(0, size[0]))
    if dice.chance(0.4):
        inside = dice.uniform(4, 12) - np.hypot(x, y)
    else:
        across, down = dice.sample([dice.uniform(3, 8), dice.uniform(20, 60)], 2)
        inside = np.minimum(across - x, down - y)
    return (inside / dice.log_uniform(0.7, 5) + 0.5).clip(0, 1)


def _light(size: Size, dice: Dice) -> Floats:
    patches = dice.arrays.standard_normal((dice.randint(2, 5), dice.randint(2, 5)))
    light = dice.uniform(0.5, 0.95) * np.exp(
        dice.log_uniform(0.01, 0.3) * resized(patches, size, Image.Resampling.BICUBIC)
    )
    if dice.chance(0.2):  # a shadow, with a hard edge or a soft one
        depth = (_distance_from_a_line(size, dice) / dice.log_uniform(0.7, 15)).clip(0, 1)
        light *= 1 - dice.uniform(0.1, 0.7) * depth
    return np.minimum(light, 1).astype(np.float32)


def _tint(size: Size, dice: Dice) -> Floats:
    """Return the light of a page with a coloured band or cell."""
    light = np.ones(size, np.float32)
    top, left = dice.randrange(size[0]), dice.randrange(size[1]) * dice.randint(0, 1)
    light[top : top + dice.randint(30, 70), left : left + dice.randint(40, 300)] = dice.uniform(0.45, 0.95)
    return light


def _distance_from_a_line(size: Size, dice: Dice) -> Floats:
    angle = dice.uniform(0, 7) if dice.chance(0.4) else dice.randrange(4) * np.pi / 2 + dice.gauss(0, 0.06)
    x = np.arange(size[1], dtype=np.float32) - dice.uniform(0, size[1])
    y = np.arange(size[0], dtype=np.float32)[:, None] - dice.uniform(0, size[0])
    return x * np.float32(np.cos(angle)) + y * np.float32(np.sin(angle))


def _blurred(grey: Floats, dice: Dice) -> Floats:
    return ndimage.gaussian_filter(grey, dice.log_uniform(0.25, 1.1), truncate=2.5)


def _enlarged(grey: Floats, grain: Floats | float, dice: Dice) -> Floats:
    """Return a picture as it is when it was taken with fewer pixels, perhaps saved as a JPEG, and then enlarged."""
    share = dice.uniform(0.3, 1)
    small = resized(grey, tuple(round(side * share) for side in grey.shape), Image.Resampling.HAMMING)
    small = small + np.broadcast_to(grain, grey.shape)[: small.shape[0], : small.shape[1]]
    if dice.chance(0.5):
        file = io.BytesIO()
        Image.fromarray((255 * small.clip(0, 1)).astype(np.uint8)).save(file, "JPEG", quality=dice.randint(45, 90))
        small = np.asarray(Image.open(file), np.float32) / 255
    return resized(small, grey.shape, Image.Resampling.BICUBIC).clip(0, 1)


def _swatch(kind: str, size: Size, dice: Dice) -> Floats:
    top, left = dice.randrange(SWATCH - size[0]), dice.randrange(SWATCH - size[1])
    return _made_swatch(kind, dice.randrange(SWATCHES))[top : top + size[0], left : left + size[1]]


@cache
def _made_swatch(kind: str, seed: int) -> Floats:
    """Return a "pattern" from 0 to 1, or "noise" or "cloth" with a spread of 1."""
    dice = Dice(seed)
    if kind == "pattern":
        return _pattern(dice)
    grain = (
        [dice.uniform(0, 0.8) * dice.choice([1, 1, 2.5])] * 2
        if kind == "noise"
        else [dice.log_uniform(0.4, 3) * dice.choice([1, 1, 6]) for _ in "yx"]
    )
    noise = ndimage.gaussian_filter(dice.arrays.standard_normal((SWATCH, SWATCH), np.float32), grain)
    swatch: Floats = noise / noise.std()
    return swatch


def _pattern(dice: Dice) -> Floats:
    """Return the fine curves or dots that are printed on a cheque."""
    y, x = np.indices((SWATCH, SWATCH))
    families = []
    for _ in range(dice.randint(1, 3)):
        angle = dice.choice([dice.uniform(0, np.pi), np.pi / 2, np.pi / 2, 0])
        bends = resized(dice.arrays.standard_normal((7, 7)), x.shape, Image.Resampling.BICUBIC)
        across = x * np.cos(angle) + y * np.sin(angle) + dice.choice([0, 2, 8, 20]) * bends
        families.append((0.5 + 0.5 * np.cos(2 * np.pi * across / dice.uniform(2.6, 9))) ** dice.uniform(1, 4))
    pattern = np.max(families, axis=0) if dice.chance(0.75) else 1 - np.prod(families, axis=0)
    return pattern.astype(np.float32)
