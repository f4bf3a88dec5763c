"""Where the data and the manual that come with Inkling are.

A checkout has their folders beside this package. An installation has them inside it, where they cannot be confused
with a folder or a module of the user's.
"""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
WEIGHTS = _ROOT / "weights"
DOCS = _ROOT / "docs"


def linked_file(page: Path, link: str) -> Path:
    """Return the file that a link on a page of the manual leads to. Links are written for a checkout."""
    path = Path(os.path.normpath(page.parent / link))
    source = _ROOT / _PACKAGE.name
    return _PACKAGE / path.relative_to(source) if path.is_relative_to(source) else path
