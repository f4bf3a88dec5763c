"""What the benchmarks share."""

import os
import sys
import tempfile
import time
import zlib
from statistics import median

_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["INKLING_HOME"] = _home.name  # leave the user's own library alone


def reader_for(model):
    """With --finder on the command line, measure the reader that is not yet in use."""
    from network.finder_reading.reader import Reader as FinderReader
    from network.reading.reader import Reader

    return (FinderReader if "--finder" in sys.argv else Reader)(model)


def is_held_out(name):
    """Errors may be studied for one half of the writers, or of the files. Figures come from the other."""
    return zlib.crc32(name.encode()) % 2 == 1


def interleaved(contenders, rounds):
    """Median seconds for each function. Taking turns shares any noise on the machine out evenly."""
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            start = time.perf_counter()
            work()
            times[name].append(time.perf_counter() - start)
    return {name: median(each) for name, each in times.items()}
