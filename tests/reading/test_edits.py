import pytest
from handwriting import pictured, written

from network.data.formats.pictures import picture_of
from network.ink.drawing import Drawing
from network.reading.edits import join, leave_out, relabel, split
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
