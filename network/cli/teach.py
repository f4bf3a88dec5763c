"""inkling teach"""

import argparse

import numpy as np

from network import library
from network.cli.console import Console
from network.cli.destination import MODEL, check_out
from network.data.sources import labelled_records
from network.data.training_data import frames_of
from network.errors import FileError
from network.files import no_pulse
from network.run import predict_in_pieces
from network.teaching.adaptation import WHY_NOT_LEARNED, adapt


def run(arguments: argparse.Namespace, console: Console) -> None:
    base = library.load_digit_model(arguments.model)
    if arguments.out:
        check_out(arguments.out, MODEL, library.locate(arguments.model), arguments.data)
    samples = frames_of(labelled_records(arguments.data, console.complain), no_pulse, console.note)
    samples = samples.learnable_by(base.network.sizes[-1])
    if not len(samples.labels):
        raise FileError(arguments.data, "it has no sample that this model can learn from")

    taught = adapt(base, samples)
    before, after = (
        np.sum(predict_in_pieces(model.network, samples.pixels).argmax(axis=1) == samples.labels)
        for model in (base, taught)
    )
    console.result(
        f"Taught {len(samples.labels):,} samples. It read {before:,} of them before, and reads {after:,} now."
    )
    if missed := len(samples.labels) - after:
        console.note(f"{missed:,} could not be learned: {WHY_NOT_LEARNED}.")
    if arguments.out:
        taught.save(arguments.out)
        console.result(f"Saved to {arguments.out}")
    else:
        entry = library.add(taught)
        console.result(f'Saved "{entry.card.name}" to {entry.path}')
