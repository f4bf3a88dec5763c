"""The processor time of `inkling train`, beside that of another checkout. See docs/measurements.md."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import common  # noqa: F401


def processor_seconds(checkout):
    before = os.times()
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run([sys.executable, checkout / "main.py", "train"], check=True, capture_output=True, env=environment)
    return sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    checkouts = Path(__file__).parent.parent, parser.parse_args().other
    ours, other = map(median, zip(*(map(processor_seconds, checkouts) for _ in range(3)), strict=True))
    print(f"{ours:.1f} s, which is {ours / other:.0%} of the other's {other:.1f} s")
