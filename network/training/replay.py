"""Copies of a network as it trains, to be looked through afterwards, within a fixed amount of memory."""

from collections.abc import Callable
from typing import NamedTuple

from network.core.checks import count_parameters
from network.core.mlp import Network
from network.models.model import Model

MAX_BYTES = 150_000_000
MAX_MOMENTS = 60


class Moment(NamedTuple):
    done: float
    model: Model


class Replay:
    """Most of the learning happens at the very start, so that is where the copies are closest together."""

    def __init__(self, net: Network) -> None:
        self._room = min(MAX_MOMENTS, max(1, MAX_BYTES // (4 * count_parameters(net.sizes))))
        self.moments: list[Moment] = []

    def offer(self, done: float, snapshot: Callable[[], Model]) -> None:
        count = len(self.moments)
        is_new = not self.moments or done > self.moments[-1].done
        if is_new and count < self._room and done >= (count / max(self._room - 1, 1)) ** 3:
            self.moments.append(Moment(done, snapshot()))
