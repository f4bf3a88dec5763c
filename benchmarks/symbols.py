"""How well `inkling train --data` learns other symbols from a few samples. See docs/measurements.md."""

import argparse
import json
import os
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import is_held_out

from network.data.formats.strokes import read_strokes
from network.reading.evaluation import evaluate
from network.training.recipes import PRESETS
from network.training.run import Run


def trained_and_tested(training, tests, seed):
    """The share that it reads right, the share that is sure and wrong, and the seconds that it trained."""
    path, preset = Path(os.environ["INKLING_HOME"], "samples.jsonl"), PRESETS["default"]
    path.write_text("\n".join(json.dumps({"label": each.label, **each.ink.stored()}) for each in training))
    recipe, start = replace(preset.recipe, data=str(path), seed=seed), time.perf_counter()
    run = Run(recipe, "Symbols", lambda _: None, fixed=preset.fixed_in(recipe))
    list(run.train())
    seconds, evaluation = time.perf_counter() - start, evaluate(run.result, tests, "the rest", print)
    return evaluation.accuracy, evaluation.confidently_wrong, seconds


def by_label(samples):
    groups = defaultdict(list)
    for sample in samples:
        groups[sample.label].append(sample)
    return groups.values()


def report(what, results):
    right, sure_and_wrong, seconds = np.mean(results, axis=0)
    each = ", ".join(f"{result[0]:.1%}" for result in results)
    print(f"{what}: {right:.1%} right ({each}), {sure_and_wrong:.1%} sure and wrong, {seconds:.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["held-out", "studied"], default="held-out")
    arguments = parser.parse_args()
    letters, results = read_strokes(arguments.folder / "strokes" / "alphabet.jsonl.gz"), []
    for writer in sorted({each.writer for each in letters}):
        if is_held_out(writer) == (arguments.half == "held-out"):
            groups = by_label(each for each in letters if each.writer == writer)
            results.append(
                trained_and_tested([x for g in groups for x in g[:3]], [x for g in groups for x in g[3:]], 0)
            )
    report("A to Z from three of each", results)

    # Doodles have no writers. The last third is only for reporting, so tuning holds back the other two in turn.
    kinds, results = [read_strokes(path) for path in sorted((arguments.folder / "quickdraw").glob("*.ndjson"))], []
    for seed, third in enumerate((2, 2, 2) if arguments.half == "held-out" else (0, 1)):
        numbered = [(3 * place // len(kind), each) for kind in kinds for place, each in enumerate(kind)]
        training, tests = ([each for part, each in numbered if (part == third) == is_test] for is_test in (False, True))
        results.append(trained_and_tested(training, tests, seed))
    report("Quick, Draw! from two thirds", results)


if __name__ == "__main__":
    main()
