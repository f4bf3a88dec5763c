"""Reads one line: weighs its candidates, finds the best chain of them, and spells it out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, pairwise

from network.arrays import Floats
from network.data.dataset import SIGNS
from network.ink.marks import Ink, Mark
from network.models.model import Model
from network.reading.candidates import Candidate, Line
from network.reading.edits import Edit, Verdict, allows
from network.reading.options import is_worth_reading, is_worth_weighing, options_of, vouched
from network.reading.parts import Key, Part, pieces_of
from network.reading.reading import MAY_BE_A_POWER, RAISED, Found, Guess, Row
from network.reading.search import Chain, Option, best_chain
from network.reading.spacing import chances_of_a_space
from network.reading.splitter import judge
from network.reading.views import NEIGHBOURS

BY_THE_PEN = 0.2  # in the heights of the writing
WORD = 0.3  # the share of letters from which a run of marks is a word
LONGEST_WORD = 10  # marks. A long sum has doubtful ones too.
RINGS_APART = 0.25  # in the heights of the slash
TRUST_IN_A_RAISED_DIGIT = 0.5
OVER_A_TAIL = 0.5  # in place of RAISED, since a 7 or a 9 may hang below the line
REMEMBERED = 2_000  # marks

Keys = frozenset[Key]


class LineReader:
    """It remembers each mark's frame and outputs, since a new stroke leaves most of them as they were."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._marks: dict[Keys, Mark] = {}
        self._outputs: dict[Mark, Floats] = {}

    def forget(self) -> None:
        self._marks, self._outputs = {}, {}

    def outputs_for(self, marks: Sequence[Mark]) -> list[Floats]:
        if fresh := [mark for mark in marks if mark not in self._outputs]:
            self._outputs.update(zip(fresh, self.model.network.predict([mark.frame for mark in fresh]), strict=True))
        return [self._outputs[mark] for mark in marks]

    def read(self, ink: Ink, line: Line, said: Mapping[Key, Edit]) -> Row:
        chain = best_chain(self.options(ink, line, line.candidates, said), [part.length for part in line.parts])
        found = self._with_percent_signs_as_one(ink, self._found_in(chain, ink, line))
        row = _with_doubts(_spelled(found, chain.confidence, line.parts), said)
        return self._with_words_as_one(ink, row) if line.is_picture else row

    def _with_percent_signs_as_one(self, ink: Ink, found: list[Found]) -> list[Found]:
        """In print, each part of a % is a perfect 0 or /. But its rings are small, and one stands higher."""
        for first in reversed(range(len(found) - 2)):
            parts = found[first : first + 3]
            if [each.text for each in parts] == [*"0/0"]:
                upper, slash, lower = (each.mark.upright for each in parts)
                if min(lower.top - upper.top, slash.height - upper.height) > RINGS_APART * slash.height:
                    keys = frozenset().union(*(each.keys for each in parts))
                    found[first : first + 3] = [self._guess(ink, keys, "?", parts[1].confidence)]
        return found

    def _with_words_as_one(self, ink: Ink, row: Row) -> Row:
        """The o and the l of "Total" are no 0 and 1."""
        marks, found, numbers = iter(row.found), list[Found](), []
        for number in row.numbers if row.found else ():
            own: list[Found] = []
            while sum(len(each.text) for each in own) < len(number):
                own.append(next(marks))
            letters = [each.confidence for each in own if each.text == "?"]
            tallest = max(each.mark.upright.height for each in own)
            # The other letters pass for digits, but for small or doubtful ones.
            odd = [each.is_doubtful or each.mark.upright.height < 0.8 * tallest for each in own if each.text.isdigit()]
            if letters and len(letters) + sum(odd) / 2 * (len(own) <= LONGEST_WORD) >= max(2, WORD * len(own)):
                keys = frozenset().union(*(each.keys for each in own))
                own = [self._guess(ink, keys, "?", 1 - math.prod(1 - chance for chance in letters))]
            found += own
            numbers.append("".join(each.text for each in own))
        return replace(row, found=tuple(found), numbers=numbers)

    def draft(
        self, ink: Ink, parts: Sequence[Part], said: Mapping[Key, Edit], pen: Part, known: Iterable[Found]
    ) -> Row:
        """While the pen is down, only the ink beside it is read again. The `known` marks further off stand."""
        places = {key: index for index, part in enumerate(parts) for key in part.keys}
        spans = {each: [places[key] for key in each.keys] for each in known if each.keys <= places.keys()}
        reach = BY_THE_PEN * max(part.box.height for part in parts)
        near = {
            index
            for index, part in enumerate(parts)
            if part.box.left - reach <= pen.box.right and pen.box.left <= part.box.right + reach
        }
        near = near.union(*(span for span in spans.values() if not near.isdisjoint(span)))
        first, end = min(near), max(near) + 1
        before = [each for each, span in spans.items() if max(span) < first]
        after = [each for each, span in spans.items() if min(span) >= end]

        start = max(0, first - NEIGHBOURS)
        line = Line(parts[start : end + NEIGHBOURS], is_picture=False)
        candidates = [each for each in line.candidates if first <= start + each.first and start + each.end <= end]
        chain = best_chain(
            self.options(ink, line, candidates, said),
            [part.length for part in line.parts],
            [each.text for each in before],
            [each.text for each in after],
        )
        confidence = math.prod((each.confidence for each in before + after), start=chain.confidence)
        return _spelled(before + self._found_in(chain, ink, line) + after, confidence, parts)

    def options(self, ink: Ink, line: Line, candidates: Sequence[Candidate], said: Mapping[Key, Edit]) -> list[Option]:
        if len(self._marks) > REMEMBERED:
            self.forget()
        if said:
            candidates = [each for each in candidates if allows(said, [line.parts[index] for index in each.members])]
        chances = judge(line, candidates)
        edits = [said.get(line.parts[each.first].key) for each in candidates]
        is_edited = [edit is not None for edit in edits]
        asked = list(compress(candidates, is_worth_reading(chances) | is_edited))
        outputs = dict(
            zip(asked, self.outputs_for([self._mark(ink, line.keys_of(each)) for each in asked]), strict=True)
        )
        is_open = is_worth_weighing(chances) | is_edited | [each.end - each.first == 1 for each in candidates]
        options = []
        for candidate, own, edit in compress(zip(candidates, chances.tolist(), edits, strict=True), is_open):
            if edit and edit.text:
                options.append(Option(candidate, edit.text, 1, is_numeral=edit.text not in SIGNS))
            else:
                own = vouched(own, is_one_mark=edit.verdict is Verdict.ONE_MARK) if edit else own
                options += options_of(line, candidate, own, self.model, outputs.get(candidate))
        return options

    def _mark(self, ink: Ink, keys: Keys) -> Mark:
        if keys not in self._marks:
            self._marks[keys] = ink.mark_of(pieces_of(keys))
        return self._marks[keys]

    def _guess(self, ink: Ink, keys: Keys, text: str, chance: float) -> Guess:
        mark = self._mark(ink, keys)
        return Guess(mark, text, chance, keys, self.model, self.outputs_for([mark])[0])

    def _found_in(self, chain: Chain, ink: Ink, line: Line) -> list[Found]:
        return [
            self._guess(ink, keys, option.text, chance)
            if option.is_numeral
            else Found(self._mark(ink, keys), option.text, chance, keys)
            for option, chance in chain.options
            if option.text and (keys := line.keys_of(option.candidate))
        ]


def _with_doubts(row: Row, said: Mapping[Key, Edit]) -> Row:
    """Those that came with an edit, and powers: 2³ is not 23, but the small zeros of a price may stand as high."""
    edits = [next((said[key] for key in each.keys if key in said), None) for each in row.found]
    found = [replace(each, doubt=edit.doubt) if edit else each for each, edit in zip(row.found, edits, strict=True)]
    confidence = row.confidence
    for place, (before, each) in enumerate(pairwise(row.found), start=1):
        is_raised = each.is_raised_after(before, OVER_A_TAIL if before.text in ("7", "9") else RAISED)
        if each.text.isdigit() and is_raised and not edits[place] and chances_of_a_space(row.found)[place] <= 0.5:
            found[place] = replace(each, confidence=TRUST_IN_A_RAISED_DIGIT * each.confidence, doubt=MAY_BE_A_POWER)
            confidence *= TRUST_IN_A_RAISED_DIGIT
    return replace(row, found=tuple(found), confidence=confidence)


def _spelled(found: list[Found], confidence: float, parts: Sequence[Part]) -> Row:
    spaces, used = chances_of_a_space(found), frozenset().union(*(each.keys for each in found))
    text = "".join("\n" * (space > 0.5) + each.text for each, space in zip(found, spaces, strict=True))
    confidence *= math.prod(max(each, 1 - each) for each in spaces)
    return Row(tuple(found), text.split("\n"), confidence, tuple(part for part in parts if part.key not in used))
