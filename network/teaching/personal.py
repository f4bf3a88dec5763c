"""Personal models: for each model that the user has taught, a copy that follows the stored samples."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from network import library
from network.data.records import Labelled
from network.errors import FileError
from network.files import Pulse, no_pulse
from network.ink.marks import to_bytes
from network.model import Model, read_model
from network.teaching.adaptation import METHOD, adapt
from network.teaching.samples import Sample


def personal_path(base: Model) -> Path:
    """Named for the weights, so it stays with its model through a renaming, and with no other."""
    digest = hashlib.sha256()
    for values in base.network.weights + base.network.biases:
        digest.update(values.tobytes())
    return library.home() / "personal" / f"{digest.hexdigest()[:24]}.npz"


def frames_of_samples(samples: Sequence[Sample]) -> Labelled:
    frames = np.array([sample.mark.frame for sample in samples])
    return Labelled(to_bytes(frames), np.array([sample.label for sample in samples], np.uint8))


def personal_model(base: Model, samples: Sequence[Sample], pulse: Pulse = no_pulse) -> Model | None:
    """The saved one if it was taught exactly these samples, or else a new one. None without any samples."""
    usable = sorted((each for each in samples if each.label < base.network.sizes[-1]), key=lambda each: each.key)
    if not usable:
        return None
    lessons = hashlib.sha256(str([METHOD, *((each.key, each.label) for each in usable)]).encode()).hexdigest()
    with suppress(FileError):  # it can always be made again
        saved = read_model(personal_path(base))
        if saved.card.recipe.get("taught") == lessons:
            return saved
    model = adapt(base, frames_of_samples(usable), pulse)
    return Model(model.network, replace(model.card, recipe=model.card.recipe | {"taught": lessons}))


def save_personal(base: Model, personal: Model | None) -> None:
    if personal is None:
        library.delete(personal_path(base))
    else:
        library.folder("personal")
        personal.save(personal_path(base))


def discard_personal_models() -> None:
    for path in library.stored("personal", "*"):
        library.delete(path)
