"""Fits a recipe that was made for MNIST to other data."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from network.data.formats.squares import SOLID
from network.errors import SettingError
from network.training.gathering import Material
from network.training.recipes import Recipe

SHOWN_IN_AN_EPOCH = 8_000  # samples, at least
SHOWN_OF_A_LABEL = 600
FOR_SYMBOLS = {"batch_size": 128, "distortion": 1.2}
# Doodles teach it to doubt other ink. Beside scans it would learn instead to doubt whatever the canvas's pen draws.
FOR_DRAWN_SYMBOLS = {"non_digits": 0.12, "smoothing": 0.03}
SOLID_DISTORTION = 0.2  # photographs of things are posed alike, and have no pen to vary


def suited(recipe: Recipe, material: Material, fixed: Collection[str]) -> Recipe:
    """The settings in `fixed` stay as they are."""
    data, labels = material.data, material.data.labels_in_use
    if not material.is_of_symbols and recipe.layers[-1] not in (10, 11):
        raise SettingError(f"digits expect 10 or 11 outputs, not {recipe.layers[-1]}")
    changes: dict[str, Any] = {}
    if recipe.data != "mnist":
        wanted = max(SHOWN_IN_AN_EPOCH, SHOWN_OF_A_LABEL * len(labels))
        changes["repeats"] = math.ceil(wanted / max(1, min(len(data), recipe.samples or len(data))))
    if material.is_of_symbols:
        changes |= FOR_SYMBOLS | {"styles": 0.0, "non_digits": 0.0, "photos": 0.0, "handwriting": False}
        changes["detectors"] = recipe.init == "auto"  # they would replace the weights that were asked for
        if material.is_drawn:
            changes |= {"non_digits": recipe.non_digits} if recipe.start_from else FOR_DRAWN_SYMBOLS
        if len(data) and data.spread(500).pixels.mean() > 255 * SOLID:
            changes["distortion"] = SOLID_DISTORTION
        if not recipe.start_from:
            recipe = replace(recipe, layers=(*recipe.layers[:-1], max(2, len(labels))))
    return replace(recipe, **{name: value for name, value in changes.items() if name not in fixed})
