"""This module draws a map of samples as one layer sees them: those that it finds alike lie close together.

That is called dimensionality reduction. Each sample is pulled towards its nearest neighbours in that layer, and pushed
away from a few random others, as in UMAP (McInnes, Healy and Melville, 2018). The labels are used only to turn the
finished map.
"""

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.ink.marks import to_floats
from network.stopping import stop_if_asked

MAPPED = 2_000  # samples, at most
NEIGHBOURS = 10  # pull on each sample
STRANGERS = 10  # push on it, in each round
ROUNDS = 120
PULL = 1.0
PUSH = 1.6
START_SPREAD = 4.0
PLACED_BY = 4  # A new frame is placed among this many neighbours.


class Atlas:
    """An atlas gives each sample a place on the map, from -1 to 1 each way. Layer 0 is the pixels."""

    def __init__(self, net: Network, layer: int, samples: Dataset) -> None:
        self.net = net
        self.layer = layer
        self.samples = samples.take(slice(MAPPED))
        self._features = self._features_of(to_floats(self.samples.pixels))
        self._squared_lengths = (self._features**2).sum(axis=1)
        # These are squared distances, minus a constant for each row that does not change their order.
        distances = self._squared_lengths - 2 * self._features @ self._features.T
        np.fill_diagonal(distances, np.inf)
        half_a_label = max(1, len(distances) // (2 * len(samples.labels)))
        count = min(NEIGHBOURS, half_a_label, len(distances) - 1)
        neighbours = np.argpartition(distances, count, axis=1)[:, :count]
        start = _principal_components(self._features)
        self.places = _upright(_settled(start, neighbours), self.samples)

    @np.errstate(all="ignore")
    def _features_of(self, frames: Floats) -> Floats:
        """Return the layer's values for each frame, scaled to length 1 so that the pen's boldness does not count."""
        values = frames
        for layer in range(self.layer):
            values = self.net.weighted_sums(layer, values)
            if layer + 1 < len(self.net.weights):  # The logits say more than the outputs, which are mostly 0 or 1.
                values = self.net.activations[layer].forward(values)
        values = np.nan_to_num(values).clip(-1e9, 1e9).astype(np.float32)
        unit: Floats = values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-9)
        return unit

    def place_of(self, frame: Floats) -> Floats:
        """Place a new frame among its nearest neighbours, closest to the one that it is most like."""
        own = self._features_of(frame[None])[0]
        distances = np.maximum(self._squared_lengths - self._features @ (2 * own) + own @ own, 1e-7)
        nearest = np.argsort(distances)[:PLACED_BY]
        shares = (distances[nearest[0]] / distances[nearest]) ** 4
        place: Floats = shares @ self.places[nearest] / shares.sum()
        return place


def _principal_components(values: Floats) -> Floats:
    """Return the first two principal components (PCA), which are found by power iteration."""
    values = values - values.mean(axis=0)
    random = np.random.default_rng(0)
    components = random.standard_normal((len(values), 2), np.float32)
    for _ in range(6):
        components = np.linalg.qr(values @ (values.T @ components) + 1e-9 * components)[0]
    spread: Floats = START_SPREAD * components / (components.std(axis=0) + 1e-9)
    return spread


def _settled(start: Floats, neighbours: Integers) -> Floats:
    """Pull and push the samples until they settle. Places are complex numbers here, which is short and quick."""
    random = np.random.default_rng(0)
    places = (start @ [1, 1j]).astype(np.complex64)
    count = len(places)
    links = neighbours.ravel()
    for pace in np.linspace(1, 0.02, ROUNDS, dtype=np.float32):
        stop_if_asked()
        near = places[neighbours] - places[:, None]
        pulls = near / (1 + np.abs(near) ** 2)
        far = places[:, None] - places[random.integers(count, size=(count, STRANGERS))]
        pushes = far / (0.05 + np.abs(far) ** 2) / (1 + np.abs(far) ** 2)
        # Each neighbour is pulled equally hard the other way.
        pulled_back = np.bincount(links, pulls.real.ravel(), count) + 1j * np.bincount(links, pulls.imag.ravel(), count)
        moves = PULL * (pulls.sum(axis=1) - pulled_back) / neighbours.shape[1] + PUSH * pushes.sum(axis=1)
        places += pace * moves / np.maximum(np.abs(moves), 1)
    return np.column_stack([places.real, places.imag])


def _upright(places: Floats, samples: Dataset) -> Floats:
    """Turn the map so that each label lies near its own hour on a clock, which lets maps be compared.

    Finding the best such turn is called the orthogonal Procrustes problem.
    """
    hours = 2 * np.pi * samples.classes / len(samples.labels)
    on_the_clock = np.column_stack([np.sin(hours), -np.cos(hours)])
    left, _, right = np.linalg.svd((places - places.mean(axis=0)).T @ on_the_clock)
    places = places @ left @ right
    low, high = np.quantile(places, (0.002, 0.998), axis=0)
    fitted: Floats = (2 * (places - low) / (high - low + 1e-9) - 1).clip(-1, 1)
    return fitted
