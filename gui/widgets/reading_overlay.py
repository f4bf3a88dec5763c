"""Paints a reading over its page: a tag under each mark, the doubtful cells, and a sum's result."""

from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QTransform

from gui.widgets.outcome import Outcome, outcome_of, with_stacks
from gui.widgets.painted import paint_box, paint_text
from gui.widgets.tags import SMALL_TAG, TAG, is_a_column, is_flat, places_for_tags
from gui.widgets.theme import LIGHT, Font, faded, font, theme, units
from gui.widgets.typesetting import typeset
from gui.widgets.viewport import Viewport
from network.ink.marks import Box
from network.reading.found import Found, Row
from network.reading.reading import Reading

TAKES_DOTS = list(".,:-÷")  # a tap of the pen at one of these is more ink
SMALLEST_TAGGED = 2.5  # tags would hide smaller writing, so there only doubtful marks are boxed
SMALLEST_OUTCOME = 1.75  # a result that would have to be smaller is shown only in the answer panel


class AnnotationType(Enum):
    """Names the things that can be painted over the ink."""

    TAG = auto()
    DOUBT = auto()
    SELECTED = auto()
    DOUBTFUL_BOX = auto()
    CHOSEN_BOX = auto()
    RESULT = auto()


class Annotation(NamedTuple):
    """Describes one thing that is painted over the ink. Comparing two of them shows what must be repainted."""

    kind: AnnotationType
    place: tuple[float, float, float, float]
    text: str = ""
    tone: str = ""  # of a result

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.place)

    @property
    def extent(self) -> QRectF:
        """Return the area that it covers. A stacked fraction reaches above and below its line."""
        reach = self.place[3] / 4 if self.kind is AnnotationType.RESULT and "/" in self.text else 0
        return self.rect.adjusted(0, -reach, 0, reach)


class _Tagged(NamedTuple):
    """Caches the tags of one line, both as they look while the pen is down and with the doubts shown."""

    lines: list[Row]  # a line and its neighbours, held so that their ids stay theirs
    tags: dict[Found, QRectF]
    plain: list[Annotation]
    with_doubts: list[Annotation]


class ReadingOverlay:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self.reading = Reading()
        self.selected = 0
        self.is_chosen = False
        self.is_picture = False
        self.cell: Box | None = None
        self._annotations: list[Annotation] = []
        self._tagged_lines: dict[tuple[int, ...], _Tagged] = {}
        self._tags: dict[Found, QRectF] = {}
        self._outcomes: dict[Found, QRectF] = {}  # by the last mark of each sum
        self._laid_out_for: tuple[object, ...] = ()

    def lay_out(self, room: QRectF, is_writing: bool) -> list[QRectF]:
        """Place everything, and return the areas that have changed. Doubts are not shown until the pen lifts."""
        conditions = QTransform(self._viewport.view), room, theme.zoom
        earlier = self._tagged_lines if conditions == self._laid_out_for else {}
        lines = [] if self.reading.cells else [line for line in self.reading.lines if line.found]
        self._laid_out_for = conditions
        self._tagged_lines = {}
        self._tags = {}
        self._outcomes = {}
        annotations = []
        for place, line in enumerate(lines):
            beside = lines[max(place - 1, 0) : place] + lines[place + 1 : place + 2]
            key = id(line), *map(id, beside)
            own = self._tagged_lines[key] = earlier.get(key) or self._annotate_line(line, beside, room)
            self._tags |= own.tags
            annotations += own.plain if is_writing else own.with_doubts
        annotations += self._annotate_cells() if self.reading.cells else self._annotate_choice()
        for each in self.reading.sums:
            outcome = outcome_of(each, is_asked=self.is_chosen and self.reading.found[self.selected] in each.line.found)
            if outcome.text and not (is_writing and (each.obstacle or each.is_stated)):  # it may not be finished
                unasked = outcome_of(each, is_asked=False)
                placed = self._annotate_outcome(each.line, outcome, room)
                for annotation in placed or self._annotate_outcome(each.line, unasked, room):
                    annotations.append(annotation)
                    self._outcomes[each.line.found[-1]] = annotation.extent
        changed = set(annotations) ^ set(self._annotations)
        self._annotations = annotations
        return [annotation.extent for annotation in changed]

    def box_of(self, found: Found) -> QRectF:
        room = units(0.5 if self.is_picture else 1.5)
        return self._viewport.on_screen(found.mark.box).adjusted(-room, -room, room, room)

    def places_in_line_of(self, found: Found) -> list[QRectF]:
        """Return the places of all that belongs to a mark's line: its marks, their tags, and its results."""
        marks = next((line.found for line in self.reading.lines if found in line.found), (found,))
        outcomes = [self._outcomes[each] for each in marks if each in self._outcomes]
        return [*map(self.box_of, marks), *map(self.tag_of, marks), *outcomes]

    def _annotate_line(self, line: Row, beside: list[Row], room: QRectF) -> _Tagged:
        on_screen = self._viewport.on_screen
        tags: dict[Found, QRectF] = {}
        if self._height_of(line) > units(SMALLEST_TAGGED):
            inks = [on_screen(each.mark.box) for each in line.found]
            others = [on_screen(each.mark.box).adjusted(-2, -2, 2, 2) for other in beside for each in other.found]
            tags = dict(zip(line.found, places_for_tags(line, inks, room, others, self.is_picture), strict=False))
        plain = {found: _annotation(AnnotationType.TAG, tag, found.text) for found, tag in tags.items()}
        flagged = [found for found in line.found if found.is_doubtful or found.is_unread]
        with_doubts = [
            annotation._replace(kind=AnnotationType.DOUBT) if found in flagged else annotation
            for found, annotation in plain.items()
        ]
        if beside or self.is_picture or not is_flat(line) or not tags:  # a tag alone would not say which mark
            with_doubts += [_annotation(AnnotationType.DOUBTFUL_BOX, self.box_of(found)) for found in flagged]
        return _Tagged([line, *beside], tags, list(plain.values()), with_doubts)

    def _height_of(self, line: Row) -> float:
        return max(self._viewport.on_screen(found.mark.box).height() for found in line.found)

    def tag_of(self, found: Found) -> QRectF:
        """Return where a mark's tag is. A mark without one gets a tag at its corner while it is chosen."""
        corner = self.box_of(found).topLeft()
        side = units(SMALL_TAG)
        width = max(side, QFontMetricsF(font(Font.STRONG)).horizontalAdvance(found.text) + units(1))
        return self._tags.get(found, QRectF(max(corner.x() - side / 2, 0), max(corner.y() - side / 2, 0), width, side))

    def _annotate_choice(self) -> list[Annotation]:
        if not self.is_chosen or not self.reading.found:
            return []
        found = self.reading.found[self.selected]
        return [
            _annotation(AnnotationType.CHOSEN_BOX, self.box_of(found)),
            _annotation(AnnotationType.SELECTED, self.tag_of(found), found.text),
        ]

    def _annotate_cells(self) -> list[Annotation]:
        cells = (cell for table in self.reading.cells for row in table for cell in row if cell.is_doubtful)
        annotations = [_annotation(AnnotationType.DOUBTFUL_BOX, self._viewport.on_screen(cell.box)) for cell in cells]
        return annotations + (
            [_annotation(AnnotationType.CHOSEN_BOX, self._viewport.on_screen(self.cell))] if self.cell else []
        )

    def _annotate_outcome(self, line: Row, outcome: Outcome, room: QRectF) -> list[Annotation]:
        """Place a sum's outcome after its line, as tall as the writing, or below a column or a full line.

        It is never put level with another line, where it would look like the outcome of that one.
        """
        last = self.box_of(line.found[-1])
        digits = [self._viewport.on_screen(each.mark.box).height() for each in line.found if not each.is_sign]
        wanted = 1.1 * median(digits or [self._height_of(line)])
        shape = typeset(with_stacks(outcome.text), 1).width / _line_height()
        right = max(self.box_of(found).right() for found in line.found)
        left = right + 0.12 * wanted
        beside = (self.box_of(each) for each in self.reading.found if each not in line.found)
        ends = [box.left() for box in beside if box.left() > right and box.top() < last.center().y() < box.bottom()]
        height = min(wanted, (min([room.right(), *ends]) - left - units(1)) / shape)
        is_under_a_rule = is_a_column(line) and line.found[-1].text == "="
        rect = QRectF(left, last.center().y() - height / 2, shape * height, height)
        if height <= min(wanted / 2, units(4)) or is_under_a_rule:
            tall = min(wanted if is_under_a_rule else 0.7 * wanted, (room.width() - units(4)) / shape)
            top = last.bottom() if is_under_a_rule else max(last.bottom(), self.tag_of(line.found[-1]).bottom())
            top = min(top, room.bottom() - tall)
            left = max(units(2), min(right - units(1.5), room.right() - units(2)) - shape * tall)
            below = QRectF(left, top, shape * tall, tall)
            if is_under_a_rule or not self._is_in_another_line(below, line):
                rect = below
            elif height < units(SMALLEST_OUTCOME):
                if len(outcome.text) > 1:
                    return []
                side = units(TAG)  # a tick or a cross still fits at the edge
                rect = QRectF(min(right, room.right()) - shape * side, last.top(), shape * side, side)
        return [_annotation(AnnotationType.RESULT, rect, outcome.text)._replace(tone=outcome.tone)]

    def _is_in_another_line(self, rect: QRectF, line: Row) -> bool:
        others = (each for each in self.reading.lines if each.found and line.found[0] not in each.found)
        boxes = (self._viewport.on_screen(each.box) for each in others)
        return any(box.top() < rect.bottom() and rect.top() < box.bottom() for box in boxes)

    def tag_at(self, point: QPointF) -> int | None:
        hits = [found for found, tag in self._tags.items() if tag.contains(point)]
        nearest = min(hits, key=lambda found: abs(self._tags[found].center().x() - point.x()), default=None)
        return self.reading.found.index(nearest) if nearest else None

    def mark_at(self, point: QPointF, with_a_pen: bool) -> int | None:
        """Return the smallest mark at a point. With a pen, the point must be well inside the mark."""
        inset = units(1) if with_a_pen else 0
        hits = [
            index
            for index, found in enumerate(self.reading.found)
            if self.box_of(found).adjusted(inset, inset, -inset, -inset).contains(point)
            and not (with_a_pen and found.text in TAKES_DOTS)
        ]
        return min(hits, key=lambda index: self.reading.found[index].mark.box.size, default=None)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours = LIGHT if self.is_picture else theme.colours  # a photo's paper is light in either theme
        radius = units(0.875)
        for annotation in self._annotations:
            rect = annotation.rect
            if not annotation.extent.intersects(outdated):
                continue
            if annotation.kind is AnnotationType.TAG:
                if self.is_picture:
                    paint_box(painter, rect.adjusted(1, 1, -1, -1), faded(colours.paper, 0.85), None, radius / 1.5)
                paint_text(painter, rect, annotation.text, colours.muted, Font.STRONG)
            elif annotation.kind is AnnotationType.DOUBT:
                paint_box(painter, rect, colours.doubt_tint, colours.doubt, radius, 1.5)
                paint_text(painter, rect, annotation.text, colours.doubt_text, Font.STRONG)
            elif annotation.kind is AnnotationType.SELECTED:
                paint_box(painter, rect, colours.positive, None, radius)
                paint_text(painter, rect, annotation.text, colours.on_positive, Font.STRONG)
            elif annotation.kind is AnnotationType.DOUBTFUL_BOX:
                paint_box(painter, rect, faded(colours.doubt, 0.14), colours.doubt, radius / 2, 2)
            elif annotation.kind is AnnotationType.CHOSEN_BOX:
                paint_box(painter, rect, None, colours.positive, radius, 2)
            else:
                if self.is_picture:
                    paint_box(painter, annotation.extent.adjusted(-3, 0, 3, 0), faded(colours.paper, 0.8), None, radius)
                block = typeset(with_stacks(annotation.text), rect.height() / _line_height())
                block.paint(painter, QPointF(rect.left(), rect.center().y()), getattr(colours, annotation.tone))


def _line_height() -> float:
    return QFontMetricsF(font(Font.ANSWER)).height()


def _annotation(kind: AnnotationType, rect: QRectF, text: str = "") -> Annotation:
    return Annotation(kind, (round(rect.x()), round(rect.y()), round(rect.width()), round(rect.height())), text)
