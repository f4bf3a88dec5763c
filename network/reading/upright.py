"""Which way up a page is. A phone that is held flat cannot tell, but digits read far better the right way round."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from network.core.mlp import Network
from network.ink.marks import PIXELS, SIDE, Ink, Piece
from network.models.library import load_model
from network.reading.parts import whole

ASKED = 32  # pieces
NO_DIGIT = 0.05  # the least that a piece counts for, so that one blotch cannot decide
FAR_BETTER = 4.0  # nats over all the pieces
WELL_READ = 0.6  # what a piece must usually score, once turned


@cache
def _judge() -> Network:
    """Always the shipped model, so that a page does not spin while another one is learning."""
    return load_model().network


def upright(ways_up: Sequence[Ink]) -> Ink:
    ink = ways_up[0]
    if len(ways_up) == 1 or len(pieces := _telling(ink)) < 2:  # a lone 6 on its head is a 9
        return ink
    frames = np.array([ink.mark_of((piece,)).frame for piece in pieces]).reshape(-1, SIDE, SIDE)
    turned = [frames]
    for _ in range(3):
        quarter = np.rot90(turned[-1], -1, axes=(1, 2))
        turned.append(np.roll(quarter, 1, axis=2))  # the middle is a pixel, not between two
    digits = _judge().predict(np.reshape(turned, (-1, PIXELS)))[:, :10].max(axis=1).reshape(4, -1)
    scores = np.log(np.maximum(digits, NO_DIGIT)).sum(axis=1)
    best = int(scores.argmax())
    needed = FAR_BETTER * (1 if ink.tables or _runs_sideways(ways_up[best].pieces()) else 4)
    is_far_better = scores[best] - scores[0] > max(needed, -0.4 * scores[0])
    return ways_up[best] if is_far_better and np.median(digits[best]) > WELL_READ else ink


def _runs_sideways(pieces: Sequence[Piece]) -> bool:
    """As writing does: a mark's nearest neighbour is usually beside it, and not above or below."""
    edges = np.array([piece.box for piece in sorted(pieces, key=lambda piece: -piece.box.size)[:200]])
    gaps = np.maximum(edges[:, None, :2] - edges[:, 2:], edges[:, :2] - edges[:, None, 2:])
    nearest = (gaps.max(axis=2) + np.diag(np.full(len(edges), np.inf))).argmin(axis=1)
    return bool(np.mean(gaps[np.arange(len(edges)), nearest].argmax(axis=1) == 0) >= 0.4)


def _telling(ink: Ink) -> list[Piece]:
    """Those shaped like one digit, from the largest table if there is one. A plain line is a 1 or a dash either way."""
    held = [piece for table in ink.tables[:1] for row in table for cell in row for piece in cell.pieces]
    pieces = held if len(held) > 3 else ink.pieces()
    shaped = [piece for piece in pieces if min(piece.box.width, piece.box.height) > 0.3 * piece.box.size > 2]
    if len(shaped) < 2:
        return []
    large = np.quantile([piece.box.size for piece in shaped], 0.75, method="higher")
    shaped = [piece for piece in shaped if piece.box.size > 0.5 * large]
    return [piece for piece in shaped[:: 1 + len(shaped) // ASKED] if whole(piece).is_winding]
