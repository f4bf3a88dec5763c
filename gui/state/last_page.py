"""Makes a page again from what a window has stored of it."""

from dataclasses import replace
from pathlib import Path

from gui.state.document import Page
from gui.state.files import page_of_file, page_of_picture
from gui.state.page_format import Source, StoredPage, read_page
from network.errors import FileError


def last_page(path: Path) -> Page | FileError:
    """Gives the page, or what is wrong. Its file is preferred to a copy, since the other records then come back too."""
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


def _page_in_file(stored: StoredPage, source: Source) -> Page:
    page = page_of_file(source.path)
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


def _page_without_file(stored: StoredPage, path: Path) -> Page:
    if stored.ink is not None:
        return Page(stored.ink, stored.caption, is_own=not stored.caption, corrections=stored.corrections)
    if stored.copy is None:
        raise FileError(path, "this file is damaged")
    from PIL import Image

    from network.data.formats.pictures import picture_of, read_pictures

    pixels = read_pictures(path.with_name(stored.copy.name), search=False)[0].rgb
    page = page_of_picture(picture_of(Image.fromarray(pixels), stored.copy.side), stored.caption)
    if stored.row == 0:  # as the copy's row is, so further corrections still reach the file, wherever it is now
        page = replace(page, source=stored.source)
    return page.with_corrections(stored.corrections)
