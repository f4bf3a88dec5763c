"""A network's shape and how it descends: all that decides a run, apart from its data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from network.core import checks
from network.core.activations import ACTIVATIONS
from network.core.descent import Descent
from network.core.initialisers import INITS
from network.core.losses import LOSSES
from network.core.mlp import Network, choose_activations
from network.core.settings import Settings, setting
from network.errors import look_up


@dataclass(frozen=True, kw_only=True)
class Shape(Settings):
    """What is fixed once a network exists."""

    # fmt: off
    layers: tuple[int, ...] = setting((2, 2, 1), "Layers", tuple,
        "Neurons in each layer, such as 784,100,10, or just the hidden ones. "
        "An eleventh output learns to say 'not a digit'.")
    activation: str = setting("sigmoid", "Activation", str,
        "What a hidden neuron does with its weighted sum. Or list one for each layer, outputs included.", ACTIVATIONS)
    loss: str = setting("squared_error", "Loss", str,
        "How wrongness is measured. Training makes this number small.", LOSSES)
    bias: bool = setting(True, "Biases", bool, "Whether each neuron adds a number of its own to its sum.")
    init: str = setting("auto", "Initialisation", str,
        "How large the random starting weights are. auto suits the activation; zeros and large are mistakes to try.",
        INITS)
    # fmt: on


@dataclass(frozen=True, kw_only=True)
class Design(Descent, Shape):
    def __post_init__(self) -> None:
        super().__post_init__()
        checks.layer_sizes(self.layers)
        look_up("init", self.init, INITS)
        choose_activations(self.activations, len(self.layers) - 1, look_up("loss", self.loss, LOSSES))

    @property
    def activations(self) -> str | list[str]:
        return self.activation.split(",") if "," in self.activation else self.activation

    def new_network(self) -> Network:
        return Network(self.layers, self.activations, self.loss, self.bias, self.seed, self.init)

    def shaped_like(self, net: Network) -> Self:
        names = [activation.name for activation in net.activations]
        is_usual = len(set(names[:-1])) <= 1 and names[-1] == net.loss.usual_output
        activation = names[0] if is_usual else ",".join(names)
        return replace(
            self,
            layers=tuple(net.sizes),
            activation=activation,
            loss=net.loss.name,
            bias=bool(net.biases),
            init=net.init,
        )

    def are_all_layers(self, sizes: tuple[int, ...]) -> bool:
        """Tell a whole list of sizes, which runs from the inputs to the outputs, from the hidden ones alone."""
        return len(sizes) > 1 and sizes[0] == self.layers[0] and self.can_have_outputs(sizes[-1])

    def can_have_outputs(self, count: int) -> bool:
        return count == self.layers[-1]

    def changed(self, texts: Mapping[str, str]) -> Self:
        """With the settings that a user typed."""
        values = {name: declared.parse(texts[name]) for name, declared in self.declared().items() if name in texts}
        if (layers := values.get("layers")) and not self.are_all_layers(layers):
            values["layers"] = (self.layers[0], *layers, self.layers[-1])
        if "activation" in values:
            values["activation"] = ",".join(values["activation"].replace(",", " ").split())
        return replace(self, **values)
