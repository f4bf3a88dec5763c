"""A trained network with its card, and the one .npz file that holds both. docs/files.md has the format."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile

from network.arrays import Floats, Integers, Mask
from network.core import checks
from network.core.activations import ACTIVATIONS
from network.core.descent import rows_at_once
from network.core.mlp import Network
from network.data.dataset import DIGIT_LABELS, Dataset
from network.data.mnist import mnist
from network.errors import FileError, InklingError, SettingError
from network.files import AnyPath, written_whole
from network.ink.marks import PIXELS, to_floats
from network.stopping import stop_if_asked

FORMAT = "inkling-model"
VERSION = 4
IN_FORMAT_3 = {"sigmoid", "tanh", "relu", "softmax"}  # a model with no others is written so that older releases open it
MAX_BYTES = 4 * checks.MAX_PARAMETERS + 20_000_000


class Epoch(NamedTuple):
    """How an epoch went. Losses are per sample; the first is as met along the way, on distorted samples."""

    loss: float
    validation_loss: float
    validation_accuracy: float


class Measure(NamedTuple):
    """One moment of a run, on samples that it trains on and on as many that it never sees, measured alike."""

    epoch: float
    training_loss: float
    unseen_loss: float
    training_accuracy: float
    unseen_accuracy: float


@dataclass(frozen=True, kw_only=True)
class Card:
    """How a model came about."""

    name: str = "Model"
    status: str = "finished"  # or "stopped", "diverged", "unfinished"
    created: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))
    recipe: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)
    curves: list[Epoch] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    seconds: float | None = None  # of training
    temperature: float = 1.0  # the last layer has been divided by it already

    @property
    def history(self) -> list[Measure]:
        """Before format 3, only the unseen samples were measured so, and only after each epoch."""
        return self.measures or [
            Measure(number, np.nan, epoch.validation_loss, np.nan, epoch.validation_accuracy)
            for number, epoch in enumerate(self.curves, start=1)
        ]


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    card: Card = field(default_factory=Card)
    labels: list[str] = field(default_factory=list)  # one for each output
    is_of_symbols: bool = False  # and not of Western digits, which stand in lines with signs between them
    examples: Dataset | None = None  # a few of a symbol model's training samples
    fingerprints: frozenset[int] = field(default=frozenset(), repr=False)  # of its training samples

    def __post_init__(self) -> None:
        outputs = self.network.sizes[-1]
        object.__setattr__(self, "labels", list(self.labels) or usual_labels(outputs))
        if not all(isinstance(label, str) and label for label in self.labels) or not (
            len(set(self.labels)) == len(self.labels) == outputs
        ):
            raise SettingError(f"expected {outputs} different labels, as text: one for each output")

    @property
    def reads_frames(self) -> bool:
        return self.network.sizes[0] == PIXELS and len(self.labels) > 1

    @np.errstate(all="ignore")
    def outputs_for(self, data: Dataset) -> Floats:
        pieces, size = [np.zeros((0, len(self.labels)), np.float32)], rows_at_once(self.network)
        for first in range(0, len(data), size):
            stop_if_asked()
            pieces.append(self.network.predict(to_floats(data.pixels[first : first + size])))
        return np.concatenate(pieces)

    def is_right_on(self, data: Dataset) -> Mask:
        right: Mask = np.array(self.labels)[self.outputs_for(data).argmax(axis=1)] == data.truths
        return right

    @np.errstate(all="ignore")
    def loss_and_accuracy(self, outputs: Floats, classes: Integers) -> tuple[float, float]:
        """Each for one sample, on average. NaN if there are none."""
        if not len(classes):
            return np.nan, np.nan
        net = self.network
        error = net.loss.error(outputs, np.eye(net.sizes[-1])[classes], net.activations[-1])
        return error / (1 if net.loss.is_mean else len(classes)), float(np.mean(outputs.argmax(axis=1) == classes))

    def known_samples(self, part: str) -> Dataset:
        """The kind of thing that it reads: MNIST's "train" or "test" digits, or else its own examples."""
        if self.is_of_symbols:
            return self.examples or Dataset(np.zeros((0, PIXELS), np.uint8), np.zeros(0, int), self.labels)
        return mnist(part)

    @property
    def gives_shares(self) -> bool:
        """Only outputs that add up to 1 can be read as "98% sure"."""
        return self.network.activations[-1].name == "softmax"

    def activation_names(self) -> list[str]:
        """Name each layer's activation for a file, which holds no code and so none of the caller's own."""
        names = {type(each): name for name, each in ACTIVATIONS.items()}
        kinds = [type(each) for each in self.network.activations]
        if own := [kind.__name__ for kind in kinds if kind not in names]:
            raise SettingError(f"a model's file cannot hold an activation of your own, such as {own[0]}")
        return [names[kind] for kind in kinds]

    def save(self, path: AnyPath) -> None:
        net = self.network
        names = self.activation_names()
        about = {
            "format": FORMAT,
            "version": 3 if IN_FORMAT_3.issuperset(names) else VERSION,
            "layers": net.sizes,
            "activations": names,
            "loss": net.loss.name,
            "bias": bool(net.biases),
            "init": net.init,
            "labels": self.labels,
            "symbols": self.is_of_symbols,
            "card": asdict(self.card),
        }
        plain = json.loads(json.dumps(about), parse_constant=lambda _: None)  # JSON has no NaN
        arrays: dict[str, Any] = {"about": np.array(json.dumps(plain))}
        if self.examples:
            arrays |= {"example_pixels": self.examples.pixels, "example_classes": self.examples.classes}
        if self.fingerprints:
            arrays["fingerprints"] = np.array(sorted(self.fingerprints), np.uint64)
        for kind, layers in (("weights", net.weights), ("biases", net.biases)):
            arrays |= {f"{kind}_{layer}": np.asarray(values, np.float32) for layer, values in enumerate(layers)}
        with written_whole(path) as file:
            np.savez(file, **arrays)


def with_test_score(model: Model) -> Model:
    """The test set is looked at once, after every choice has been made. It says nothing of other symbols."""
    if model.is_of_symbols:
        return model
    scores = model.card.scores | {"mnist_test": float(model.is_right_on(mnist("test")).mean())}
    return replace(model, card=replace(model.card, scores=scores))


def usual_labels(outputs: int) -> list[str]:
    """Also what the outputs of format 1 always meant."""
    return DIGIT_LABELS.copy() if outputs == len(DIGIT_LABELS) else [str(output) for output in range(outputs)]


def read_model(path: AnyPath) -> Model:
    with _opened(path) as (about, arrays):
        sizes = checks.layer_sizes(about["layers"])
        small = [1] * len(sizes)  # since random weights take time
        net = Network(small, about["activations"], about["loss"], about["bias"], init=about.get("init", "auto"))
        net.sizes = sizes
        net.weights = [arrays[f"weights_{layer}"].astype(np.float32) for layer in range(len(net.weights))]
        net.biases = [arrays[f"biases_{layer}"].astype(np.float32) for layer in range(len(net.biases))]
        checks.check_parameters(net.sizes, net.weights, net.biases)
        if not all(np.isfinite(values).all() for values in net.weights + net.biases):
            raise FileError(path, "this model is damaged: it holds NaN or infinity")
        model = Model(net, _card(**about["card"]), about["labels"] if about["version"] > 1 else [])
        if "example_pixels" in arrays:
            names = np.array(model.labels)[arrays["example_classes"]]
            pixels = arrays["example_pixels"].astype(np.uint8).reshape(len(names), PIXELS)
            model = replace(model, examples=Dataset.named(pixels, names).for_labels(model.labels))
        if "fingerprints" in arrays:
            model = replace(model, fingerprints=frozenset(arrays["fingerprints"].tolist()))
        return replace(model, is_of_symbols=bool(about.get("symbols", not set(model.labels) <= set(DIGIT_LABELS))))


def read_card(path: AnyPath) -> Card:
    """Much quicker than reading the whole model."""
    with _opened(path) as (about, _):
        return _card(**about["card"])


def _card(
    name: str,
    status: str,
    created: str,
    recipe: Any,
    scores: Any,
    curves: Any,
    temperature: float,
    measures: Any = (),
    seconds: float | None = None,
) -> Card:
    return Card(
        name=str(name),
        status=str(status),
        created=datetime.fromisoformat(created).isoformat(timespec="milliseconds"),
        recipe=dict(recipe),
        scores={key: float(score) for key, score in scores.items()},
        curves=[Epoch(*np.array(epoch, float).tolist()) for epoch in curves],
        measures=[Measure(*np.array(measure, float).tolist()) for measure in measures],
        seconds=None if seconds is None else float(seconds),
        temperature=float(temperature),
    )


@contextmanager
def _opened(path: AnyPath) -> Iterator[tuple[dict[str, Any], NpzFile]]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise FileError(path, error) from error
    with file:
        if file.peek(2)[:2] != b"PK":
            raise FileError(path, "this is not an Inkling model" if file.peek(1) else "the file is empty")
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise FileError(path, f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB")
            with NpzFile(file, allow_pickle=False) as arrays:
                about = json.loads(arrays["about"].item()) if "about" in arrays else {}
                if about.get("format") != FORMAT:
                    raise FileError(path, "this is not an Inkling model")
                if about["version"] > VERSION:
                    raise FileError(path, f"this model needs a newer Inkling (format {about['version']}): update it")
                yield about, arrays
        except FileError:
            raise
        except InklingError as error:
            raise FileError(path, f"this model cannot be used: {error}") from error
        except Exception as error:  # zipfile, zlib, numpy and json have a dozen ways to say it
            raise FileError(path, "this model is cut short or damaged") from error
