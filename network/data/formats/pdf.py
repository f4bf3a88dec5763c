"""This module draws each page of a PDF as a picture."""

import threading
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from network.data.formats.pictures import KEPT_SIDE, check_pages, check_size, picture_of
from network.errors import FileError
from network.files import AnyPath
from network.ink.photo.picture import Picture
from network.stopping import stop_if_asked

MAX_SCALE = 300 / 72  # pixels for each point, which makes 300 dpi
CHECKED_BYTES = 2**27  # of a scan, once it is unpacked
_ONE_AT_A_TIME = threading.Lock()  # PDFium crashes if two threads use it at once


def read_pdf(path: AnyPath) -> list[Picture]:
    with _ONE_AT_A_TIME, _opened(path) as document:
        check_pages(path, len(document))
        pictures = []
        for number in range(len(document)):
            stop_if_asked()
            try:
                with closing(document[number]) as page:
                    pictures.append(_picture_of(page, path))
            except (pypdfium2.PdfiumError, zlib.error) as error:
                raise FileError(path, f"page {number + 1} is cut short or damaged") from error
    if not any(np.ptp(picture.rgb) for picture in pictures):  # PDFium leaves out what it cannot parse
        raise FileError(path, "nothing at all is drawn in this PDF: it is empty or damaged")
    return pictures


def _opened(path: AnyPath) -> "closing[pypdfium2.PdfDocument]":
    try:
        document = pypdfium2.PdfDocument(Path(path).absolute())
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise FileError(path, "this PDF is locked: open it, and save a copy without a password") from None
        raise FileError(path, "this is a PDF that is cut short or damaged") from error
    document.init_forms()  # or what was typed into a form would not be drawn
    return closing(document)


def _picture_of(page: pypdfium2.PdfPage, path: AnyPath) -> Picture:
    for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        check_size(path, *image.get_px_size())
        image.get_bitmap()  # this fails on a damaged scan, which would be drawn as blank paper
        if image.get_filters()[:1] == ["FlateDecode"]:  # PDFium ignores its checksum, and draws as far as it gets
            zlib.decompressobj().decompress(image.get_data(), CHECKED_BYTES)
    scale = min(MAX_SCALE, (KEPT_SIDE - 1) / max(page.get_size()))  # a side is rounded up
    with closing(page.render(scale)) as bitmap:
        return picture_of(bitmap.to_pil())
