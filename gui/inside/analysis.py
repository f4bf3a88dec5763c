"""Works out, in the background, the facts about the model that several views need. Each is None until it is ready."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.background import Latest
from gui.state.state import State
from network.arrays import Floats
from network.explain.activation_maximisation import ideal_inputs
from network.explain.atlas import MAPPED
from network.explain.examples import Examples
from network.explain.pruning import NeuronIndex, importances, least_useful_first
from network.models.model import Model


class Findings(NamedTuple):
    """Holds what is known about a model from running it on samples."""

    examples: Examples
    importances: list[Floats]
    order: list[NeuronIndex]  # the least useful first
    accuracy: float | None


def _accuracy_of(model: Model) -> float | None:
    tests = model.known_samples("test").take(slice(MAPPED))
    return float(model.is_right_on(tests).mean()) if tests else None


def _findings_on(model: Model) -> Findings:
    samples = model.known_samples("train")
    shares = importances(model.network, samples)
    return Findings(Examples(model.network, samples), shares, least_useful_first(shares), _accuracy_of(model))


class Analysis(QObject):
    arrived = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._answering = state.answering
        self._training = state.training
        self._findings = Latest[Findings](state.messages)
        self._ideals = Latest[Floats](state.messages)
        self._accuracy = Latest[float | None](state.messages)
        for each in (self._findings, self._ideals, self._accuracy):
            each.arrived.connect(self.arrived)

    @property
    def findings(self) -> Findings | None:
        """Return the findings with all neurons on. For a model in training, slightly old ones will do."""
        model = self._answering.unaltered
        last = self._findings
        found = last.ask((model, self._run), lambda: _findings_on(model))
        return found or (last.result if self._run and last.inputs[1:] == (self._run,) else None)

    @property
    def _run(self) -> object:
        """Return the training run that is being watched, if there is one."""
        return self._training.run if self._training.shown else None

    def ideals(self, layer: int) -> Floats | None:
        """Return the picture that excites each neuron of a layer most (activation maximisation)."""
        if (found := self.findings) is None:
            return None
        examples = found.examples
        last = self._ideals
        made = last.ask(
            (examples, layer, self._run), lambda: ideal_inputs(examples.net, layer, examples.averages(layer))
        )
        is_for_this_run = self._run and last.inputs[1:] == (layer, self._run)
        return last.result if made is None and is_for_this_run else made

    @property
    def accuracy_now(self) -> float | None:
        """Return the accuracy without the neurons that are switched off."""
        model = self._answering.model
        return self._accuracy.ask((model,), lambda: _accuracy_of(model))
