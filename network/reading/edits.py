"""What the user has said about the marks of a page. The search keeps to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from network.ink.marks import Piece
from network.reading.parts import WHOLE, Key, Part, cut, fused, keys_in, pieces_of, whole
from network.reading.reading import Found


class Verdict(Enum):
    ONE_MARK = "one mark"
    SEVERAL_MARKS = "several marks"
    NO_MARK = "no mark"


@dataclass(frozen=True)
class Edit:
    keys: frozenset[Key]
    verdict: Verdict
    text: str | None = None
    doubt: str = ""


def relabel(found: Found, text: str) -> Edit:
    return Edit(found.keys, Verdict.ONE_MARK, text)


def join(*found: Found) -> Edit:
    return Edit(frozenset().union(*(each.keys for each in found)), Verdict.ONE_MARK)


def split(found: Found) -> Edit:
    keys = found.keys
    if len(keys) == 1 and (key := next(iter(keys)))[1] == WHOLE and whole(key[0]).is_winding:
        keys = keys_in(cut(key[0]))
    return Edit(keys, Verdict.SEVERAL_MARKS)


def can_split(found: Found) -> bool:
    return len(split(found).keys) > 1


def leave_out(found: Found) -> Edit:
    return Edit(found.keys, Verdict.NO_MARK)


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
