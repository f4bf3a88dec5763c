"""inkling teach"""

import argparse

from network.cli.console import Console
from network.cli.destination import MODEL, check_out
from network.data.sources import labelled_samples
from network.errors import FileError
from network.models import library
from network.reading.labelling import dataset_of, doubt_about
from network.training.adaptation import WHY_NOT_LEARNED, adapt


def run(arguments: argparse.Namespace, console: Console) -> None:
    base = library.load_reading_model(arguments.model)
    if arguments.out:
        check_out(arguments.out, MODEL, library.locate(arguments.model), arguments.data)
    labelled = labelled_samples(arguments.data, console.complain, console.note, "train")
    if doubt := doubt_about(labelled):
        console.note(f"{arguments.data}: {doubt}")
    samples = dataset_of(labelled, base, console.complain, console.note).for_labels(base.labels)
    if not samples:
        raise FileError(arguments.data, "it has no sample that this model can learn from")

    taught = adapt(base, samples)
    before, after = (model.is_right_on(samples).sum() for model in (base, taught))
    console.result(f"Taught {len(samples):,} samples. It read {before:,} of them before, and reads {after:,} now.")
    if missed := len(samples) - after:
        console.note(f"{missed:,} could not be learned: {WHY_NOT_LEARNED}.")
    if arguments.out:
        taught.save(arguments.out)
        console.result(f"Saved to {arguments.out}")
    else:
        entry = library.add(taught)
        console.result(f'Saved "{entry.card.name}" to {entry.path}')
