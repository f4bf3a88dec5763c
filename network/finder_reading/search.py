"""Finds the best way to read a line, and the chance that it is right.

A chain takes one option for each mark. Its weight is the product of their chances and of the grammar's factors. There
are too many chains to list, so the Viterbi algorithm finds the best, and the forward-backward algorithm adds them up.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from network.finder_reading.grammar import END, START, Situation, follow


class Option(NamedTuple):
    """One way to read one mark."""

    text: str  # "" for ink that is left out
    chance: float
    appeal: float  # what it counts for in choosing the chain. With 0 it can only add doubt.


class Chain(NamedTuple):
    texts: list[str]
    chances: list[float]  # that each mark is read right
    confidence: float  # the chance that they all are


class _Move(NamedTuple):
    source: Situation
    target: Situation
    option: Option
    factor: float


def best_chain(marks: Sequence[Sequence[Option]]) -> Chain:
    """Return the best chain, given the options of each mark from left to right."""
    steps = _moves([*marks, [Option(END, 1, 1)]])
    chosen = _viterbi(steps)

    # Each step is scaled to add up to 1, since a long line's product is too small for a float.
    forward: list[dict[Situation, float]] = [{(START, 0): 1}]
    totals = []
    for moves in steps:
        reached: dict[Situation, float] = defaultdict(float)
        for source, target, option, factor in moves:
            reached[target] += forward[-1][source] * option.chance * factor
        totals.append(sum(reached.values()))
        forward.append({situation: weight / totals[-1] for situation, weight in reached.items()})

    backward = dict.fromkeys(forward.pop(), 1.0)
    chances = []
    for moves, before, total, best in reversed(list(zip(steps, forward, totals, chosen, strict=True))):
        earlier: dict[Situation, float] = defaultdict(float)
        agreeing = 0.0
        for source, target, option, factor in moves:
            weight = option.chance * factor * backward[target] / total
            earlier[source] += weight
            agreeing += before[source] * weight if option is best.option else 0
        backward = earlier
        chances.append(min(agreeing, 1))
    confidence = math.prod(move.option.chance * move.factor / total for move, total in zip(chosen, totals, strict=True))
    return Chain([move.option.text for move in chosen[:-1]], chances[:0:-1], min(confidence, 1))


def _moves(marks: Sequence[Sequence[Option]]) -> list[list[_Move]]:
    """Return for each mark every option from every situation that can come before it."""
    steps = []
    situations: list[Situation] = [(START, 0)]
    for options in marks:
        moves = []
        for situation in situations:
            for option in options:
                target, factor = follow(situation, option.text) if option.text else (situation, 1)
                moves.append(_Move(situation, target, option, factor))
        steps.append(moves)
        situations = list(dict.fromkeys(move.target for move in moves))
    return steps


def _viterbi(steps: list[list[_Move]]) -> list[_Move]:
    scores: dict[Situation, float] = {(START, 0): 0}
    ways_back: list[dict[Situation, _Move]] = []
    for moves in steps:
        reached: dict[Situation, float] = {}
        ways_back.append({})
        for move in moves:
            if move.option.appeal and move.source in scores:
                score = scores[move.source] + math.log(move.option.appeal * move.factor)
                if score > reached.get(move.target, -math.inf):
                    reached[move.target] = score
                    ways_back[-1][move.target] = move
        scores = reached
    situation = max(scores, key=scores.__getitem__)
    chosen = []
    for ways in reversed(ways_back):
        chosen.append(ways[situation])
        situation = chosen[-1].source
    return chosen[::-1]
