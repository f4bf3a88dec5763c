"""Fingerprints of frames, by which a model knows its training samples under any name and in any format."""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

from network.arrays import Bytes
from network.data.mnist import mnist
from network.models.model import Model


def fingerprint(pixels: Bytes) -> int:
    return int.from_bytes(blake2b(pixels.tobytes(), digest_size=8).digest())


def fingerprints(rows: Iterable[Bytes]) -> frozenset[int]:
    return frozenset(map(fingerprint, rows))


def trained_on(model: Model) -> frozenset[int]:
    """Return the fingerprints of all the samples that a model is known to have learned from."""
    known = model.fingerprints
    if model.examples:  # an older model of symbols has only these
        known |= fingerprints(model.examples.pixels)
    if model.card.recipe.get("data") == "mnist":  # these are at hand, so no file stores them
        most = model.card.recipe.get("samples")
        known |= _of_mnist(most if isinstance(most, int) else None)
    return known


@cache
def _of_mnist(most: int | None) -> frozenset[int]:
    _, training = mnist("train").hold_back(most)
    return fingerprints(training.pixels)
