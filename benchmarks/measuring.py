"""Prints the share of each quick preset's processor time that goes into measuring its health, and its curves."""

import os
import tempfile
import time
from collections import Counter

from network.core.health import Monitor
from network.training.measuring import Measurer
from network.training.recipes import PRESETS
from network.training.run import Run

SECONDS = Counter()


def time_calls(owner, name, label):
    method = getattr(owner, name)

    def timed(*arguments):
        start = time.process_time()
        method(*arguments)
        SECONDS[label] += time.process_time() - start

    setattr(owner, name, timed)


if __name__ == "__main__":
    time_calls(Monitor, "examine", "health")
    time_calls(Measurer, "measure_if_due", "health and curves")
    with tempfile.TemporaryDirectory() as os.environ["INKLING_HOME"]:
        for name, preset in PRESETS.items():
            if preset.is_quick:
                SECONDS.clear()
                start = time.process_time()
                list(Run(preset.recipe, name, print).train())
                whole = time.process_time() - start
                print(name, *(f"{label}: {seconds / whole:.1%}" for label, seconds in SECONDS.items()), sep=", ")
