"""This module makes up doodles, from which the "not a digit" output learns.

A random squiggle often looks like a 2, 3 or 7, and a network that learned to refuse it would refuse real digits too. So
each kind of doodle here has more parts or more turns than any digit has.

Points are complex numbers, x + iy, so that one multiplication turns and scales them.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from network.arrays import Floats, Points
from network.data.synthetic.templates import spline

_RING = np.exp(1j * np.linspace(0, 2 * np.pi, 19))
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])

T = TypeVar("T")


def doodle(random: Generator) -> list[Floats]:
    """Return the strokes of a random doodle, which is about 1 across, as rows of x and y."""
    draw = _one_of(_KINDS, random)
    strokes = draw(random)
    points = np.concatenate(strokes)
    size = max(np.ptp(points.real), np.ptp(points.imag))
    return [(stroke / size).astype(complex).view(float).reshape(-1, 2) for stroke in strokes]


def _one_of(choices: Sequence[T], random: Generator) -> T:
    """Pick one at random. `Generator.choice` would make an array of them, which is slow and changes their type."""
    return choices[int(random.integers(len(choices)))]


def _offset(random: Generator, spread: float) -> complex:
    return complex(random.random() - 0.5, random.random() - 0.5) * 2 * spread


def _direction(random: Generator) -> complex:
    return complex(np.exp(2j * np.pi * random.random()))


def _squashed(stroke: Points, random: Generator, spread: float = 0.35) -> Points:
    """Make a stroke wider or narrower at random."""
    return stroke.real * np.exp(spread * random.normal()) + 1j * stroke.imag


def _outline(random: Generator) -> Points:
    """Draw a ring, a box, a polygon or a blob, about 2 across."""
    kind = random.random()
    if kind < 0.35:
        return _squashed(_RING, random)
    if kind < 0.7:
        return _squashed(_SQUARE + random.normal(0, 0.08, 5), random, 0.45)
    if kind < 0.82:
        polygon = 1.2 * np.exp(2j * np.pi * np.linspace(0, 1, random.integers(4, 7)))
        return _squashed(polygon * _direction(random), random)
    lobes = (_RING ** random.integers(2, 5) * _direction(random)).real
    return _squashed(_RING * (1 + 0.3 * lobes), random)


def _detail(random: Generator) -> Points:
    """Draw an outline, a line, an arc or a zigzag, to be a small part of a doodle."""
    kind = random.random()
    if kind < 0.4:
        return _outline(random)
    if kind < 0.65:
        return np.array([-1.5, 1.5]) * _one_of((1, 1j, _direction(random)), random) + 0j
    if kind < 0.85:
        return 1.3 * _RING[: random.integers(6, 13)] * _direction(random)
    return (np.linspace(-1.5, 1.5, 6) + 0.6j * (-1) ** np.arange(6)) * _direction(random)


def _filled(random: Generator) -> list[Points]:
    """Draw an outline with details inside it, like a face, a clock or a window."""
    body = _outline(random)
    width = np.ptp(body.real) / 2
    details = [
        _detail(random) * random.uniform(0.08, 0.5) + _offset(random, 0.55) for _ in range(random.integers(2, 6))
    ]
    return [body, *(each.real * width + 1j * each.imag for each in details)]


def _with_limbs(random: Generator) -> list[Points]:
    """Draw a body with parts that stick out, like an animal, a cup or a car."""
    strokes = _filled(random)[: random.integers(1, 4)]
    for _ in range(random.integers(3 if len(strokes) == 1 else 1, 6)):
        along = random.random() * (len(strokes[0]) - 1)
        joint = complex(np.interp(along, np.arange(len(strokes[0])), strokes[0]))
        if random.random() < 0.5:
            strokes.append(np.array([joint, joint * random.uniform(1.4, 2.2) + _offset(random, 0.4)]))
        else:
            size = random.uniform(0.2, 0.6)
            strokes.append(_detail(random) * size + joint * (1 + 0.8 * size))
    return strokes


def _heap(random: Generator) -> list[Points]:
    """Draw several small shapes that lie over each other."""
    return [_detail(random) * random.uniform(0.25, 0.8) + _offset(random, 0.8) for _ in range(random.integers(4, 8))]


def _flock(random: Generator) -> list[Points]:
    """Draw one small thing many times, like birds, peas or rain."""
    one = _detail(random) * random.uniform(0.03, 0.2)
    return [one * (1 + _offset(random, 0.3)) + _offset(random, 1) for _ in range(random.integers(5, 11))]


def _cloud(random: Generator) -> list[Points]:
    """Draw a ring of bulges, like a cloud, a bush or a biscuit."""
    bulges = random.integers(6, 13)
    around = np.linspace(0, 1, 5 * bulges + 1)
    radii = 1 + random.uniform(0.15, 0.35) * np.abs(np.sin(np.pi * bulges * around))
    return [_squashed(radii * np.exp(2j * np.pi * around) * _direction(random), random, 0.3)]


def _ragged(random: Generator) -> list[Points]:
    """Draw an outline with many points, like a star, a hand or a shirt."""
    corners = random.integers(9, 20)
    radii = 1 + random.uniform(0.2, 0.5) * (-1) ** np.arange(corners) + random.normal(0, 0.17, corners)
    rim = radii * np.exp(2j * np.pi * np.arange(corners) / corners) * _direction(random)
    rim = np.append(rim, rim[0])
    return [_squashed(rim if random.random() < 0.4 else _smooth(rim), random, 0.25)]


def _smooth(guides: Points) -> Points:
    return spline(np.column_stack([guides.real, guides.imag])) @ np.array([1, 1j])


def _tangle(random: Generator) -> list[Points]:
    """Draw one line that wanders between random points."""
    guides = random.uniform(-1, 1, (random.integers(10, 22), 2)) @ np.array([1, 1j])
    return [_squashed(guides if random.random() < 0.3 else _smooth(guides), random, 0.25)]


def _rays(random: Generator) -> list[Points]:
    """Draw lines that spread from a centre, like a sun, a flower or a tuft of grass."""
    count = random.integers(5, 11)
    hub = random.uniform(-0.2, 0.5)
    spread = 2 * np.pi if random.random() < 0.6 else random.uniform(1.8, 3.5)
    directions = np.exp(1j * spread * (np.arange(count) + random.normal(0, 0.2, count)) / count) * _direction(random)
    strokes = [np.array([max(hub, 0), random.uniform(0.75, 1.2)]) * direction for direction in directions]
    if hub > 0.15:
        strokes.append(hub * _RING)
    return [*strokes, np.array([0.3j, 2.2j])] if random.random() < 0.3 else strokes


def _hatching(random: Generator) -> list[Points]:
    """Draw parallel lines, like a ladder, a fence, a grid or a patch that is coloured in."""
    heights = np.linspace(-0.9, 0.9, random.integers(4, 9))
    bars = [np.array([-1, 1]) + 1j * y + random.normal(0, 0.08, 2) for y in heights]
    if random.random() < 0.35:
        strokes = [np.concatenate(bars)]
    else:
        strokes = bars + [np.array([-1j, 1j]) + x for x in np.linspace(-0.85, 0.85, random.integers(2, 5))]
    direction = _one_of((1, 1j, _direction(random)), random)
    return [_squashed(stroke * direction, random, 0.05) for stroke in strokes]


def _pole(random: Generator) -> list[Points]:
    """Draw a long body with something on one end or both, like a candle, a broom or a tree."""
    width = random.uniform(0.12, 0.45)
    body = _SQUARE if random.random() < 0.75 else _RING
    strokes = [body.real * width * (1 + random.uniform(-0.6, 0.6) * body.imag) + 1j * body.imag]
    for end in (-1j, 1j)[: random.integers(1, 3)]:
        size = random.uniform(0.25, 0.8)
        draw = _one_of((_rays, _ragged, _filled, _filled), random)
        head = draw(random)[: random.choice([1, 6])]
        strokes += [stroke * size + end * (1 + 0.8 * size) for stroke in head]
    strokes += [np.array([-width, width]) + 1j * random.uniform(-1, 1) for _ in range(random.integers(3))]
    direction = _one_of((1, 1, -1, _direction(random)), random)
    return [stroke * direction for stroke in strokes]


def _chain(random: Generator) -> list[Points]:
    """Draw things in a row that are joined by a body, like a caterpillar, a pair of glasses or a lorry."""
    count = random.integers(2, 5)
    strokes = [
        _outline(random) * random.uniform(0.6, 1.1) + 1.7 * index + _offset(random, 0.3) for index in range(count)
    ]
    body = (_outline(random).real * count + 0.85 * (count - 1)) + 0j
    if random.random() < 0.5:
        outline = _outline(random)
        body = outline.real * count + 0.85 * (count - 1) + 1j * (0.6 * outline.imag - 1.1)
    return [*strokes, body + _offset(random, 0.4)]


def _with_stalk(random: Generator) -> list[Points]:
    """Draw a plain outline with a small thing on its rim, like a fruit or a balloon."""
    body = _outline(random)
    joint = body[random.choice([body.imag.argmin(), body.imag.argmax()])]
    size = random.uniform(0.2, 0.4)
    stalk = _outline(random) if random.random() < 0.6 else _ragged(random)[0]
    return [body, stalk * size + joint * (1 + size)]


def _waves(random: Generator) -> list[Points]:
    """Draw a line that goes up and down, like the sea, grass or a spring."""
    turns = np.arange(random.integers(7, 14))
    lean = random.normal(0, 0.4)
    guides = turns * random.uniform(0.25, 0.9) + (1j + lean) * (-1) ** turns * random.uniform(0.6, 1, len(turns))
    return [guides if random.random() < 0.4 else _smooth(guides)]


def _long_thing(random: Generator) -> list[Points]:
    """Draw something long and thin, like a pencil or a key. It lies down, since upright it would be a 1."""
    draw = _one_of((_filled, _with_limbs, _ragged, _heap), random)
    strokes = draw(random)[: random.integers(1, 6)]
    thinness = random.uniform(0.1, 0.5)
    direction = np.exp(1j * random.uniform(-0.9, 0.9))
    width = max(np.ptp(np.concatenate(strokes).real) / 2, 0.5)
    return [(stroke.real / width + 1j * thinness * stroke.imag) * direction for stroke in strokes]


_COMMON = (_filled, _with_limbs, _pole)
_RARE = (_heap, _flock, _cloud, _ragged, _tangle, _rays, _hatching, _long_thing, _chain, _with_stalk, _waves)
_KINDS = (*_COMMON, *_COMMON, *_RARE)
