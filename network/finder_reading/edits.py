"""Carries out the user's corrections, by giving the spots of ink in each one's place to other marks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask, Points
from network.finder.look import NO_OWNER
from network.finder.survey import Survey, groups_of
from network.ink.marks import Box, is_in_each
from network.reading.corrections import Correction, Verdict

MOSTLY = 0.7  # the share of a mark that must lie in a correction's place
CUTS = 12  # places that are tried across a mark


class Edit(NamedTuple):
    """What the user has said of one mark, beyond that it is one."""

    text: str | None = None
    is_raised: bool | None = None
    is_remade: bool = False  # its ink is not what the finder judged


def apply_corrections(
    survey: Survey, owners: Integers, corrections: Sequence[Correction]
) -> tuple[Integers, dict[int, Edit]]:
    """Return the new owner of each spot, and the edit of each mark that the corrections have made."""
    found = owners
    owners = owners.copy()
    edits: dict[int, Edit] = {}
    free = len(survey.chances) + int(survey.spots.pieces.max(initial=0)) + 1
    for correction in corrections:
        spots = _spots_meant(survey, owners, correction)
        if not len(spots):
            continue
        owner = int(owners[spots[0]])
        is_one_already = owner != NO_OWNER and np.array_equal(np.flatnonzero(owners == owner), spots)
        edit = _edited(edits.get(owner, Edit()) if is_one_already else Edit(), correction)
        if is_one_already and correction.verdict not in (Verdict.NO_MARK, Verdict.SEVERAL_MARKS):
            edits[owner] = edit
            continue
        robbed = set(owners[spots].tolist()) - {NO_OWNER}
        owners[spots] = NO_OWNER
        edits |= {each: Edit(is_remade=True) for each in robbed if each not in edits and each in owners}
        if correction.verdict is not Verdict.NO_MARK:
            for own in _taken_apart(survey, spots, found) if correction.verdict is Verdict.SEVERAL_MARKS else [spots]:
                owners[own] = free + len(edits)
                edits[free + len(edits)] = edit._replace(is_remade=True)
    return owners, edits


def _edited(edit: Edit, correction: Correction) -> Edit:
    if correction.verdict in (Verdict.RAISED, Verdict.LEVEL):
        return edit._replace(is_raised=correction.verdict is Verdict.RAISED)
    return edit._replace(text=correction.text)


def _spots_meant(survey: Survey, owners: Integers, correction: Correction) -> Integers:
    """Return the spots of the very strokes that were meant, or else of the marks that lie in the correction's place."""
    strokes = [number for number, stroke in enumerate(survey.strokes) if stroke.box in correction.boxes]
    if {survey.strokes[number].box for number in strokes} == set(correction.boxes):
        return np.flatnonzero(np.isin(survey.spots.pieces, strokes))
    points = survey.on_the_ink(survey.spots.points)
    is_inside = _is_within(points, correction.boxes).any(axis=0)
    near = np.flatnonzero(np.isin(owners, owners[is_inside]) & (owners != NO_OWNER))
    marks = [near[own] for _, own in groups_of(owners[near])]
    meant = [
        own
        for own in marks
        if _fit(points[own], correction.boxes) >= max(_fit(points[own], correction.spared), (MOSTLY, -np.inf))
    ]
    if meant:
        spots = np.sort(np.concatenate(meant))
        place = Box.around(correction.boxes)
        within = [box for box in correction.spared if Box.around([box, place]) == place]  # as a digit is in its ring
        return spots[~_is_within(points[spots], within).any(axis=0)]
    return np.flatnonzero(is_inside & ~_is_within(points, correction.spared).any(axis=0) & (survey.spots.writing > 0.5))


def _is_within(points: Points, boxes: Sequence[Box]) -> Mask:
    """Return whether each point is in each box, as [box, point]. A box has a little slack, for rounding."""
    edges = np.array(boxes).reshape(-1, 4)
    slack = 0.02 * (edges[:, 2:] - edges[:, :2]).max(axis=1, keepdims=True)
    return is_in_each(points, edges + slack * [-1, -1, 1, 1])


def _fit(points: Points, boxes: Sequence[Box]) -> tuple[float, float]:
    """Return the share of the points that lie in any of the boxes, and how small the box is that holds most."""
    if not boxes:
        return 0, 0
    is_inside = _is_within(points, boxes)
    return round(float(is_inside.any(axis=0).mean()), 1), -boxes[is_inside.sum(axis=1).argmax()].size


def _taken_apart(survey: Survey, spots: Integers, found: Integers) -> list[Integers]:
    """Part some ink as the finder had it, or else between its pieces, or else where a cut severs least."""
    marks = [spots[own] for owner, own in groups_of(found[spots]) if owner != NO_OWNER]
    if len(marks) > 1:
        return marks
    x = survey.spots.points.real[spots]
    pieces = [own for _, own in groups_of(survey.spots.pieces[spots]) if len(own) > len(spots) / 10 or survey.strokes]
    if len(pieces) > 1:
        pieces.sort(key=lambda own: x[own].mean())
        first_right = 1 + int(np.diff([x[own].mean() for own in pieces]).argmax())
        return [np.sort(spots[np.concatenate(some)]) for some in (pieces[:first_right], pieces[first_right:])]
    is_left = x < _thinnest(x)
    return [own for own in (spots[is_left], spots[~is_left]) if len(own)]


def _thinnest(x: Floats) -> float:
    counts, edges = np.histogram(x, CUTS)
    at = CUTS // 4 + counts[CUTS // 4 : -CUTS // 4].argmin()
    return float(edges[at] + edges[at + 1]) / 2
