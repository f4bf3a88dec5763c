"""The would-be marks of a page: what the finder has found, each with its ink, and as the user has corrected them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from network.arrays import Floats, Integers, rows_of
from network.finder.look import FAINTEST_PEAK, LONG, NO_OWNER
from network.finder.outputs import KINDS
from network.finder.survey import Survey, groups_of
from network.finder_reading.edits import Edit, apply_corrections
from network.ink.marks import Box, Mark, box_of, middles_of
from network.reading.corrections import Correction

TOUCHING = 0.3  # of a digit's height: the widest gap in a bar or a root

_ANY_DIGIT = np.array([kind.isdigit() for kind in KINDS]) / 10


@dataclass(frozen=True, eq=False)
class Candidate:
    """Ink that may be a mark. Lengths are on the upright page."""

    mark: Mark
    chance: float  # that a mark is centred here
    share: float  # how much it has of the strokes or blots that its ink is from
    ruled: float  # the share of its ink that lies on ruled lines
    rival: float  # the chance of the likeliest other mark there, which has won no ink
    kinds: Floats  # the chance of each of the finder's kinds
    size: float  # the height of the digits in its line
    level: float  # the y of the middle of that line
    raised: float  # the chance that it is part of a power
    edit: Edit | None = None  # the user has said that it is a mark, and perhaps which

    @property
    def box(self) -> Box:
        return self.mark.upright

    @property
    def told(self) -> str | None:
        return self.edit.text if self.edit else None

    @cached_property
    def kind(self) -> str:
        return self.told or KINDS[int(self.kinds.argmax())]

    def chance_of(self, *kinds: str) -> float:
        if self.told:
            return float(self.told in kinds)
        return sum(float(self.kinds[KINDS.index(kind)]) for kind in kinds)


def candidates_in(survey: Survey, corrections: Sequence[Correction] = ()) -> list[Candidate]:
    """Return a candidate for each mark that has won some ink, and for each piece of writing that none has won."""
    spots = survey.spots
    count = len(survey.chances)
    is_orphan = (spots.owners == NO_OWNER) & spots.is_in_writing(spots.pieces)
    owners = np.where(is_orphan, count + spots.pieces, spots.owners)
    owners = _with_whole_bars(survey, owners)
    owners, edits = apply_corrections(survey, owners, corrections)
    groups = {owner: own for owner, own in groups_of(owners) if owner != NO_OWNER}
    rivals = _rivals(survey, groups)
    lengths = np.bincount(spots.pieces)
    candidates = []
    for owner, own in groups.items():
        share = len(own) / lengths[np.unique(spots.pieces[own])].sum()
        ruled = float(survey.spot_traits.ruled[own].mean())
        traits = rows_of(survey.traits, np.array([owner])) if owner < count else rows_of(survey.spot_traits, own)
        kinds, size, level, raised, _ = (each.sum(axis=0) / len(each) for each in traits)
        chance = 1 if owner in edits else float(survey.chances[owner]) if owner < count else FAINTEST_PEAK
        if owner in edits and edits[owner].is_remade:  # then the model should have its say
            kinds = (kinds + _ANY_DIGIT) / 2
        if owner in edits and edits[owner].is_raised is not None:
            raised = edits[owner].is_raised
        about = float(size), float(level), float(raised), edits.get(owner)
        candidates.append(
            Candidate(survey.mark_of(own), chance, float(share), ruled, rivals.get(owner, 0), kinds, *about)
        )
    return candidates


def _with_whole_bars(survey: Survey, owners: Integers) -> Integers:
    """Join each bar or root to a level line that goes on from it."""
    spots = survey.spots
    is_long = np.isin(survey.spot_traits.kinds.argmax(axis=1), LONG) & (owners != NO_OWNER)
    parts = []
    for owner, own in groups_of(np.where(np.isin(owners, owners[is_long]), owners, NO_OWNER)):
        if owner != NO_OWNER and is_long[own].mean() > 0.5:
            parts.append((box_of(spots.points[own]), own))
    owners = owners.copy()
    parts.sort(key=lambda part: part[0].left)
    for (_, own), (box, other) in combinations(parts, 2):
        gap = TOUCHING * float(survey.spot_traits.sizes[own].mean())
        is_level = box.height < max(gap, box.width * TOUCHING)
        start = spots.points[other][spots.points[other].real.argmin()]
        is_one_stroke = bool(survey.strokes) and spots.pieces[own[0]] == spots.pieces[other[0]]
        if is_one_stroke or (is_level and np.abs(spots.points[own] - start).min() < gap):
            owners[other] = owners[own[0]]
    return owners


def _rivals(survey: Survey, groups: dict[int, Integers]) -> dict[int, float]:
    """Return for each owner the chance of the likeliest peak that has lost to it."""
    numbers = np.arange(len(survey.chances))
    has_won = np.isin(numbers, list(groups))
    middles = middles_of(survey.boxes)
    rivals: dict[int, float] = {}
    for loser in numbers[~has_won] if has_won.any() else ():
        distances = np.abs(middles[has_won] - middles[loser])
        if distances.min() < survey.traits.sizes[loser]:
            winner = int(numbers[has_won][distances.argmin()])
            rivals[winner] = max(rivals.get(winner, 0), float(survey.chances[loser]))
    return rivals
