"""Reads a laid-out line: chooses a reading for each of its marks, parts its numbers, and says how sure that is."""

import math
from dataclasses import replace
from typing import NamedTuple

from network.data import notation
from network.data.notation import SPACE, Text
from network.data.pages.glyphs import BAR, OTHER, WORD
from network.finder_reading.candidates import Candidate
from network.finder_reading.found import Found, Guess, Row
from network.finder_reading.layout import Column, Line, Node, Power, Root, Stack, Underline
from network.finder_reading.scoring import Scored
from network.finder_reading.search import Option, best_chain
from network.finder_reading.spacing import Term, chances_of_a_space
from network.models.model import Model

RAISED_DOT = 0.27  # of a digit's height: a dot that is less far below the middle of its line means times
OPERATORS = {*"+×÷=("}  # only beside one of these, since some people raise a decimal point too


class _Spelled(NamedTuple):
    text: Text
    found: list[Found]
    confidence: float


def spell(line: Line, scored: Scored, model: Model) -> Row:
    speller = _Speller(scored, model)
    numbers, confidence = speller.numbers_of(line, is_a_sum=any(speller.is_arithmetic(node) for node in line))
    parts = [Row(tuple(found), [notation.plain(text)], sure, text) for text, found, sure in numbers]
    return Row.of(parts, confidence)


class _Speller:
    """Holds what the finder and the model have said of each candidate."""

    def __init__(self, scored: Scored, model: Model) -> None:
        self._scored = scored
        self._model = model

    def is_arithmetic(self, node: Node | Power) -> bool:
        return not isinstance(node, Candidate) or node.kind in OPERATORS

    def numbers_of(self, line: Line, is_a_sum: bool) -> tuple[list[_Spelled], float]:
        """Return the parts of a line that gaps set apart, and the chance that all of it is right."""
        chain = best_chain([self._options_of(node) for node in line])
        confidence = chain.confidence
        terms: list[Term] = []
        pieces: list[_Spelled] = []
        for node, text, chance in zip(line, chain.texts, chain.chances, strict=True):
            if not isinstance(node, Candidate):
                piece = self._group(node)
                confidence *= piece.confidence
            elif text:
                is_times = text == "." and is_a_sum and bool(terms) and node is not line[-1] and _is_raised_dot(node)
                is_level = 1 - node.raised if terms and node.raised < 0.5 and text.isdigit() and not node.edit else 1
                confidence *= is_level
                piece = self._mark(node, "×" if is_times else text, chance * is_level)
            else:
                continue
            if piece.text:
                is_numeral = isinstance(node, Candidate) and not piece.found[0].is_sign
                terms.append(Term(notation.plain(piece.text), node.box, is_sign=not is_numeral))
                pieces.append(piece)
        numbers: list[list[_Spelled]] = []
        for piece, space in zip(pieces, chances_of_a_space(terms), strict=True):
            confidence *= max(space, 1 - space)
            if not numbers or space > 0.5 or _would_run_together(numbers[-1][-1], piece):
                numbers.append([])
            is_one_word = numbers[-1] and _are_of_one_word(numbers[-1][-1].found[-1], piece.found[0])
            numbers[-1].append(piece._replace(text=[]) if is_one_word else piece)
        return [_joined([item for piece in own for item in piece.text], *own) for own in numbers], confidence

    def _options_of(self, node: Node | Power) -> list[Option]:
        if not isinstance(node, Candidate):
            return [Option("0", 1, 1)]  # to the grammar, it is a number
        return self._scored[node].options

    def _mark(self, candidate: Candidate, text: str, chance: float) -> _Spelled:
        found = Found(candidate.mark, text, chance)
        if text.isdigit() or text == OTHER:
            outputs = self._scored[candidate].outputs
            found = Guess(candidate.mark, text, chance, self._model, outputs, is_word=candidate.kind == WORD)
        return _Spelled([text], [found], chance)

    def _inner(self, line: Line) -> _Spelled:
        numbers, confidence = self.numbers_of(line, is_a_sum=True)
        text = [item for number in numbers for item in (SPACE, *number.text)]
        return _joined(text[1:], *numbers)._replace(confidence=confidence)

    def _group(self, node: Node | Power) -> _Spelled:
        match node:
            case Power():
                exponent = self._inner(node.exponent)
                found = [
                    replace(each, confidence=each.confidence * node.chance, is_raised=True) for each in exponent.found
                ]
                power = _Spelled(exponent.text, found, exponent.confidence * node.chance)
                return _joined([notation.Power(exponent.text)] if exponent.text else [], power)
            case Stack():
                above, below = self._inner(node.above), self._inner(node.below)
                bar = self._mark(node.sign, "/", node.sign.chance_of(BAR, "-"))
                return _joined([notation.Stack(above.text or [OTHER], below.text or [OTHER])], above, bar, below)
            case Root():
                radicand = self._inner(node.radicand)
                sign = self._mark(node.sign, "√", node.sign.chance_of("√"))
                return _joined([notation.Root(radicand.text or [OTHER])], sign, radicand)
            case Underline():
                return _Spelled([], [], node.sign.chance_of(BAR))
            case Column():
                return self._column(node)
        raise AssertionError(node)

    def _column(self, column: Column) -> _Spelled:
        rows = list(map(self._inner, column.rows))
        answer = self._inner(column.answer)
        rule = self._mark(column.sign, "=", column.sign.chance_of(BAR, "-"))
        # Digits may stand far apart in their columns, and a + may stand before every row.
        texts: list[Text] = [[item for item in row.text if item != SPACE] or [OTHER] for row in (*rows, answer)]
        sign = texts[-2][0]
        if sign not in ("+", "-", "×"):
            return _joined([item for text in texts[:-1] for item in (*text, SPACE)][:-1], *rows)
        operands = [text[1:] if text[0] == sign and place else text for place, text in enumerate(texts[:-1])]
        return _joined([notation.Column(operands, str(sign), texts[-1] if answer.text else [])], *rows, rule, answer)


def _joined(text: Text, *parts: _Spelled) -> _Spelled:
    return _Spelled(
        text, [found for part in parts for found in part.found], math.prod(part.confidence for part in parts)
    )


def _is_raised_dot(dot: Candidate) -> bool:
    return not dot.told and (dot.box.top + dot.box.bottom) / 2 - dot.level < RAISED_DOT * dot.size


def _are_of_one_word(one: Found, other: Found) -> bool:
    return one.is_unread and other.is_unread and (one.is_word or other.is_word)


def _would_run_together(before: _Spelled, after: _Spelled) -> bool:
    """Return whether two pieces must be kept apart, as a 3 after a half must, or the text would be 1/23."""
    last, first = (before.text or [OTHER])[-1], after.text[0]
    if isinstance(last, notation.Column) or isinstance(first, notation.Column):
        return True
    begins_a_number = isinstance(first, notation.Stack) or (isinstance(first, str) and first in "0123456789?.,")
    return not isinstance(last, str) and begins_a_number
