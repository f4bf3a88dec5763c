"""Weighs the ways to read each mark, from what the finder and the chosen model say of it.

The logit of each way is a weighted sum of `features`, as in logistic regression. The weights are in
weights/scoring.json, and network/training/scoring_fit.py fits them.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from network.arrays import Floats
from network.data.dataset import NONE, SIGNS
from network.data.pages.glyphs import BAR, OTHER, WORD
from network.finder.look import FAINTEST_PEAK, softmax
from network.finder.outputs import KINDS
from network.finder_reading.candidates import Candidate
from network.finder_reading.search import Option
from network.models.model import Model
from network.resources import WEIGHTS

SCORING_PATH = WEIGHTS / "scoring.json"
NO_MARK, MISCUT = "", "miscut"  # the second is ink that is more or less than one mark
WAYS = [*"0123456789", OTHER, *SIGNS, "%", NO_MARK, MISCUT]
_DIGITS, _OTHER, _SIGNS, _NO_MARK, _MISCUT = slice(0, 10), 10, slice(11, -2), -2, -1
_DOTS = [WAYS.index(sign) for sign in ".,"]
# Each feature is a quantity that speaks for or against some of the ways.
FEATURES = {
    "the finder's kind": slice(0, _NO_MARK),
    "the finder's digit": _DIGITS,
    "the model's digit": _DIGITS,
    **{f"{name}, for another mark": slice(_OTHER, _OTHER + 1) for name in ("1", "refusal")},
    **{f"{name}, for a sign": _SIGNS for name in ("1", "refusal")},
    **{
        f"{name}, for no mark": slice(_NO_MARK, _MISCUT)
        for name in ("1", "refusal", "coldness", "share", "ruled", "extent")
    },
    **{f"{name}, for a miscut": slice(_MISCUT, None) for name in ("1", "refusal", "coldness", "share", "rival")},
}
LEAST = 3e-4  # no network is trusted to be surer than this
NEGLIGIBLE = 0.002  # of the likeliest way: not even the grammar can make one so unlikely win


def way_of(kind: str) -> str:
    """Return how one of the finder's kinds is read. A bar or a root that holds marks is left to the layout."""
    return {WORD: OTHER, "√": OTHER, BAR: "-"}.get(kind, kind)


_TO_WAYS = np.eye(len(WAYS))[[WAYS.index(way_of(kind)) for kind in KINDS]]


class Scores(NamedTuple):
    outputs: Floats  # the model's
    options: list[Option]


Scored = dict[Candidate, Scores]


@cache
def load_scoring() -> dict[str, Floats]:
    fitted = json.loads(SCORING_PATH.read_text(encoding="utf-8"))
    return {source: np.array([weights[name] for name in FEATURES]) for source, weights in fitted.items()}


def features(candidates: Sequence[Candidate], model: Model, outputs: Floats) -> Floats:
    """Return an array of [candidate, way, feature]. `outputs` has the model's outputs for each candidate."""
    kinds = np.array([each.kinds for each in candidates]) @ _TO_WAYS
    is_digit = kinds[:, _DIGITS].sum(axis=1, keepdims=True)
    said = _by_way(model, outputs)
    chance, share, ruled, rival, extent = np.array(
        [(each.chance, each.share, each.ruled, each.rival, each.box.size / each.size) for each in candidates]
    ).T[..., None]
    quantities = {
        "the finder's kind": _log(np.hstack([is_digit.repeat(10, axis=1), kinds[:, _OTHER:_NO_MARK]])),
        "the finder's digit": _log(kinds[:, _DIGITS] / (is_digit + 1e-9)),
        "the model's digit": _log(said[:, _DIGITS]),
        "1": 1,
        "refusal": _log(said[:, _OTHER:] if NONE in model.labels else 1 - is_digit),
        "coldness": _log(1 - chance) - _log(chance),
        "share": np.log(share),
        "extent": (1 - kinds[:, _DOTS].sum(axis=1, keepdims=True)) * _log(extent),  # only a dot is rightly tiny
        "ruled": ruled,
        "rival": np.log(rival + FAINTEST_PEAK),
    }
    values = np.zeros((len(candidates), len(WAYS), len(FEATURES)))
    for number, (name, ways) in enumerate(FEATURES.items()):
        values[:, ways, number] = quantities[name.split(",")[0]]
    return values


def _log(chances: Floats) -> Floats:
    return np.log(np.maximum(chances, 0) + LEAST)


def _by_way(model: Model, outputs: Floats) -> Floats:
    """Return the model's share for each digit and for "not a digit". It need not have an output for all of them."""
    shares = np.zeros((len(outputs), _OTHER + 1))
    shares[:, [_OTHER if label == NONE else int(label) for label in model.labels]] = np.fmax(outputs, 0)
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)
    return shares


def score(candidates: Sequence[Candidate], model: Model, all_outputs: Sequence[Floats], is_picture: bool) -> Scored:
    """Return the ways to read each candidate that are worth weighing, given the model's outputs for each."""
    if not candidates:
        return {}
    outputs = np.array(all_outputs)
    logits = features(candidates, model, outputs) @ load_scoring()["picture" if is_picture else "drawing"]
    logits[[each.edit is not None for each in candidates], _NO_MARK:] = -np.inf
    chances = softmax(logits)
    appeals = chances.copy()
    appeals[:, _MISCUT] = 0
    if not is_picture:  # the model alone says which digit it is, and the finder can only add doubt
        is_alone = sum(each.chance > 0.5 for each in candidates) <= 1  # then it also says whether it is a digit
        ways = slice(0, _OTHER + (is_alone and NONE in model.labels))
        appeals[:, ways] = 0
        appeals[np.arange(len(outputs)), _by_way(model, outputs)[:, ways].argmax(axis=1)] = chances[:, ways].sum(axis=1)
    scored = {}
    for candidate, own, chance, appeal in zip(candidates, outputs, chances.tolist(), appeals.tolist(), strict=True):
        least = NEGLIGIBLE * max(appeal)
        options = [Option(*way) for way in zip(WAYS, chance, appeal, strict=True) if way[2] >= least]
        # The rest can only add doubt, so one option stands for them all. That makes the search ten times as quick.
        options.append(Option(MISCUT, max(1 - sum(each.chance for each in options), 0), 0))
        scored[candidate] = Scores(own, [Option(candidate.told, 1, 1)] if candidate.told else options)
    return scored
