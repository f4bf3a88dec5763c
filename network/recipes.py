"""A recipe is everything that decides a training run. The presets are recipes worth trying."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from network import shapes
from network.errors import SettingError, look_up
from network.ink.marks import PIXELS
from network.losses import LOSSES
from network.mlp import Network, choose_activations
from network.model import Model
from network.training import Descent

SHAPE = ("layers", "activation", "loss", "bias")  # fixed once a network exists
XOR_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_TARGETS = [[0], [1], [1], [0]]


@dataclass(frozen=True, kw_only=True)
class Recipe(Descent):
    """network/settings.py explains each field."""

    layers: tuple[int, ...] = (PIXELS, 256, 128, 10)
    activation: str = "relu"  # or one for each layer, with commas between
    loss: str = "cross_entropy"
    bias: bool = True
    data: str = "mnist"
    samples: int | None = None
    distortion: float = 0.0
    styles: float = 0.0
    smoothing: float = 0.0
    handwriting: bool = False
    start_from: str | None = None
    threads: int = 1  # more are quicker on idle cores, but many times slower on busy ones

    def __post_init__(self) -> None:
        super().__post_init__()
        shapes.layer_sizes(self.layers)
        choose_activations(self.activations, len(self.layers) - 1, look_up("loss", self.loss, LOSSES))
        ends = (self.layers[0], self.layers[-1])
        if self.is_xor and ends != (2, 1):
            raise SettingError(f"XOR expects 2 inputs and 1 output, not {ends[0]} and {ends[1]}")
        if not self.is_xor and ends not in ((PIXELS, 10), (PIXELS, 11)):
            raise SettingError(f"digits expect 784 inputs and 10 or 11 outputs, not {ends[0]} and {ends[1]}")
        for name, value, least, most in (
            ("distortion", self.distortion, 0, 3),
            ("styles", self.styles, 0, 10),
            ("smoothing", self.smoothing, 0, 0.5),
            ("threads", self.threads, 1, 256),
            ("samples", 1 if self.samples is None else self.samples, 1, 10**9),
        ):
            if not least <= value <= most:
                raise SettingError(f"expected {name} from {least} to {most:,}, not {value}")

    @property
    def is_xor(self) -> bool:
        return self.data == "xor"

    @property
    def activations(self) -> str | list[str]:
        return self.activation.split(",") if "," in self.activation else self.activation

    def new_network(self) -> Network:
        return Network(self.layers, self.activations, self.loss, self.bias, self.seed)

    def shaped_like(self, net: Network) -> "Recipe":
        names = [activation.name for activation in net.activations]
        is_usual = len(set(names[:-1])) <= 1 and names[-1] == net.loss.usual_output
        activation = names[0] if is_usual else ",".join(names)
        return replace(self, layers=tuple(net.sizes), activation=activation, loss=net.loss.name, bias=bool(net.biases))


class Preset(NamedTuple):
    title: str
    what_to_watch: str
    recipe: Recipe
    point: tuple[str, ...] = ()  # the settings that its title is about, besides the network's shape

    def name_for(self, recipe: Recipe) -> str:
        """The title, while it is true of what is trained."""
        is_true = all(getattr(recipe, name) == getattr(self.recipe, name) for name in (*SHAPE, *self.point))
        return self.title if is_true else "-".join(map(str, recipe.layers))

    def hint_for(self, recipe: Recipe) -> str:
        if replace(recipe, seed=self.recipe.seed, threads=self.recipe.threads) == self.recipe:
            return self.what_to_watch
        return "Your own settings. Compare the result with other runs under Models."


_DEFAULT = Recipe(
    layers=(PIXELS, 256, 128, 11),
    optimizer="adam",
    learning_rate=0.003,
    batch_size=128,
    epochs=8,
    schedule="one_cycle",
    weight_decay=0.02,
    distortion=0.6,
    styles=0.3,
)
_PLAIN = Recipe(optimizer="momentum", learning_rate=0.05, batch_size=128, epochs=10)
_TEXTBOOK = Recipe(activation="sigmoid", loss="squared_error", optimizer="sgd")

PRESETS = {
    "default": Preset(
        "Default", "A good reader in about half a minute. Draw a digit and watch it come right.", _DEFAULT
    ),
    "linear": Preset(
        "No hidden layer",
        "Each output weighs the pixels directly. Accuracy stalls near 92%, however long it trains.",
        replace(_PLAIN, layers=(PIXELS, 10)),
    ),
    "classic": Preset(
        "Classic",
        "Tariq Rashid's textbook network: sigmoids, no biases, squared error. Its bars do not add up to 1.",
        replace(_TEXTBOOK, layers=(PIXELS, 200, 10), bias=False, learning_rate=0.2, batch_size=5, epochs=8),
        ("optimizer",),
    ),
    "too-fast": Preset(
        "Rate too high",
        "The steps overshoot, so the curves jump about and stall early. Then try a rate of 0.05.",
        replace(_PLAIN, learning_rate=0.35),
        ("optimizer", "learning_rate", "schedule"),
    ),
    "overfit": Preset(
        "Overfitting",
        "It learns 500 samples by heart: the training loss falls to zero while the validation loss climbs.",
        replace(_PLAIN, optimizer="adam", learning_rate=0.003, batch_size=32, epochs=60, samples=500),
        ("samples", "epochs", "distortion", "styles", "weight_decay"),
    ),
    "shipped": Preset(
        "Shipped recipe",
        "How the shipped model was made. It takes most of an hour, and the last tenths of a percent come last.",
        replace(
            _DEFAULT,
            layers=(PIXELS, 768, 512, 384, 256, 11),
            learning_rate=0.001,
            batch_size=256,
            epochs=180,
            weight_decay=0.1,
            smoothing=0.05,
            distortion=1.1,
            styles=0.45,
        ),
        tuple(each.name for each in fields(Recipe) if each.name not in ("seed", "threads")),
    ),
    "xor": Preset(
        "XOR",
        "The smallest problem that needs a hidden layer.",
        replace(_TEXTBOOK, data="xor", layers=(2, 2, 1), learning_rate=1.5, epochs=10_000, tolerance=0.001),
    ),
}


def recipe_of(model: Model) -> Recipe:
    """The recipe on a model's card. A model without a usable one gets the default, in its own shape."""
    usual = PRESETS["default" if model.reads_digits else "xor"].recipe
    stored: dict[str, Any] = {
        each.name: model.card.recipe[each.name] for each in fields(Recipe) if each.name in model.card.recipe
    }
    try:
        return replace(usual, **stored).shaped_like(model.network)
    except (SettingError, TypeError):
        return usual.shaped_like(model.network)
