"""Weighs the ways to read each candidate, from what the splitter and the chosen model say of it."""

from collections.abc import Iterator

import numpy as np

from network.arrays import Floats, Mask
from network.data.dataset import NONE, SIGNS
from network.data.synthetic.lines import STRAY
from network.data.synthetic.texts import OTHER
from network.models.model import Model
from network.reading.candidates import MOST_PARTS, Candidate, Line
from network.reading.reading import symbol
from network.reading.search import Option
from network.reading.splitter import JUNK, KINDS

WORTH_READING = 0.03  # the splitter's chance of a digit or another mark, from which the model is asked
NEGLIGIBLE = 1e-3
LAST_RESORT = 0.002  # a "?" for ink that makes no sense however it is split
OVERRULED = 0.08  # what is left of the model's word where the splitter sees another kind of mark
RARITY = 0.35  # of a "?" or a stray beside the splitter's lessons, which are full of them
DOODLING = 1.5  # in its place for a whole drawing, since a canvas invites doodles
AMONG_OTHERS = 0.15  # of the model's "not a digit": in a line of marks, a poor digit is the likelier
AMONG_BLOTS = 0.04  # the more so in a picture, where digits come with scraps of rules and neighbours
BEST_ODDS = 5
# A digit passes for whole with a point or a dash beside it, and a cross passes for a 7 or a 4.
HEAD_STARTS: dict[str, float] = {".": 4, ",": 4, ":": 2, "-": 2, "+": 3, "×": 3, "÷": 3}
CUTTING = 0.35  # people keep their digits apart more often than the splitter's lessons do
LEAST_LEAN, UPRIGHT_SLASH = 0.1, 0.08  # a line that leans less is far likelier a 1, though it stand between two
DUST, CLICK, DOT, CLOSE = 0.02, 0.05, 0.14, (0.05, 0.27)  # in the heights of the digits
CLOSE_POINT, IDLE_CLICK = 12, 0.3  # in place of the head starts
HUMILITY = 0.75  # real ink is less clear-cut than generated ink, so weights are drawn towards each other

_OTHER, _STRAY, _JUNK = map(KINDS.index, (OTHER, STRAY, JUNK))


def is_worth_reading(chances: Floats) -> Mask:
    worth: Mask = chances[:, : _OTHER + 1].sum(axis=1) > WORTH_READING
    return worth


def is_worth_weighing(chances: Floats) -> Mask:
    worth: Mask = chances[:, _JUNK] < 1 - NEGLIGIBLE
    return worth


def vouched(chances: list[float], is_one_mark: bool) -> list[float]:
    """For ink that the user says is writing. Where the splitter has no idea what kind, the model decides."""
    kinds = [chance + LAST_RESORT * (index <= _OTHER) for index, chance in enumerate(chances[:_STRAY])]
    kinds += [0, 0 if is_one_mark else chances[_JUNK]]
    return [chance / sum(kinds) for chance in kinds]


def options_of(
    line: Line, candidate: Candidate, chances: list[float], model: Model, outputs: Floats | None
) -> list[Option]:
    # Every option would lower a product of chances, which favours few marks. So a sure mark earns a bonus.
    bonus = (chances[_JUNK] + BEST_ODDS**-2) ** -0.5
    head_starts = HEAD_STARTS
    if any(line.severs(candidate)):
        bonus, head_starts = bonus * CUTTING, {}
    if line.parts[candidate.first].slant > -LEAST_LEAN:
        head_starts = head_starts | {"/": UPRIGHT_SLASH}
    if candidate == Candidate(0, 1) and len(line.parts) > 1:
        head_starts = head_starts | _at_the_start(line)
    return [
        each._replace(weight=(each.weight * bonus * head_starts.get(each.text, 1)) ** HUMILITY)
        for each in _options(line, candidate, chances, model, outputs)
    ]


def _at_the_start(line: Line) -> dict[str, float]:
    """A dot before the first mark is the point of .5 if it stands close. If not, a mere click is an accident."""
    dot, others = line.parts[0].key[0].box, line.edges[1 : 1 + MOST_PARTS]
    size, gap = np.array([dot.size, others[:, 0].min() - dot.right]) / (np.ptp(others[:, 1::2]) or 1)
    if CLOSE[0] < gap < CLOSE[1] and DUST * line.is_picture <= size < DOT:
        return {".": CLOSE_POINT}
    return dict.fromkeys(SIGNS, IDLE_CLICK) if size < CLICK else {}


def _options(
    line: Line, candidate: Candidate, chances: list[float], model: Model, outputs: Floats | None
) -> Iterator[Option]:
    for text, chance in zip([*SIGNS, ""], [*chances[_OTHER + 1 : _STRAY], RARITY * chances[_STRAY]], strict=True):
        if chance > NEGLIGIBLE:
            yield Option(candidate, text, chance)
    if candidate.end - candidate.first == 1 and chances[_JUNK] > 0.5:
        yield Option(candidate, "?", LAST_RESORT, is_numeral=True)
    if outputs is None:
        return

    is_alone = candidate.end - candidate.first == len(line.parts)
    rarity = DOODLING if is_alone and not line.is_picture else RARITY
    digit, other = sum(chances[:_OTHER]), chances[_OTHER]
    backing = {
        kind: chance + OVERRULED * (digit + other - chance)
        for kind, chance in zip(KINDS[:_OTHER], chances, strict=False)
    }
    backing[NONE] = rarity * (other + OVERRULED * digit)
    shares = np.fmax(outputs, 1e-9)
    total = min(shares.sum(), 1)
    if NONE in model.labels and not is_alone:
        shares[model.labels.index(NONE)] *= AMONG_BLOTS if line.is_picture else AMONG_OTHERS
    shares = (shares * total / shares.sum()).tolist()
    # The model says which digit it is. Whether it is a digit at all, its neighbours have a say in.
    first, second = np.argsort(-outputs, kind="stable")[:2].tolist()
    winners = {first, second} if NONE in (model.labels[first], model.labels[second]) and not is_alone else {first}
    for index, (label, share) in enumerate(zip(model.labels, shares, strict=True)):
        if (weight := share * backing.get(label, digit + other)) > NEGLIGIBLE or index == first:
            yield Option(candidate, symbol(label), weight, can_win=index in winners, is_numeral=True)
    if (unclaimed := (digit + other) * (1 - sum(shares))) > NEGLIGIBLE:  # outputs need not add up to 1
        yield Option(candidate, "?", unclaimed, can_win=False, is_numeral=True)
    if NONE not in model.labels and other > NEGLIGIBLE:
        yield Option(candidate, "?", RARITY * other, is_numeral=True)
