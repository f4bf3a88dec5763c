"""The bundled MNIST digits. assets/mnist/README.md has their credit."""

from functools import cache

from network.arrays import Floats, Integers
from network.data.dataset import Dataset
from network.data.formats.idx import read_idx
from network.errors import look_up
from network.ink.marks import to_floats
from network.resources import ASSETS


@cache
def mnist(part: str) -> Dataset:
    """The "train" or the "test" set. It is read once, and cannot be changed."""
    prefix = look_up("part of MNIST", part, {"train": "train", "test": "t10k"})
    return read_idx(ASSETS / "mnist" / f"{prefix}-images-idx3-ubyte.gz")


def load_mnist(part: str = "train") -> tuple[Floats, Integers]:
    """The "train" or "test" set as frames, a row of 784 values in 0..1 each, and the digit of each."""
    return to_floats(mnist(part).pixels), mnist(part).classes.astype(int)
