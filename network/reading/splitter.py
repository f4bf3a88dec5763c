"""The second, small network. It says of each candidate whether it is one whole mark, and of what kind."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.data.dataset import SIGNS
from network.data.synthetic.lines import STRAY
from network.data.synthetic.texts import OTHER
from network.models.model import read_model
from network.reading.candidates import Candidate, Line
from network.reading.views import views
from network.resources import WEIGHTS

JUNK = "no mark"
KINDS = [*"0123456789", OTHER, *SIGNS, STRAY, JUNK]  # telling the digits apart helps it learn what a whole one is
SPLITTER_PATH = WEIGHTS / "splitter.npz"
AT_ONCE = 256


@cache
def load_splitter() -> Network:
    return read_model(SPLITTER_PATH).network


def judge(line: Line, candidates: Sequence[Candidate]) -> Floats:
    """For each candidate, the chance of each of the KINDS."""
    groups = (candidates[first : first + AT_ONCE] for first in range(0, len(candidates), AT_ONCE))
    return np.concatenate([load_splitter().predict(views(line, group)) for group in groups])
