"""Rebuilds a page from what a window has stored of it."""

from dataclasses import replace
from pathlib import Path

from gui.state.canvas_page import CanvasPage
from gui.state.files import page_of_files, page_of_picture
from gui.state.page_format import SourceFile, StoredPage, read_page
from network.errors import FileError


def last_page(path: Path) -> CanvasPage | FileError:
    """Return the stored page, or what is wrong. Its file is tried first, since that has the other records too."""
    try:
        stored = read_page(path)
        if stored.source is None:
            return _page_without_file(stored, path)
        try:
            return _page_in_file(stored, stored.source)
        except FileError:
            if stored.ink is None and stored.copy is None:
                raise
            return _page_without_file(stored, path)
    except FileError as error:
        return error


def _page_in_file(stored: StoredPage, source: SourceFile) -> CanvasPage:
    """Open the page's file again. If the file has changed, the stored corrections no longer fit it."""
    page = page_of_files([source.path])
    assert page.table is not None and page.source is not None
    if page.source.sha256 != source.sha256 or stored.row >= len(page.table):
        if stored.is_altered or stored.copy:
            raise FileError(source.path, "it has changed")
        warning = f"{page.caption} has changed, so it is read without your corrections."
        return replace(page, warning=warning) if stored.corrections else page
    page = replace(page, ink=page.table[stored.row].ink, row=stored.row, warning="")
    if stored.ink is not None and stored.is_altered:
        return replace(page, ink=stored.ink, is_altered=True, corrections=stored.corrections)
    return page


def _page_without_file(stored: StoredPage, path: Path) -> CanvasPage:
    """Build the page from its stored strokes, or from the stored copy of its picture."""
    if stored.ink is not None:
        return CanvasPage(stored.ink, stored.caption, is_own=not stored.caption, corrections=stored.corrections)
    if stored.copy is None:
        raise FileError(path, "this file is damaged")
    from PIL import Image

    from network.data.formats.pictures import picture_of, read_pictures

    pixels = read_pictures(path.with_name(stored.copy.name))[0].rgb
    page = page_of_picture(picture_of(Image.fromarray(pixels), stored.copy.side), stored.caption)
    if stored.row == 0:  # the copy is row 0 too, so further corrections can still be stored for the file
        page = replace(page, source=stored.source)
    return page.with_corrections(stored.corrections)
