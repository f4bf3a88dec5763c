"""The one way from ink to a reading: pieces, lines, candidates, the best chain of them, and its text."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, islice

from network.arrays import Floats
from network.data.dataset import SIGNS, Sample
from network.ink.marks import Ink, Mark
from network.models.model import Model
from network.reading.candidates import Line
from network.reading.edits import Edit, Verdict, allows, edited_parts, in_force
from network.reading.lines import in_order, lay_out
from network.reading.options import is_worth_reading, is_worth_weighing, options_of, vouched
from network.reading.parts import Key, Part, pieces_of
from network.reading.reading import Found, Guess, Reading, Row, symbol
from network.reading.search import Option, best_chain
from network.reading.spacing import chances_of_a_space
from network.reading.splitter import judge
from network.stopping import stop_if_asked

TRUST_IN_SETTING_ASIDE = 0.85  # an underline may be the bar of a fraction, and a speck small writing
REMEMBERED = 2_000  # marks

Keys = frozenset[Key]


class Reader:
    """Reads with one model. It remembers the last ink, since a moving pen changes only one mark of one line."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._rows: dict[tuple[frozenset[Part], frozenset[Edit]], Row] = {}
        self._marks: dict[Keys, Mark] = {}
        self._outputs: dict[Mark, Floats] = {}

    def read(self, ink: Ink, edits: Sequence[Edit] = ()) -> Reading:
        if (marks := ink.ready_marks()) is not None:
            return self._read_ready(marks, edits)
        pieces, is_picture = ink.pieces(), ink.rgb is not None
        said = in_force(edits, pieces)
        parts, deleted = edited_parts(pieces, said)
        layout, rows, held = lay_out(parts), {}, frozenset(said.values())
        if is_picture or len(self._marks) > REMEMBERED:
            self._marks, self._outputs = {}, {}
        for line in layout.lines:
            stop_if_asked()
            name = frozenset(line), held
            rows[name] = self._rows.get(name) or self._read_line(
                ink, Line(in_order(line, is_picture, said), is_picture), said
            )
        self._rows = rows
        left_out = [
            *deleted,
            *layout.clicks,
            *layout.set_aside,
            *(part for row in rows.values() for part in row.strays),
        ]
        return Reading(tuple(rows.values()), tuple(left_out), TRUST_IN_SETTING_ASIDE ** bool(layout.set_aside))

    def read_samples(self, samples: Iterable[Sample]) -> Iterator[tuple[Sample, Reading]]:
        """A network takes a table's many frames at once much more quickly than one by one."""
        samples = iter(samples)
        for first in samples:
            stop_if_asked()
            batch = [first, *islice(samples, 127 if first.ink.rgb is None else 0)]  # pictures are large
            ready = [sample.ink.ready_marks() for sample in batch]
            self._marks, self._outputs = {}, {}
            self._ask_model([mark for marks in ready for mark in marks or ()])
            for sample, marks in zip(batch, ready, strict=True):
                yield sample, self.read(sample.ink) if marks is None else self._read_ready(marks)

    def _ask_model(self, marks: Iterable[Mark]) -> None:
        if fresh := [mark for mark in marks if mark not in self._outputs]:
            self._outputs.update(zip(fresh, self.model.network.predict([mark.frame for mark in fresh]), strict=True))

    def _read_ready(self, marks: list[Mark], edits: Sequence[Edit] = ()) -> Reading:
        if not marks or (edits and edits[-1].verdict is Verdict.NO_MARK):
            return Reading()
        self._ask_model(marks)
        outputs, told = self._outputs[marks[0]], edits[-1].text if edits else None
        text, confidence = (told, 1.0) if told else (symbol(self.model.labels[outputs.argmax()]), float(outputs.max()))
        return Reading(
            (Row((Guess(marks[0], text, confidence, frozenset(), self.model, outputs),), [text], confidence),)
        )

    def options(self, ink: Ink, line: Line, said: Mapping[Key, Edit]) -> list[Option]:
        candidates = [
            each for each in line.candidates if not said or allows(said, [line.parts[index] for index in each.members])
        ]
        chances = judge(line, candidates)
        marks = {each: self._mark(ink, line.keys_of(each)) for each in compress(candidates, is_worth_reading(chances))}
        self._ask_model(marks.values())
        options = []
        is_open = is_worth_weighing(chances) | [bool(said) or each.end - each.first == 1 for each in candidates]
        for candidate, own in zip(compress(candidates, is_open), chances[is_open].tolist(), strict=True):
            edit = said.get(line.parts[candidate.first].key)
            if edit and edit.text:
                options.append(Option(candidate, edit.text, 1, is_numeral=edit.text not in SIGNS))
                continue
            if edit:
                own = vouched(own, is_one_mark=edit.verdict is Verdict.ONE_MARK)
                self._ask_model([marks.setdefault(candidate, self._mark(ink, line.keys_of(candidate)))])
            outputs = self._outputs[marks[candidate]] if candidate in marks else None
            options += options_of(line, candidate, own, self.model, outputs)
        return options

    def _mark(self, ink: Ink, keys: Keys) -> Mark:
        if keys not in self._marks:
            self._marks[keys] = ink.mark_of(pieces_of(keys))
        return self._marks[keys]

    def _read_line(self, ink: Ink, line: Line, said: Mapping[Key, Edit]) -> Row:
        chain = best_chain(self.options(ink, line, said), [part.length for part in line.parts])
        found: list[Found] = []
        for option, chance in chain.options:
            if option.text:
                mark = self._mark(ink, keys := line.keys_of(option.candidate))
                self._ask_model([mark] * option.is_numeral)
                common = mark, option.text, chance, keys
                found.append(Guess(*common, self.model, self._outputs[mark]) if option.is_numeral else Found(*common))
        spaces = chances_of_a_space(found)
        text = "".join("\n" * (space > 0.5) + each.text for each, space in zip(found, spaces, strict=True))
        strays = tuple(
            line.parts[index] for option, _ in chain.options if not option.text for index in option.candidate.members
        )
        return Row(
            tuple(found), text.split("\n"), chain.confidence * math.prod(max(each, 1 - each) for each in spaces), strays
        )
