"""The user's corrections in terms of parts, as the search needs them. It keeps to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from network.arrays import Floats
from network.ink.marks import Box, Ink, Piece
from network.reading.corrections import Correction, overlap
from network.reading.corrections import Verdict as Verdict
from network.reading.parts import WHOLE, Key, Part, cut, fused, keys_in, pieces_of, whole
from network.reading.reading import Found

MOSTLY = 0.7  # the share of a part that must lie in a correction's place


@dataclass(frozen=True)
class Edit:
    keys: frozenset[Key]
    verdict: Verdict
    text: str | None = None
    doubt: str = ""


def edits_for(corrections: Sequence[Correction], ink: Ink) -> list[Edit]:
    """Finds the parts that lie in each correction's place. One that has no ink there gives no edit."""
    placed = [correction for correction in corrections if correction.boxes]
    boxes = {piece: _box_on_the_page(piece, ink) for piece in ink.pieces()} if placed else {}
    edits = []
    for correction in placed:
        place = Box.around(correction.boxes)
        near = [piece for piece, box in boxes.items() if overlap(box, place)]
        meant = [piece for piece in near if boxes[piece] in correction.boxes]
        if ink.is_picture or not {piece.box for piece in meant}.issuperset(correction.boxes):
            keys = keys_in(part for piece in near for part in _parts_meant(piece, correction, ink))
        else:  # these very strokes, whatever has been written among them since
            keys = keys_in(map(whole, meant))
        if correction.verdict is Verdict.SEVERAL_MARKS:
            keys = _taken_apart(keys)
        if keys:
            edits.append(Edit(keys, correction.verdict, correction.text))
    return edits


def _parts_meant(piece: Piece, correction: Correction, ink: Ink) -> list[Part]:
    """A part belongs to the boxes that hold most of it, and of two that hold it all, to the smaller."""

    def is_meant(part: Part) -> bool:
        points = _on_the_page(part.sketch[:, :2], ink)
        fit = _fit(points, correction.boxes)
        return fit[0] >= MOSTLY and fit >= _fit(points, correction.spared)

    meant = [part for part in cut(piece) if is_meant(part)]
    return [whole(piece)] if len(meant) == len(cut(piece)) else meant


def _fit(points: Floats, boxes: Sequence[Box]) -> tuple[float, float]:
    """The share of the points that lie in any of the boxes, and how small the box is that holds most."""
    if not boxes:
        return 0, 0
    edges = np.array(boxes)[:, None]
    is_inside = ((edges[..., :2] <= points) & (points <= edges[..., 2:])).all(axis=2)
    return float(is_inside.any(axis=0).mean()), -boxes[is_inside.sum(axis=1).argmax()].size


def _on_the_page(points: Floats, ink: Ink) -> Floats:
    """The pieces of a picture lie on a sheet that has been straightened."""
    if not ink.is_picture:
        return points
    from network.ink.photo.geometry import moved

    return moved(vars(ink)["to_file"], points)


def _box_on_the_page(piece: Piece, ink: Ink) -> Box:
    if not ink.is_picture:
        return piece.box
    points = _on_the_page(piece.sketch[:, :2], ink)
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def _taken_apart(keys: frozenset[Key]) -> frozenset[Key]:
    if len(keys) == 1 and (key := next(iter(keys)))[1] == WHOLE and whole(key[0]).is_winding:
        return keys_in(cut(key[0]))
    return keys


def can_split(found: Found) -> bool:
    return len(_taken_apart(found.keys)) > 1


def without(pieces: Sequence[Piece], found: Found) -> list[Piece]:
    """The ink that is left once a mark is taken away. It may have shared a piece with its neighbour."""
    touched = {piece for piece, _ in found.keys}

    def rest_of(piece: Piece) -> Sequence[Piece]:
        return () if (piece, WHOLE) in found.keys else pieces_of(keys_in(cut(piece)) - found.keys)

    return [each for piece in pieces for each in (rest_of(piece) if piece in touched else [piece])]


def in_force(edits: Sequence[Edit], pieces: Sequence[Piece]) -> dict[Key, Edit]:
    """For each part, the edit that holds. One lapses when a later one touches its ink, or its ink is erased."""
    present, found = set(pieces) if edits else set(), dict[Key, Edit]()
    for edit in reversed(edits):
        rivals = {(piece, WHOLE) for piece, _ in edit.keys} | edit.keys
        rivals |= {key for key in found if (key[0], WHOLE) in edit.keys}
        if not rivals & found.keys() and all(piece in present for piece, _ in edit.keys):
            found |= dict.fromkeys(edit.keys, edit)
    return found


def edited_parts(pieces: Sequence[Piece], edits: Mapping[Key, Edit]) -> tuple[list[Part], list[Part]]:
    """The parts to be read, with those of one mark fused, and the parts that were deleted."""
    were_cut = {piece for piece, number in edits if number != WHOLE}
    parts = [part for piece in pieces for part in (cut(piece) if piece in were_cut else [whole(piece)])]
    if not edits:
        return parts, []
    groups: dict[Edit | None, list[Part]] = {}
    for part in parts:
        groups.setdefault(edits.get(part.key), []).append(part)
    kept: list[Part] = []
    deleted: list[Part] = []
    for edit, members in groups.items():
        if edit and edit.verdict is Verdict.NO_MARK:
            deleted += members
        else:
            kept += [fused(members)] if edit and edit.verdict is Verdict.ONE_MARK else members
    return kept, deleted


def allows(edits: Mapping[Key, Edit], parts: Sequence[Part]) -> bool:
    """Whether these parts may be one mark."""
    keys = keys_in(parts)
    said = {edits[part.key] for part in parts if part.key in edits}
    return len(parts) == 1 or all(edit.verdict is Verdict.SEVERAL_MARKS and not edit.keys <= keys for edit in said)
