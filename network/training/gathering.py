"""Gathers the frames that a recipe asks for, and holds some back for validation."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from network.data.dataset import NONE, Dataset
from network.data.mnist import mnist
from network.data.sources import labelled_samples
from network.data.store import Store
from network.data.synthetic.styles import generate
from network.errors import FileError
from network.models.library import load_model
from network.reading.labelling import dataset_of
from network.training.recipes import Recipe

HANDWRITING_SHARE = 0.05  # a user's few samples are repeated until they count for this much


class TrainingData(NamedTuple):
    training: Dataset
    validation: Dataset
    held_out: Dataset  # the validation samples and then generated ones, to calibrate on


def gather(recipe: Recipe, labels: list[str], tell: Callable[[str], object]) -> TrainingData:
    if recipe.data == "mnist":
        everything = mnist("train")
    else:
        everything = dataset_of(labelled_samples(recipe.data, lambda error: tell(str(error)), tell), load_model(), tell)
    everything = everything.for_labels(labels)
    if len(np.unique(everything.classes)) < 2:
        raise FileError(recipe.data, "training needs samples of at least two labels, or there is nothing to tell apart")
    validation, training = everything.hold_back(recipe.samples)
    if len(np.unique(validation.classes)) < 2:
        tell("The samples held back for validation all have one label, so its score says little.")
    if recipe.handwriting:
        training += _handwriting(labels, len(training), tell)

    held_out, random = validation, np.random.default_rng([recipe.seed, 2])
    for is_wanted, digits in ((recipe.styles > 0, True), (NONE in labels, False)):
        held_out += generate(is_wanted * len(validation) // 1000 * 100, digits, random)
    return TrainingData(training, validation, held_out)


def _handwriting(labels: list[str], others: int, tell: Callable[[str], object]) -> Dataset:
    samples, problems = Store().read()
    for problem in problems:
        tell(str(problem))
    own = Dataset.of(samples).for_labels(labels)
    if not own:
        tell("There is no handwriting of yours to mix in yet.")
        return own
    return own.take(np.tile(np.arange(len(own)), int(np.clip(HANDWRITING_SHARE * others / len(own), 1, 100))))
