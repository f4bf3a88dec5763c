import pytest
from handwriting import pictured, tabled, written
from PIL import ImageDraw

from network.data.formats.pictures import picture_of
from network.ink.drawing import Drawing
from network.ink.marks import Box
from network.reading.corrections import (
    Correction,
    Corrections,
    TypedCell,
    Verdict,
    join,
    leave_out,
    relabel,
    split,
    typed_by_cell,
)
from network.reading.reader import Reader


@pytest.fixture(params=["strokes", "picture"])
def after(request, shipped):
    """The reading of 47+12= after some edits, each made from the marks that were showing."""
    ink = Drawing.of(written("47+12=")) if request.param == "strokes" else picture_of(pictured("47+12="))

    def edited(*steps):
        reader, edits = Reader(shipped), []
        for step in steps:
            edits.append(step(reader.read(ink, edits).found))
        return reader.read(ink, edits)

    return edited


def test_a_relabelled_mark_is_sure_and_counts_in_the_sum(after):
    reading = after(lambda found: relabel(found[1], "9"), lambda found: relabel(found[2], "-"))
    assert (reading.text, reading.result, reading.found[1].confidence) == ("49-12=", "37", pytest.approx(1))


def test_a_deleted_mark_is_accounted_for(after):
    reading = after(lambda found: leave_out(found[3]))
    assert (reading.text, reading.result, len(reading.left_out)) == ("47+2=", "49", 1)


def test_joined_marks_are_one_until_they_are_split_again(after):
    assert len(after(lambda found: join(*found[3:5])).found) == 5
    assert after(lambda found: join(*found[3:5]), lambda found: split(found[3])).text == "47+12="


def test_even_one_stroke_can_be_split(after):
    assert len(after(lambda found: split(found[4])).found) > 6


def test_an_edit_outlives_more_writing_but_not_its_ink(shipped):
    first, reader = Drawing.of(written("7")), Reader(shipped)
    edits = [relabel(reader.read(first).found[0], "1")]
    more = Drawing.of(written("3", at=(90, 0)))
    assert reader.read(Drawing(first.strokes + more.strokes), edits).text == "13"
    assert reader.read(more, edits).text == "3"


def test_a_correction_holds_for_the_same_page_read_anew(shipped):
    for make in (lambda: Drawing.of(written("47")), lambda: picture_of(pictured("47").rotate(4, fillcolor=255))):
        said = [relabel(Reader(shipped).read(make()).found[1], "9")]
        assert Reader(shipped).read(make(), said).text == "49"


def test_a_point_written_later_under_a_corrected_7_is_not_swallowed(shipped):
    seven = Drawing.of(written("7"))
    said = [relabel(Reader(shipped).read(seven).found[0], "1")]
    more = Drawing.of([[[52, 95], [53, 96]], *written("5", at=(80, 0))])
    assert Reader(shipped).read(Drawing(seven.strokes + more.strokes), said).text == "1.5"


def test_a_ring_is_deleted_without_the_digit_in_it(shipped):
    image = pictured("47", at=(100, 100), size=(500, 300), gap=160)
    ImageDraw.Draw(image).ellipse((50, 70, 210, 230), outline=0, width=5)
    ink, reader = picture_of(image), Reader(shipped)
    around_both = Correction((Box(45, 65, 215, 235),), Verdict.SEVERAL_MARKS)
    found = reader.read(ink, [around_both]).found
    ring = max(found, key=lambda each: each.mark.box.size)
    assert reader.read(ink, [around_both, leave_out(ring, found)]).text.replace(" ", "") == "47"


def test_a_typed_text_finds_its_cell_though_the_box_is_not_quite_the_same(shipped):
    reading = Reader(shipped).read(picture_of(tabled([["12", "7"], ["3", "45"]])))
    typed = [TypedCell(Box(236, 44, 445, 127), "8"), TypedCell(Box(900, 0, 990, 50), "9")]
    assert typed_by_cell(reading, typed) == {reading.cells[0][0][1].box: "8"}


def test_corrections_turn_with_their_page():
    lying = Corrections(part=Box(10, 20, 30, 60))
    turned = lying.turned(1, Box(0, 0, 200, 100))
    assert turned.part == Box(40, 10, 80, 30)
    assert turned.turned(-1, Box(0, 0, 100, 200)) == lying
