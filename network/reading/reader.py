"""The one way from ink to a reading: pieces, lines, candidates, the best chain of them, and its text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from network.data.dataset import SIGNS, Sample
from network.ink.drawing import Stroke
from network.ink.marks import Ink, Mark, Piece
from network.models.model import Model
from network.reading.candidates import Line
from network.reading.corrections import Correction, Verdict
from network.reading.edits import Edit, edited_parts, edits_for, in_force
from network.reading.fractions import stacks_in
from network.reading.line_reader import LineReader
from network.reading.lines import in_order, lay_out
from network.reading.parts import Key, Part, whole
from network.reading.reading import Found, Guess, Reading, Row, symbol
from network.reading.tables import read_tables
from network.reading.upright import upright
from network.stopping import stop_if_asked

TRUST_IN_SETTING_ASIDE = 0.85  # an underline may be the bar of a fraction, and a speck small writing
FENCE = 5  # a picture of this many 1s and little else may well be of lines that were not known for rules
TRUST_IN_A_FENCE = 0.5
OUTDATED_POINTS = 250_000  # of strokes that are no longer on the page, which remembered marks may hold


class Reader:
    """Reads with one model. It remembers the last ink, since a new stroke changes only one line."""

    def __init__(self, model: Model) -> None:
        self.model, self._lines = model, LineReader(model)
        self._rows: dict[tuple[frozenset[Part], frozenset[Edit]], Row] = {}
        self._earlier = self._rows
        self._known: Sequence[Found] = ()
        self._strokes: set[Stroke] = set()
        self._outdated_points = 0

    def read(self, ink: Ink, corrections: Sequence[Correction] = (), growing: Piece | None = None) -> Reading:
        """With the stroke that is still `growing`, this is a quick draft."""
        self._let_go_of_old_strokes(ink)
        if (marks := self._ready(ink)) is not None:
            return self._read_ready(marks, corrections)
        ink = upright(ink.ways_up())
        edits = edits_for(corrections, ink)
        stacks = stacks_in(ink)
        said = in_force([*(each.as_fraction for each in stacks if each.is_even), *edits], pieces := ink.pieces())
        parts, deleted = edited_parts(pieces, said)
        self._earlier, self._rows = self._rows, {}
        if ink.tables:
            reading = read_tables(ink, parts, lambda some: self._read_lines(ink, some, said))
        else:
            reading = self._read_lines(ink, parts, said, whole(growing) if growing else None)
        self._known = self._known if growing else reading.found
        trust = reading.trust * ink.trust * (TRUST_IN_A_FENCE if ink.is_picture and _is_a_fence(reading.found) else 1)
        trust *= TRUST_IN_SETTING_ASIDE ** any(each.is_open(said) for each in stacks)
        return replace(reading, left_out=(*deleted, *reading.left_out), trust=trust, turns=ink.turns)

    def _let_go_of_old_strokes(self, ink: Ink) -> None:
        """Each move of the pen or the eraser makes a new copy of a stroke, however long."""
        earlier, self._strokes = self._strokes, set(ink.strokes)
        self._outdated_points += sum(len(stroke.points) for stroke in earlier - self._strokes)
        if self._outdated_points > OUTDATED_POINTS:
            self._outdated_points = 0
            self._lines.forget()

    def _read_lines(
        self, ink: Ink, parts: Sequence[Part], said: Mapping[Key, Edit], pen: Part | None = None
    ) -> Reading:
        layout, held, rows = lay_out(parts, ink.is_picture), frozenset(said.values()), []
        for line in layout.lines:
            stop_if_asked()
            name = frozenset(line), held
            if pen and pen in name[0]:
                rows.append(self._lines.draft(ink, in_order(line, False, said, uncut=pen), said, pen, self._known))
                continue
            row = self._earlier.get(name) or self._lines.read(
                ink, Line(in_order(line, ink.is_picture, said), ink.is_picture), said
            )
            rows.append(self._rows.setdefault(name, row))
        left_out = [*layout.clicks, *layout.set_aside, *(part for row in rows for part in row.strays)]
        return Reading(tuple(rows), tuple(left_out), TRUST_IN_SETTING_ASIDE ** bool(layout.set_aside))

    def read_samples(self, samples: Iterable[Sample]) -> Iterator[tuple[Sample, Reading]]:
        """A network takes a table's many frames at once much more quickly than one by one."""
        samples = iter(samples)
        for first in samples:
            stop_if_asked()
            batch = [first, *islice(samples, 0 if first.ink.is_picture else 127)]  # pictures are large
            ready = [self._ready(sample.ink) for sample in batch]
            self._lines.forget()
            self._lines.outputs_for([mark for marks in ready for mark in marks or ()])
            for sample, marks in zip(batch, ready, strict=True):
                yield sample, self.read(sample.ink) if marks is None else self._read_ready(marks)

    def _ready(self, ink: Ink) -> list[Mark] | None:
        return ink.as_one_mark() if self.model.is_of_symbols else ink.ready_marks()

    def _read_ready(self, marks: list[Mark], edits: Sequence[Correction] = ()) -> Reading:
        sayable = {None, *map(symbol, self.model.labels), *([] if self.model.is_of_symbols else [*SIGNS, "?"])}
        edits = [edit for edit in edits if not edit.boxes and edit.text in sayable]  # others were for another model
        if not marks or (edits and edits[-1].verdict is Verdict.NO_MARK):
            return Reading()
        outputs, told = self._lines.outputs_for(marks)[0], edits[-1].text if edits else None
        text, confidence = (told, 1.0) if told else (symbol(self.model.labels[outputs.argmax()]), float(outputs.max()))
        guess = Guess(marks[0], text, confidence, frozenset(), self.model, outputs)
        return Reading((Row((guess,), [text], confidence),))


def _is_a_fence(found: Sequence[Found]) -> bool:
    return sum(each.text == "1" for each in found) >= max(FENCE, 0.7 * len(found))
