"""A recipe is everything that decides a training run. The presets are recipes worth trying."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from network.core.design import Design
from network.core.mlp import Network
from network.core.settings import setting
from network.data.dataset import MAX_LABELS
from network.errors import SettingError
from network.ink.framing import FIT
from network.ink.marks import PIXELS, SIDE
from network.models.library import load_reading_model
from network.models.model import Model
from network.training.detectors import stroke_detectors

MOST_FURTHER_EPOCHS = 10
MIXED_IN = {"styles", "non_digits", "photos", "handwriting"}
_BLAS = np.show_config("dicts")["Build Dependencies"]["blas"]["name"]


@dataclass(frozen=True, kw_only=True)
class Recipe(Design):
    # fmt: off
    detectors: bool = setting(False, "Stroke detectors", bool,
        "Start the first neurons as detectors of short lines, not as noise, so that they need fewer samples.")
    samples: int | None = setting(None, "Samples", int,
        "Train on only this many of the samples, or 'all'.", least=1, most=1e9, nothing="all")
    repeats: int = setting(1, "Repeats", int,
        "How often each sample is shown in an epoch, distorted anew. A small set needs many.", least=1, most=1e5)
    smoothing: float = setting(0.0, "Smoothing", float,
        "Spreads this share of each target over all outputs, so that one odd sample pulls less hard. 0 is off.",
        most=0.5)
    distortion: float = setting(0.0, "Distortion", float,
        "How much each sample is turned, stretched and wobbled. 0 is off and 1 is strong.", most=3)
    styles: float = setting(0.0, "Styles", float,
        "Generated digits in the world's other styles, such as a crossed 7, for each real sample. 0 is off.", most=10)
    non_digits: float = setting(0.06, "Non-digits", float,
        "Generated letters and doodles for each real sample. They train an eleventh output, or doubt.", most=10)
    photos: float = setting(0.0, "Photos", float,
        "Printed and written samples as a camera sees them, for each real one. Slow to make. 0 is off.", most=10)
    handwriting: bool = setting(False, "My handwriting", bool, "Mix in the samples that you taught in the window.")
    threads: int = setting(1, "Threads", int, "Processor cores to use. More than are idle makes training much slower.",
        least=1, most=256, is_offered=_BLAS != "accelerate")  # Apple's chooses for itself
    data: str = setting("mnist", "Data", str,
        "'mnist', or a labelled table, IDX file, stroke file or folder of pictures.")
    test_writer: str | None = setting(None, "Test on", str,
        "Train without this writer's samples, and measure it on them. 'me' is whoever is not named.", nothing="none")
    start_from: str | None = setting(None, "Start from", str,
        "A model to train further, by name or path, or 'none' for random weights.", nothing="none")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if (
            self.layers[0] != PIXELS
            or not 2 <= self.layers[-1] <= MAX_LABELS
            or (self.data == "mnist" and self.layers[-1] not in (10, 11))
        ):
            ends = f"{self.layers[0]} and {self.layers[-1]}"
            raise SettingError(f"digits expect 784 inputs and 10 or 11 outputs, not {ends}")

    def can_have_outputs(self, count: int) -> bool:
        return count <= MAX_LABELS

    def new_network(self) -> Network:
        net = super().new_network()
        if self.detectors and len(self.layers) > 2:
            random = np.random.default_rng([self.seed, 3])
            net.weights[0] = stroke_detectors(self.layers[1], (SIDE, SIDE), (SIDE - FIT) / 2, random)
        return net


class Preset(NamedTuple):
    title: str
    what_to_watch: str
    recipe: Recipe
    point: tuple[str, ...] = ()  # the settings that its title is about, besides the layers
    is_quick: bool = True  # enough for a lesson

    def fixed_in(self, recipe: Recipe) -> set[str]:
        """The settings that are not to be suited to other data. Only the default preset gives up its own."""
        own = set() if self.recipe is _DEFAULT and not recipe.start_from else set(Recipe.declared()) - MIXED_IN
        base = recipe if recipe.start_from else self.recipe
        return own | {name for name in Recipe.declared() if getattr(recipe, name) != getattr(base, name)}

    def hint_for(self, recipe: Recipe) -> str:
        if replace(recipe, seed=self.recipe.seed, threads=self.recipe.threads) == self.recipe:
            return self.what_to_watch
        if recipe.start_from:
            return "Carries on from an earlier model, which stays as it is."
        if recipe.data != "mnist":
            return "It gets an output for each label. Settings that you leave alone are suited to the data."
        return "Your own settings. Compare the result with other runs under Models."


_PLAIN = Recipe(
    layers=(PIXELS, 256, 128, 10),
    activation="relu",
    loss="cross_entropy",
    optimizer="momentum",
    learning_rate=0.05,
    batch_size=128,
)
_DEFAULT = replace(
    _PLAIN,
    layers=(PIXELS, 256, 128, 11),
    optimizer="adam",
    learning_rate=0.006,
    batch_size=320,
    epochs=6,
    schedule="one_cycle",
    weight_decay=0.02,
    smoothing=0.1,
    distortion=0.6,
    styles=0.25,
)
_FEW_SAMPLES = replace(
    _PLAIN, layers=(PIXELS, 512, 10), optimizer="adam", learning_rate=0.0015, batch_size=32, epochs=60, samples=500
)

PRESETS = {
    "default": Preset("Default", "A good reader in about ten seconds. Draw a digit and watch it come right.", _DEFAULT),
    "linear": Preset(
        "No hidden layer",
        "Each output weighs the pixels directly. Accuracy stalls near 92%, however long it trains.",
        replace(_PLAIN, layers=(PIXELS, 10)),
    ),
    "classic": Preset(
        "Classic",
        "Tariq Rashid's textbook network: sigmoids, no biases, squared error. Its bars do not add up to 1.",
        Recipe(layers=(PIXELS, 200, 10), bias=False, learning_rate=0.2, batch_size=5, epochs=8),
        ("optimizer", "activation", "loss", "bias"),
    ),
    "too-fast": Preset(
        "Rate too high",
        "Each step overshoots, so the curves jump about and it ends up guessing. Then try a rate of 0.05.",
        replace(_PLAIN, learning_rate=0.55, epochs=4),
        ("optimizer", "learning_rate", "schedule"),
    ),
    "overfit": Preset(
        "Overfitting",
        "It learns 500 samples by heart: the loss on those falls to zero, while on unseen ones it climbs.",
        _FEW_SAMPLES,
        ("samples", "epochs", "distortion", "styles", "weight_decay", "dropout"),
    ),
    "dropout": Preset(
        "Dropout",
        "As Overfitting, but each sample meets only a tenth of the neurons. The unseen loss falls, and stays down.",
        replace(_FEW_SAMPLES, dropout=0.9),
        ("dropout",),
    ),
    "vanishing": Preset(
        "Vanishing gradients",
        "Each sigmoid layer shrinks the gradient, so it stays at chance. Try relu.",
        replace(_PLAIN, layers=(PIXELS, 64, 64, 64, 64, 64, 64, 10), activation="sigmoid", epochs=4),
        ("activation", "init", "optimizer", "learning_rate"),
    ),
    "tiny": Preset(
        "Tiny",
        "Only 32 hidden neurons, so each can be looked at. Strong weight decay keeps their pictures clean.",
        replace(
            _DEFAULT,
            layers=(PIXELS, 16, 16, 10),
            learning_rate=0.006,
            batch_size=128,
            epochs=20,
            weight_decay=0.3,
            smoothing=0.0,
            distortion=0.3,
            styles=0.15,
        ),
        ("weight_decay",),
    ),
    "shipped": Preset(
        "Shipped recipe",
        "How the shipped model was made. It takes about half an hour, and the last tenths of a percent come last.",
        replace(
            _DEFAULT,
            layers=(PIXELS, 768, 384, 256, 11),
            detectors=True,
            learning_rate=0.001,
            batch_size=256,
            epochs=180,
            weight_decay=0.07,
            smoothing=0.05,
            distortion=1.1,
            styles=0.55,
            photos=0.5,
            non_digits=0.28,
        ),
        tuple(name for name in Recipe.declared() if name not in ("seed", "threads")),
        is_quick=False,
    ),
}


def recipe_of(model: Model) -> Recipe:
    """The recipe on a model's card. A model without a usable one gets the default, in its own shape."""
    stored = {name: model.card.recipe[name] for name in Recipe.declared() if name in model.card.recipe}
    try:
        return replace(_DEFAULT, **stored).shaped_like(model.network)
    except (SettingError, TypeError):
        return replace(_DEFAULT, data="" if model.is_of_symbols else "mnist").shaped_like(model.network)


def further(start: str) -> Recipe:
    """How a model is trained further unless the user says otherwise: as before, briefly, in another order."""
    recipe = recipe_of(load_reading_model(start))
    return replace(recipe, start_from=start, epochs=min(recipe.epochs, MOST_FURTHER_EPOCHS), seed=recipe.seed + 1)
