"""Makes up doodles, for the "not a digit" output to learn from.

A random squiggle is often a fair 2, 3 or 7, and teaching the network to refuse that would cost real digits.
So each kind here has more parts or more turns than any digit has.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from network.arrays import Floats
from network.data.synthetic.chance import one_of
from network.data.synthetic.templates import spline

_RING = np.exp(1j * np.linspace(0, 2 * np.pi, 19))
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])

# Points are complex numbers here, x + iy, so that turning and scaling are one multiplication.
Path = np.typing.NDArray[np.complexfloating[Any, Any]]


def doodle(random: Generator) -> list[Floats]:
    """Its strokes, about 1 across."""
    paths = one_of(_KINDS, random)(random)
    size = np.ptp(np.concatenate(paths).view(float).reshape(-1, 2), axis=0).max()
    return [(path / size).astype(complex).view(float).reshape(-1, 2) for path in paths]


def _spot(random: Generator, spread: float) -> complex:
    return complex(random.random() - 0.5, random.random() - 0.5) * 2 * spread


def _direction(random: Generator) -> complex:
    return complex(np.exp(2j * np.pi * random.random()))


def _squashed(path: Path, random: Generator, spread: float = 0.35) -> Path:
    return path.real * np.exp(spread * random.normal()) + 1j * path.imag


def _outline(random: Generator) -> Path:
    """A ring, box, polygon or blob about 2 across."""
    kind = random.random()
    if kind < 0.35:
        return _squashed(_RING, random)
    if kind < 0.7:
        return _squashed(_SQUARE + random.normal(0, 0.08, 5), random, 0.45)
    if kind < 0.82:
        return _squashed(
            1.2 * np.exp(2j * np.pi * np.linspace(0, 1, random.integers(4, 7))) * _direction(random), random
        )
    lobes = (_RING ** random.integers(2, 5) * _direction(random)).real
    return _squashed(_RING * (1 + 0.3 * lobes), random)


def _detail(random: Generator) -> Path:
    """A small outline, a line, an arc or a zigzag."""
    kind = random.random()
    if kind < 0.4:
        return _outline(random)
    if kind < 0.65:
        return np.array([-1.5, 1.5]) * one_of((1, 1j, _direction(random)), random) + 0j
    if kind < 0.85:
        return 1.3 * _RING[: random.integers(6, 13)] * _direction(random)
    return (np.linspace(-1.5, 1.5, 6) + 0.6j * (-1) ** np.arange(6)) * _direction(random)


def _filled(random: Generator) -> list[Path]:
    """A face, a clock, a window."""
    body = _outline(random)
    width = np.ptp(body.real) / 2
    details = [_detail(random) * random.uniform(0.08, 0.5) + _spot(random, 0.55) for _ in range(random.integers(2, 6))]
    return [body, *(each.real * width + 1j * each.imag for each in details)]


def _with_limbs(random: Generator) -> list[Path]:
    """An animal, a cup, a car."""
    paths = _filled(random)[: random.integers(1, 4)]
    for _ in range(random.integers(3 if len(paths) == 1 else 1, 6)):
        along = random.random() * (len(paths[0]) - 1)
        joint = complex(np.interp(along, np.arange(len(paths[0])), paths[0]))
        if random.random() < 0.5:
            paths.append(np.array([joint, joint * random.uniform(1.4, 2.2) + _spot(random, 0.4)]))
        else:
            size = random.uniform(0.2, 0.6)
            paths.append(_detail(random) * size + joint * (1 + 0.8 * size))
    return paths


def _heap(random: Generator) -> list[Path]:
    return [_detail(random) * random.uniform(0.25, 0.8) + _spot(random, 0.8) for _ in range(random.integers(4, 8))]


def _flock(random: Generator) -> list[Path]:
    """Birds, peas, rain: one small thing many times."""
    one = _detail(random) * random.uniform(0.03, 0.2)
    return [one * (1 + _spot(random, 0.3)) + _spot(random, 1) for _ in range(random.integers(5, 11))]


def _cloud(random: Generator) -> list[Path]:
    """Or a bush, or a biscuit: a ring of bulges."""
    bulges = random.integers(6, 13)
    around = np.linspace(0, 1, 5 * bulges + 1)
    radii = 1 + random.uniform(0.15, 0.35) * np.abs(np.sin(np.pi * bulges * around))
    return [_squashed(radii * np.exp(2j * np.pi * around) * _direction(random), random, 0.3)]


def _ragged(random: Generator) -> list[Path]:
    """A star, a hand, a shirt."""
    corners = random.integers(9, 20)
    radii = 1 + random.uniform(0.2, 0.5) * (-1) ** np.arange(corners) + random.normal(0, 0.17, corners)
    rim = radii * np.exp(2j * np.pi * np.arange(corners) / corners) * _direction(random)
    rim = np.append(rim, rim[0])
    return [_squashed(rim if random.random() < 0.4 else _smooth(rim), random, 0.25)]


def _smooth(guides: Path) -> Path:
    return spline(np.column_stack([guides.real, guides.imag])) @ np.array([1, 1j])


def _tangle(random: Generator) -> list[Path]:
    guides = random.uniform(-1, 1, (random.integers(10, 22), 2)) @ np.array([1, 1j])
    return [_squashed(guides if random.random() < 0.3 else _smooth(guides), random, 0.25)]


def _rays(random: Generator) -> list[Path]:
    """A sun, a flower, a tuft of grass."""
    count, hub = random.integers(5, 11), random.uniform(-0.2, 0.5)
    spread = 2 * np.pi if random.random() < 0.6 else random.uniform(1.8, 3.5)
    ways = np.exp(1j * spread * (np.arange(count) + random.normal(0, 0.2, count)) / count) * _direction(random)
    paths = [np.array([max(hub, 0), random.uniform(0.75, 1.2)]) * way for way in ways]
    if hub > 0.15:
        paths.append(hub * _RING)
    return [*paths, np.array([0.3j, 2.2j])] if random.random() < 0.3 else paths


def _hatching(random: Generator) -> list[Path]:
    """A ladder, a fence, a grid, or a patch coloured in."""
    bars = [
        np.array([-1, 1]) + 1j * y + random.normal(0, 0.08, 2) for y in np.linspace(-0.9, 0.9, random.integers(4, 9))
    ]
    if random.random() < 0.35:
        paths = [np.concatenate(bars)]
    else:
        paths = bars + [np.array([-1j, 1j]) + x for x in np.linspace(-0.85, 0.85, random.integers(2, 5))]
    way = one_of((1, 1j, _direction(random)), random)
    return [_squashed(path * way, random, 0.05) for path in paths]


def _totem(random: Generator) -> list[Path]:
    """A candle, a lamp, a broom, a tree: a long body with something on one end or both."""
    width = random.uniform(0.12, 0.45)
    body = _SQUARE if random.random() < 0.75 else _RING
    paths = [body.real * width * (1 + random.uniform(-0.6, 0.6) * body.imag) + 1j * body.imag]
    for end in (-1j, 1j)[: random.integers(1, 3)]:
        size = random.uniform(0.25, 0.8)
        head = one_of((_rays, _ragged, _filled, _filled), random)(random)[: random.choice([1, 6])]
        paths += [path * size + end * (1 + 0.8 * size) for path in head]
    paths += [np.array([-width, width]) + 1j * random.uniform(-1, 1) for _ in range(random.integers(3))]
    way = one_of((1, 1, -1, _direction(random)), random)
    return [path * way for path in paths]


def _train(random: Generator) -> list[Path]:
    """A caterpillar, a pair of glasses, a lorry: things in a row, strung on something."""
    count = random.integers(2, 5)
    paths = [_outline(random) * random.uniform(0.6, 1.1) + 1.7 * place + _spot(random, 0.3) for place in range(count)]
    body = (_outline(random).real * count + 0.85 * (count - 1)) + 0j
    if random.random() < 0.5:
        body = (outline := _outline(random)).real * count + 0.85 * (count - 1) + 1j * (0.6 * outline.imag - 1.1)
    return [*paths, body + _spot(random, 0.4)]


def _with_stalk(random: Generator) -> list[Path]:
    """A fruit, a balloon, a ring: one plain outline, and a small thing on its rim."""
    body = _outline(random)
    joint = body[random.choice([body.imag.argmin(), body.imag.argmax()])]
    size = random.uniform(0.2, 0.4)
    return [body, (_outline(random) if random.random() < 0.6 else _ragged(random)[0]) * size + joint * (1 + size)]


def _waves(random: Generator) -> list[Path]:
    """The sea, grass, a spring."""
    turns = np.arange(random.integers(7, 14))
    lean = random.normal(0, 0.4)
    guides = turns * random.uniform(0.25, 0.9) + (1j + lean) * (-1) ** turns * random.uniform(0.6, 1, len(turns))
    return [guides if random.random() < 0.4 else _smooth(guides)]


def _long_thing(random: Generator) -> list[Path]:
    """A pencil, a key, a snake: anything, lying down. Standing up it would be a 1."""
    paths = one_of((_filled, _with_limbs, _ragged, _heap), random)(random)[: random.integers(1, 6)]
    thinness, way = random.uniform(0.1, 0.5), np.exp(1j * random.uniform(-0.9, 0.9))
    width = max(np.ptp(np.concatenate(paths).real) / 2, 0.5)
    return [(path.real / width + 1j * thinness * path.imag) * way for path in paths]


_COMMON = (_filled, _with_limbs, _totem)
_KINDS = 2 * _COMMON + (
    _heap,
    _flock,
    _cloud,
    _ragged,
    _tangle,
    _rays,
    _hatching,
    _long_thing,
    _train,
    _with_stalk,
    _waves,
)
