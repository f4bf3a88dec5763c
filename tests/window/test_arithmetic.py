from dataclasses import replace

import numpy as np
import pytest
from handwriting import pictured, set_out, written
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication

from gui.draw.mark_menu import MarkMenu
from gui.shared.answer_lines import lines_of
from gui.widgets.reading_overlay import ReadingOverlay
from gui.widgets.tags import places_for_tags
from network import read
from network.data.notation import Column, Power, Root, Stack
from network.reading.reading import Reading


def placed(text):
    strokes = set_out(text)
    return [(stroke - np.concatenate(strokes).min(axis=0)) * 0.6 + [110, 70] for stroke in strokes]


def shown(ui):
    return [line.in_words for line in ui("answer").lines]


def test_notation_is_copied_as_plain_text_or_as_latex(draw, answer, do):
    draw(placed([Stack([*"7+9"], ["2"]), "+", "2", Power(["3"]), "="]))
    assert answer() == "(7+9)/2+2^3="
    do("copy")
    assert QApplication.clipboard().text() == "(7+9)/2+2^3=16"
    do("copy latex")
    assert QApplication.clipboard().text() == r"\frac{7+9}{2}+2^{3}=16"


def test_a_rounded_result_is_shown_and_copied_as_one(draw, do, ui):
    draw(placed([Root(["2"]), "="]))
    assert shown(ui) == ["√2 ≈1.414213562"]
    do("copy")
    assert QApplication.clipboard().text() == "√2≈1.414213562"


def test_a_power_is_undone_and_made_in_place(draw, answer, state, click):
    draw(placed(["2", Power(["3"]), "="]))
    state.live.choose(1)
    click("Not a power")
    assert (answer(), state.live.reading.result) == ("23=", "23")
    state.live.choose(1)
    click("Power")
    assert (answer(), state.live.reading.result) == ("2^3=", "8")


def test_a_worksheet_is_marked_and_a_right_value_is_shown_on_request(state, until, ui):
    pictured("2+2=5 3×4=12").save("sheet.png")
    state.files.open("sheet.png")
    until(lambda: state.live.reading.found)
    assert shown(ui) == ["2+2=5 ✗", "3×4=12 ✓"]
    state.live.choose(0)
    assert shown(ui) == ["2+2=5 ✗ → 4", "3×4=12 ✓"]


@pytest.mark.parametrize(("text", "outcome"), [("12+7=", "19 ?"), ("12+7=18", "?")])
def test_a_doubtful_sum_is_amber_and_never_crossed(text, outcome):
    (line,) = read(written(text)).lines
    reading = Reading((replace(line, found=(replace(line.found[0], confidence=0.6), *line.found[1:])),))
    assert lines_of(reading)[0].outcome == (outcome, "doubt_text")
    assert (reading.result, reading.check) == (None, None)


@pytest.mark.parametrize(
    "text",
    [[Stack([*"7+9"], ["2"]), "+", "2", Power(["3"])], [Root([*"49"])], [Column([[*"135"], [*"73"]], "+", [*"208"])]],
    ids=["a fraction", "a root", "a column"],
)
def test_tags_cover_neither_ink_nor_each_other(qapp, window, text):
    (line,) = read(placed(text)).lines
    boxes = [QRectF(*each.mark.box[:2], each.mark.box.width, each.mark.box.height + 1) for each in line.found]
    tags = [tag.adjusted(4, 4, -4, -4) for tag in places_for_tags(line, boxes, QRectF(0, 0, 600, 500), [], False)]
    assert len(tags) == len(boxes)
    assert not any(tag.intersects(other) for place, tag in enumerate(tags) for other in [*boxes, *tags[:place]])


def test_a_full_page_is_read_behind_the_pen(state, until, answer):
    text = " ".join(["2+3-6+8-9+0"] * 3)
    for stroke in written(text, scale=0.3, at=(20, 20)):
        for point in stroke.tolist():
            state.document.draw_to(tuple(point))
        state.document.lift_pen()
    until(lambda: not state.live.is_busy)
    assert len(state.document.strokes) > 40
    assert answer() == text


def put(state, strokes):
    """Write strokes straight into the document, and read only when each is finished."""
    for stroke in strokes:
        state.document.blockSignals(True)
        for point in stroke.tolist():
            state.document.draw_to(tuple(point))
        state.document.blockSignals(False)
        state.document.lift_pen()


def test_delete_and_copy_do_not_act_on_an_old_reading_of_a_full_page(state, until, do):
    put(state, written(" ".join(["2+3-6+8-9+0"] * 4), scale=0.3, at=(20, 20)))
    until(lambda: not state.live.is_busy)
    text = state.live.reading.text
    do("delete mark")
    do("delete mark")
    do("copy")
    assert QApplication.clipboard().text().split() == text[:-2].split()


@pytest.mark.parametrize("top", [0, 130])
def test_the_menu_does_not_cover_a_power(state, ui, top):
    put(state, [np.add(stroke, [0, top]) for stroke in placed(["2", Power(["3"]), "="])])
    state.live.choose(1)
    assert state.live.found.is_raised
    assert not QRectF(ui(MarkMenu).geometry()).intersects(ui("canvas").marks.box_of(state.live.found))


@pytest.mark.parametrize("chosen", [0, 1])
def test_the_menu_covers_neither_the_rest_of_its_line_nor_the_result(state, ui, chosen):
    put(state, [0.8 * stroke + [30, 45] for stroke in set_out(["2", Power([*"20"]), "+", *"7531", "="])])
    state.live.choose(chosen)
    places = ui("canvas").marks.places_in_line_of(state.live.found)
    assert len(places) == 2 * len(state.live.reading.found) + 1
    assert not any(QRectF(ui(MarkMenu).geometry()).intersects(place) for place in places)


def assert_each_mark_has_a_tag_that_covers_no_ink(canvas, found):
    tags = [canvas.marks.tag_of(each).adjusted(4, 4, -4, -4) for each in found]
    inks = [canvas.viewport.on_screen(each.mark.box).adjusted(-1, -1, 1, 1) for each in found]
    assert [canvas.marks.tag_at(tag.center()) for tag in tags] == list(range(len(found)))
    assert all(QRectF(canvas.rect()).contains(tag) for tag in tags)
    assert not any(tag.intersects(ink) for tag in tags for ink in inks)


@pytest.mark.parametrize("scale", [0.3, 0.45, 0.65])
def test_every_line_of_a_worksheet_has_its_tags(state, ui, scale):
    put(state, written("2+2=5 3×4=12 7-2=5", scale=scale, at=(20, 10)))
    assert len(state.live.reading.lines) == 3
    assert_each_mark_has_a_tag_that_covers_no_ink(ui("canvas"), state.live.reading.found)


def test_tags_stay_off_the_ink_at_the_foot_of_a_picture(state, ui, until):
    pictured("12+7=19", scale=0.7, at=(50, 565), size=(560, 640)).save("low.png")
    state.files.open("low.png")
    until(lambda: state.live.reading.found)
    assert_each_mark_has_a_tag_that_covers_no_ink(ui("canvas"), state.live.reading.found)


def test_a_power_is_offered_only_where_there_could_be_one(state, ui):
    put(state, written("23+8÷4", scale=0.7, at=(20, 40)))
    offered = []
    for place in range(6):
        state.live.choose(place)
        offered.append(ui("Power").isVisible())
    assert offered == [False, True, False, False, False, False]


def test_a_result_that_is_a_fraction_is_stacked(state, do, ui):
    put(state, written("8÷6=", at=(20, 40)))
    assert ui("answer").lines[0].with_its_result()[-1] == Stack(["4"], ["3"])
    do("copy latex")
    assert QApplication.clipboard().text() == r"8\div 6=\frac{4}{3}"


def test_a_result_with_no_room_is_not_put_in_the_next_line(state, ui):
    put(state, written("99999×9999= 2+2", scale=0.62, at=(10, 20)))
    canvas = ui("canvas")
    layer = ReadingOverlay(canvas.marks._viewport)
    layer.reading = state.live.reading
    assert layer.reading.result == "999890001"
    ink = layer.box_of(layer.reading.found[-1]).adjusted(0, 12, 0, -12)
    places = layer.lay_out(QRectF(canvas.rect()), is_writing=False)
    assert not any(each.top() < ink.bottom() and ink.top() < each.bottom() for each in places)
