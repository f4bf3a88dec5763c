"""Several runs side by side: their figures, the settings in which they differ, and their curves as a table."""

import math
from collections.abc import Sequence
from pathlib import Path

from network.core.checks import count_parameters
from network.core.design import Shape
from network.data.sets import set_at
from network.errors import SettingError
from network.models.model import Card, Measure
from network.reading.cells import as_cell
from network.training.command import differences
from network.training.recipes import Recipe

FIGURES = {
    "Name": "",
    "Layers": "How many neurons each layer has, from the pixels to the outputs",
    "Parameters": "How many weights and biases it has",
    "Epochs": "How often it went through its data",
    "Time": "How long it trained",
    "Unseen": "How often it is right on samples that were held back from its training",
    "MNIST test": "How often it is right on 10,000 digits that no choice was based on",
}
MOST_VALUES = 4
WORTH_COMPARING = {  # settings, each with values to begin with
    "optimizer": ("sgd", "momentum", "adam"),
    "learning_rate": ("0.001", "0.01", "0.1"),
    "activation": ("sigmoid", "tanh", "relu"),
    "layers": ("16", "64", "256,128"),
    "init": ("auto", "zeros", "large"),
    "samples": ("500", "5000", "all"),
    "dropout": ("0", "0.5", "0.9"),
    "weight_decay": ("0", "0.1", "1"),
    "distortion": ("0", "0.5", "1"),
    "batch_size": ("32", "256", "2048"),
    "seed": ("0", "1", "2"),
}


def variations(recipe: Recipe, setting: str, texts: Sequence[str]) -> dict[str, Recipe]:
    """Return the recipe with each of these values of one setting, by their texts. Blank ones are left out."""
    if recipe.start_from and setting in Shape.declared():
        raise SettingError(f"a model that is trained further keeps its {Recipe.declared()[setting].label.lower()}")
    values = [text.strip() for text in texts if text.strip()]
    recipes = {value: recipe.changed({setting: value}) for value in values}
    if not 2 <= len(set(recipes.values())) == len(values) <= MOST_VALUES:
        raise SettingError(f"a comparison takes 2 to {MOST_VALUES} values, all different")
    return recipes


def _layers(card: Card) -> list[int]:
    layers = card.recipe.get("layers")
    return list(layers) if isinstance(layers, list | tuple) and all(isinstance(each, int) for each in layers) else []


def figures_of(card: Card) -> list[str]:
    """One for each of FIGURES. What is not known is ""."""
    layers, seconds = _layers(card), card.seconds
    return [
        card.name + f" ({card.status})" * (card.status not in ("finished", "taught", "pruned")),
        "-".join(map(str, layers)),
        f"{count_parameters(layers, card.recipe.get('bias', True)):,}" if layers else "",
        str(len(card.curves) or ""),
        "" if seconds is None else f"{seconds / 60:.0f} min" if seconds > 100 else f"{seconds:.1f} s",
        *(f"{card.scores[key]:.2%}" if key in card.scores else "" for key in ("validation", "mnist_test")),
    ]


def differing_settings(cards: Sequence[Card]) -> dict[str, list[str]]:
    """For each setting besides the layers in which they are not all alike, each run's value."""
    own = differences([card.recipe | {"data": _data_name(card)} for card in cards]) or [{}]
    return {Recipe.declared()[name].label: [each[name] for each in own] for name in own[0] if name != "layers"}


def named_curves(cards: Sequence[Card]) -> list[tuple[str, list[Measure]]]:
    """Runs that differ in one setting alone go by that, since their names say little."""
    settings = differing_settings(cards)
    layers = ["-".join(map(str, _layers(card))) for card in cards]
    names = []
    if not settings:
        names = layers
    elif len(settings) == 1 and len(set(layers)) == 1:
        ((setting, values),) = settings.items()
        names = (
            values
            if setting in ("Activation", "Optimizer")
            else [f"{setting.split()[-1].lower()} {value}" for value in values]
        )
    if len(cards) < 2 or len(set(names)) < len(cards):
        names = [card.name for card in cards]
    return [(name, card.history) for name, card in zip(names, cards, strict=True)]


def _data_name(card: Card) -> str:
    data = str(card.recipe.get("data", ""))
    return own.name if (own := set_at(data)) else Path(data).name


def as_table(cards: Sequence[Card]) -> list[list[object]]:
    """A row for each point of each run's curves, with that run's figures and differing settings in front."""
    settings = differing_settings(cards)
    head = ["name", "layers", "parameters", "seconds", "validation", "mnist_test", *settings]
    rows: list[list[object]] = [[*head, *Measure._fields]]
    for place, card in enumerate(cards):
        layers = _layers(card)
        front = [
            as_cell(card.name),
            " ".join(map(str, layers)),
            count_parameters(layers, card.recipe.get("bias", True)),
        ]
        front += [card.seconds, card.scores.get("validation"), card.scores.get("mnist_test")]
        front += [as_cell(values[place]) for values in settings.values()]
        points = [[None if math.isnan(each) else round(each, 5) for each in measure] for measure in card.history]
        rows += [[*front, *point] for point in points or [[None] * len(Measure._fields)]]
    return rows
