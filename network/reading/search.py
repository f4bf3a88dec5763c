"""Finds the best chain of candidates through a line, and how much of all chains' weight agrees with it.

A chain's weight is the product of its options' weights and of the grammar's factors. There are too many chains to list,
so dynamic programming adds them up from left to right.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from network.reading.candidates import Candidate
from network.reading.grammar import END, START, Situation, follow

Place = tuple[int, int]  # how many parts are used up, and which earlier one still waits (or -1)
Node = tuple[Place, Situation]


class Option(NamedTuple):
    """One way to read one candidate."""

    candidate: Candidate
    text: str  # "" for ink that is left out
    weight: float
    can_win: bool = True  # a model's runners-up only add doubt
    is_numeral: bool = False  # as opposed to a sign


class Chain(NamedTuple):
    options: list[tuple[Option, float]]  # each with the chance that its ink is read right
    confidence: float  # the chance that the whole text is right


class _Move(NamedTuple):
    source: Node
    target: Node
    option: Option
    weight: float  # a logarithm, since a long line's product is too small for a float


def best_chain(
    options: Sequence[Option], sizes: Sequence[float], before: Sequence[str] = (), after: Sequence[str] = ()
) -> Chain:
    """`sizes` has the amount of ink in each part. Some option must be able to win each part alone.

    The options may cover only a stretch of the line, with marks `before` and `after` it that are known.
    """
    start: Node = ((min(each.candidate.first for each in options), -1), _through((START, 0), before)[0])
    moves, finish = _moves(options, start), (max(each.candidate.end for each in options), -1)
    ends = {node: _through(node[1], [*after, END])[1] for node in {move.target for move in moves} if node[0] == finish}

    ahead, best = {start: 0.0}, {start: (0.0, moves[0])}
    for move in moves:
        ahead[move.target] = _sum(ahead.get(move.target), ahead[move.source] + move.weight)
        if move.option.can_win and move.source in best:
            score = best[move.source][0] + move.weight
            if move.target not in best or score > best[move.target][0]:
                best[move.target] = score, move
    behind = dict(ends)
    for move in reversed(moves):
        if move.target in behind:
            behind[move.source] = _sum(behind.get(move.source), behind[move.target] + move.weight)

    node, chosen = max(ends.keys() & best.keys(), key=lambda end: (best[end][0] + ends[end], end)), []
    while node != start:
        chosen.append(best[node][1].option)
        node = best[node][1].source
    chosen.reverse()

    chances: dict[tuple[int, str], float] = defaultdict(float)  # that a part is in a mark with this text
    for move in moves:
        if move.target in behind:
            chance = math.exp(ahead[move.source] + move.weight + behind[move.target] - behind[start])
            for part in move.option.candidate.members:
                chances[part, move.option.text] += chance
    sure = [
        (option, min(chances[max(option.candidate.members, key=sizes.__getitem__), option.text], 1))
        for option in chosen
    ]
    agreeing = _weight_of([option.text for option in chosen if option.text], moves, start, ends)
    return Chain(sure, min(math.exp(agreeing - behind[start]), 1))


def _through(situation: Situation, texts: Sequence[str]) -> tuple[Situation, float]:
    weight = 0.0
    for text in texts:
        situation, factor = follow(situation, text)
        weight += math.log(factor)
    return situation, weight


def _moves(options: Sequence[Option], start: Node) -> list[_Move]:
    """Every option from every situation that can come before it, from left to right."""
    leaving: dict[Place, list[tuple[Option, Place]]] = defaultdict(list)
    alone: dict[int, list[Option]] = defaultdict(list)
    for option in options:
        first, end, skipped = option.candidate
        leaving[first, -1].append((option, (end, skipped)))
        if end - first == 1:
            alone[first].append(option)
    for end, skipped in {
        (option.candidate.end, option.candidate.skipped) for option in options if option.candidate.skipped >= 0
    }:
        leaving[end, skipped] = [(option, (end, -1)) for option in alone[skipped]]

    situations: dict[Place, dict[Situation, None]] = defaultdict(dict, {start[0]: {start[1]: None}})
    moves = []
    for place in sorted(leaving, key=lambda place: (place[0], -place[1])):
        for situation in situations[place]:
            for option, target in leaving[place]:
                after, factor = follow(situation, option.text) if option.text else (situation, 1)
                situations[target][after] = None
                moves.append(_Move((place, situation), (target, after), option, math.log(option.weight * factor)))
    return moves


def _weight_of(texts: list[str], moves: list[_Move], start: Node, ends: dict[Node, float]) -> float:
    """Of all the chains that spell these texts, however they split the ink."""
    spelled: dict[Node, dict[int, float]] = {start: {0: 0.0}}
    for move in moves:
        for count, weight in spelled.get(move.source, {}).items():
            if not move.option.text or texts[count : count + 1] == [move.option.text]:
                reached, count = spelled.setdefault(move.target, {}), count + bool(move.option.text)
                reached[count] = _sum(reached.get(count), weight + move.weight)
    return float(np.logaddexp.reduce([spelled.get(end, {}).get(len(texts), -math.inf) + ends[end] for end in ends]))


def _sum(one: float | None, other: float) -> float:
    return other if one is None else max(one, other) + math.log1p(math.exp(-abs(one - other)))
