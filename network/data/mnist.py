"""The bundled MNIST digits. assets/mnist/README.md has their credit."""

from importlib.resources import as_file, files

from network.arrays import Floats, Integers
from network.data.idx import read_idx
from network.data.records import Labelled
from network.errors import look_up
from network.files import Pulse, no_pulse
from network.ink.marks import to_floats

_loaded: dict[str, Labelled] = {}


def mnist(part: str, pulse: Pulse = no_pulse) -> Labelled:
    """The "train" or the "test" set. It is read once, and cannot be changed."""
    prefix = look_up("part of MNIST", part, {"train": "train", "test": "t10k"})
    if part not in _loaded:
        with as_file(files("assets") / "mnist" / f"{prefix}-images-idx3-ubyte.gz") as path:
            table = read_idx(path, pulse)
        assert table.labels is not None
        _loaded[part] = Labelled(table.pixels, table.labels)
    return _loaded[part]


def load_mnist(part: str = "train") -> tuple[Floats, Integers]:
    """The "train" or "test" set as frames, a row of 784 values in 0..1 each, and the digit of each."""
    pixels, labels = mnist(part)
    return to_floats(pixels), labels.astype(int)
