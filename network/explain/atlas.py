"""A map of samples as one layer sees them: those that it finds alike lie close together.

Each sample is drawn towards its nearest neighbours in that layer, and pushed away from a few others taken at
random, as in UMAP (McInnes, Healy and Melville, 2018). Labels play no part, but to turn the finished map.
"""

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.ink.marks import to_floats
from network.stopping import stop_if_asked

MAPPED = 2_000
NEIGHBOURS, STRANGERS, ROUNDS = 10, 10, 120
PULL, PUSH, START_SPREAD = 1.0, 1.6, 4.0
PLACED_BY = 4  # neighbours, for a new frame


class Atlas:
    """`places` are within -1 and 1. Layer 0 is the pixels."""

    def __init__(self, net: Network, layer: int, samples: Dataset) -> None:
        self.net, self.layer, self.samples = net, layer, samples.take(slice(MAPPED))
        self._seen = self._as_seen(to_floats(self.samples.pixels))
        self._lengths = (self._seen**2).sum(axis=1)
        distances = self._lengths - 2 * self._seen @ self._seen.T  # squared, less a constant for each row
        np.fill_diagonal(distances, np.inf)
        count = min(NEIGHBOURS, max(1, len(distances) // (2 * len(samples.labels))), len(distances) - 1)
        neighbours = np.argpartition(distances, count, axis=1)[:, :count]
        self.places = _upright(_settled(_widest_view(self._seen), neighbours), self.samples)

    @np.errstate(all="ignore")
    def _as_seen(self, frames: Floats) -> Floats:
        """An output's sum says more than its activation, which is mostly all or nothing."""
        for layer in range(self.layer):
            frames = self.net.weighted_sums(layer, frames)
            frames = frames if layer + 1 == len(self.net.weights) else self.net.activations[layer].forward(frames)
        frames = np.nan_to_num(frames).clip(-1e9, 1e9).astype(np.float32)
        unit: Floats = frames / (np.linalg.norm(frames, axis=1, keepdims=True) + 1e-9)  # how bold it is does not count
        return unit

    def place_of(self, frame: Floats) -> Floats:
        """Among its nearest neighbours, and the nearer to one the more like it it is."""
        own = self._as_seen(frame[None])[0]
        distances = np.maximum(self._lengths - self._seen @ (2 * own) + own @ own, 1e-7)
        nearest = np.argsort(distances)[:PLACED_BY]
        shares = (distances[nearest[0]] / distances[nearest]) ** 4
        place: Floats = shares @ self.places[nearest] / shares.sum()
        return place


def _widest_view(values: Floats) -> Floats:
    """Their first two principal components, by power iteration."""
    values = values - values.mean(axis=0)
    random = np.random.default_rng(0)
    view = random.standard_normal((len(values), 2), np.float32)
    for _ in range(6):
        view = np.linalg.qr(values @ (values.T @ view) + 1e-9 * view)[0]
    spread: Floats = START_SPREAD * view / (view.std(axis=0) + 1e-9)
    return spread


def _settled(start: Floats, neighbours: Integers) -> Floats:
    """A place is a complex number here, which keeps the arithmetic short and quick."""
    places, random = (start @ [1, 1j]).astype(np.complex64), np.random.default_rng(0)
    count, links = len(places), neighbours.ravel()
    for pace in np.linspace(1, 0.02, ROUNDS, dtype=np.float32):
        stop_if_asked()
        near = places[neighbours] - places[:, None]
        pulls = near / (1 + np.abs(near) ** 2)
        far = places[:, None] - places[random.integers(count, size=(count, STRANGERS))]
        pushes = far / (0.05 + np.abs(far) ** 2) / (1 + np.abs(far) ** 2)
        pulled_back = np.bincount(links, pulls.real.ravel(), count) + 1j * np.bincount(links, pulls.imag.ravel(), count)
        moves = PULL * (pulls.sum(axis=1) - pulled_back) / neighbours.shape[1] + PUSH * pushes.sum(axis=1)
        places += pace * moves / np.maximum(np.abs(moves), 1)
    return np.column_stack([places.real, places.imag])


def _upright(places: Floats, samples: Dataset) -> Floats:
    """Turned so that each label lies as near as it can to its own hour on a clock. Maps can then be compared."""
    hours = 2 * np.pi * samples.classes / len(samples.labels)
    left, _, right = np.linalg.svd((places - places.mean(axis=0)).T @ np.column_stack([np.sin(hours), -np.cos(hours)]))
    places = places @ left @ right
    low, high = np.quantile(places, (0.002, 0.998), axis=0)
    fitted: Floats = (2 * (places - low) / (high - low + 1e-9) - 1).clip(-1, 1)
    return fitted
