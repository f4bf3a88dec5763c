"""Personal models: for each model that the user has taught, a copy that follows the stored samples."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from network.data.dataset import Dataset, Sample
from network.data.formats.archive import key_of
from network.errors import FileError
from network.files import delete
from network.home import folder, home, stored
from network.models.model import Model, read_model
from network.training.adaptation import METHOD, adapt


def personal_path(base: Model) -> Path:
    """Named for the weights, so it stays with its model through a renaming, and with no other."""
    digest = hashlib.sha256()
    for values in base.network.weights + base.network.biases:
        digest.update(values.tobytes())
    return home() / "personal" / f"{digest.hexdigest()[:24]}.npz"


def personal_model(base: Model, samples: Sequence[Sample]) -> Model | None:
    """The saved one if it was taught exactly these samples, or else a new one. None without any samples."""
    usable = sorted((each for each in samples if each.label in base.labels), key=key_of)
    if not usable:
        return None
    lessons = hashlib.sha256(str([METHOD, *((key_of(each), each.label) for each in usable)]).encode()).hexdigest()
    with suppress(FileError):  # it can always be made again
        saved = read_model(personal_path(base))
        if saved.card.recipe.get("taught") == lessons:
            return saved
    model = adapt(base, Dataset.of(usable))
    return replace(model, card=replace(model.card, recipe=model.card.recipe | {"taught": lessons}))


def save_personal(base: Model, personal: Model) -> None:
    folder("personal")
    personal.save(personal_path(base))


def discard_personal_models() -> None:
    for path in stored("personal", "*"):
        delete(path)
