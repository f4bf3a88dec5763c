import pytest

from network.explain.problems import XOR
from network.training.recipes import PRESETS

DIGITS = PRESETS["default"].recipe


@pytest.mark.parametrize(
    ("design", "typed", "layers"),
    [
        (XOR, "2", (2, 2, 1)),
        (XOR, "1", (2, 1, 1)),
        (XOR, "2,2", (2, 2, 2, 1)),
        (XOR, "2,3,4", (2, 2, 3, 4, 1)),
        (XOR, "2,1", (2, 1)),
        (XOR, "2,4,1", (2, 4, 1)),
        (DIGITS, "784", (784, 784, 11)),
        (DIGITS, "784,392", (784, 784, 392, 11)),
        (DIGITS, "784,100,10", (784, 100, 10)),
    ],
)
def test_typed_layers_are_the_hidden_ones_unless_they_run_from_inputs_to_outputs(design, typed, layers):
    assert design.changed({"layers": typed}).layers == layers
