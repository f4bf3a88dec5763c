"""Reads strokes or a PIL image with the finder, as `network.read` does with the splitter."""

from network import load_model
from network.data.formats.pictures import picture_of
from network.finder_reading.reader import Reader
from network.ink.drawing import Drawing

MODEL = load_model()


def ink_of(source):
    return Drawing.of(source) if isinstance(source, list) else picture_of(source)


def read(source, corrections=()):
    return Reader(MODEL).read(ink_of(source), corrections)
