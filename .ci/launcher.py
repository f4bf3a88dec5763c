"""Both programs of a bundle start here. Their names tell them apart."""

import sys
from pathlib import Path

from gui.main import main

sys.exit(main(has_console=Path(sys.executable).stem != "inkling-window"))
