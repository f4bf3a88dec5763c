"""The one way from ink to a reading: the finder's marks, their frames, the model, the layout, and its text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from network.arrays import Floats
from network.data.dataset import SIGNS, Sample
from network.finder.drawings import survey_strokes, without_idle_clicks
from network.finder_reading.candidates import Candidate, candidates_in
from network.finder_reading.found import Guess, Row
from network.finder_reading.layout import candidates_of, lay_out
from network.finder_reading.reading import Reading
from network.finder_reading.scoring import Scored, score
from network.finder_reading.spelling import spell
from network.finder_reading.tables import read_tables
from network.ink.drawing import Stroke, mark_of_strokes
from network.ink.marks import Box, Ink, Mark
from network.models.model import Model
from network.reading.corrections import Correction, Verdict, overlap
from network.reading.reading import symbol
from network.stopping import stop_if_asked

WIDEST_DIGIT = 1.1  # of its height
FRAMES_AT_ONCE = 128
BY_THE_PEN = 0.6  # in the heights of the writing: a draft looks at the marks that are this near
MOST_BY_THE_PEN = 12  # strokes


class _Line(NamedTuple):
    row: Row
    scored: Scored  # its candidates, even those that were left out
    box: Box


class Reader:
    """Reads with one model. It remembers the last drawing, so that a draft need only look near the pen."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._lines: list[_Line] = []

    def read(self, ink: Ink, corrections: Sequence[Correction] = ()) -> Reading:
        self._lines = []
        if (marks := self._ready(ink)) is not None:
            return self._read_ready(marks, self._outputs_for(marks), corrections)
        if ink.is_picture:
            return self._read_picture(ink, corrections)
        if strokes := without_idle_clicks(ink.strokes):
            self._lines = self._read_lines(self._score(candidates_in(survey_strokes(strokes), corrections)))
            self._lines = self._as_one_mark(self._lines) or self._lines
        reading = _reading_of(self._lines)
        marked = {stroke.whole for found in reading.found for stroke in found.mark.strokes}
        return replace(reading, left_out=tuple(stroke for stroke in ink.strokes if stroke not in marked))

    def draft(self, ink: Ink, corrections: Sequence[Correction] = ()) -> Reading:
        """Read the last drawing again with its newest stroke, and let the marks that are far from that stand."""
        if self.model.is_of_symbols or not ink.strokes:
            return self.read(ink, corrections)
        pen = ink.strokes[-1]
        near = [line for line in self._lines if _is_near(line.box, pen, max(each.size for each in line.scored))]
        scored = {candidate: about for line in near for candidate, about in line.scored.items()}
        beside = {frozenset(each.mark.strokes): each for each in scored if _is_near(each.box, pen, each.size)}
        strokes = [stroke for own in beside for stroke in own]
        if len(strokes) > MOST_BY_THE_PEN:
            beside, strokes = {}, []
        if strokes or without_idle_clicks([pen]):
            size = max([pen.box.size / 2, *(each.size for each in beside.values())]) if strokes else None
            fresh = []
            for candidate in candidates_in(survey_strokes([*strokes, pen], size), corrections):
                if beside.pop(frozenset(candidate.mark.strokes), None) is None:
                    fresh.append(candidate)
            scored = {each: about for each, about in scored.items() if each not in beside.values()} | self._score(fresh)
        lines = [line for line in self._lines if not any(line is each for each in near)] + self._read_lines(scored)
        drafted = sorted(lines, key=lambda line: line.box.top + line.box.bottom)
        return _reading_of(drafted)

    def read_samples(self, samples: Iterable[Sample]) -> Iterator[tuple[Sample, Reading]]:
        """Read one after another. A network takes a table's many frames at once much more quickly than one by one."""
        samples = iter(samples)
        for first in samples:
            stop_if_asked()
            batch = [first, *islice(samples, 0 if first.ink.is_picture else FRAMES_AT_ONCE - 1)]  # pictures are large
            ready = [self._ready(sample.ink) for sample in batch]
            outputs = iter(self._outputs_for([mark for marks in ready for mark in marks or ()]))
            for sample, marks in zip(batch, ready, strict=True):
                yield (
                    sample,
                    self.read(sample.ink) if marks is None else self._read_ready(marks, [next(outputs) for _ in marks]),
                )

    def _as_one_mark(self, lines: Sequence[_Line]) -> list[_Line]:
        """Return the model's reading of all the ink as one mark, if that is likelier than the finder's several.

        If the finder has parted a drawing wrongly that has room for only one digit, then it is one mark.
        """
        reading = _reading_of(lines)
        if len(reading.found) < 2:
            return []
        scored = {each: about for line in lines for each, about in line.scored.items()}
        mark = mark_of_strokes(
            tuple(dict.fromkeys(stroke.whole for each in reading.found for stroke in each.mark.strokes))
        )
        if mark.box.width > WIDEST_DIGIT * mark.box.height or any(each.edit for each in scored) or reading.signs:
            return []
        (outputs,) = self._outputs_for([mark])
        several = reading.confidence or 0
        chance = (1 - several) * float(outputs.max())
        if chance < several:
            return []
        text = symbol(self.model.labels[outputs.argmax()])
        row = Row((Guess(mark, text, chance, self.model, outputs),), [text], chance, [text])
        return [_Line(row, scored, mark.box)]

    def _read_picture(self, picture: Ink, corrections: Sequence[Correction]) -> Reading:
        from network.finder.pictures import survey_picture  # strokes need neither pillow nor scipy

        survey = survey_picture(picture)
        scored = self._score(candidates_in(survey, corrections), is_picture=True)
        reading = read_tables(
            survey, list(scored), lambda some: _reading_of(self._read_lines({each: scored[each] for each in some}))
        )
        trust = reading.trust * math.exp(-survey.too_small)  # the chance that none of those is a mark after all
        return replace(reading, trust=trust, turns=survey.turns, is_too_small=survey.too_small > 1)

    def _score(self, candidates: Sequence[Candidate], is_picture: bool = False) -> Scored:
        """Let the model read each candidate's frame, and weigh what it says against what the finder says."""
        return score(candidates, self.model, self._outputs_for([each.mark for each in candidates]), is_picture)

    def _outputs_for(self, marks: Sequence[Mark]) -> Sequence[Floats]:
        return list(self.model.network.predict([mark.frame for mark in marks])) if marks else []

    def _read_lines(self, scored: Scored) -> list[_Line]:
        lines = []
        for line in lay_out(list(scored)):
            stop_if_asked()
            own = {each: scored[each] for each in candidates_of(line)}
            lines.append(_Line(spell(line, own, self.model), own, Box.around(each.box for each in own)))
        return lines

    def _ready(self, ink: Ink) -> list[Mark] | None:
        """Return the marks of ink that needs no search: a frame, or a page for a model of symbols."""
        if not self.model.is_of_symbols:
            return ink.ready_marks()
        return ink.as_one_mark()

    def _read_ready(
        self, marks: list[Mark], outputs: Sequence[Floats], corrections: Sequence[Correction] = ()
    ) -> Reading:
        sayable = {None, *map(symbol, self.model.labels), *([] if self.model.is_of_symbols else [*SIGNS, "?"])}
        said = [
            each for each in corrections if not each.boxes and each.text in sayable
        ]  # others were for another model
        if not marks or (said and said[-1].verdict is Verdict.NO_MARK):
            return Reading()
        told = said[-1].text if said else None
        text = told or symbol(self.model.labels[outputs[0].argmax()])
        confidence = 1.0 if told else float(outputs[0].max())
        guess = Guess(marks[0], text, confidence, self.model, outputs[0], is_whole_page=True)
        return Reading((Row((guess,), [text], confidence, [text]),))


def _is_near(box: Box, pen: Stroke, size: float) -> bool:
    reach = BY_THE_PEN * size
    return overlap(box, Box(pen.box.left - reach, pen.box.top - reach, pen.box.right + reach, pen.box.bottom + reach))


def _reading_of(lines: Sequence[_Line]) -> Reading:
    """Return a reading of the lines that have marks. The others count as the chance that they were rightly left out."""
    trust = math.prod(line.row.confidence for line in lines if not line.row.found)
    return Reading(tuple(line.row for line in lines if line.row.found), trust)
