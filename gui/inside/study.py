"""The slow findings about the answering model that several views share. Each is None until it is ready."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.background import Latest
from gui.state.state import State
from network.arrays import Floats
from network.explain.atlas import MAPPED
from network.explain.examples import Examples
from network.explain.ideals import ideal_inputs
from network.explain.pruning import Place, importances, least_useful_first
from network.models.model import Model


class Findings(NamedTuple):
    examples: Examples
    importances: list[Floats]
    order: list[Place]  # the least useful first
    accuracy: float | None


def accuracy_of(model: Model) -> float | None:
    tests = model.known_samples("test").take(slice(MAPPED))
    return float(model.is_right_on(tests).mean()) if tests else None


def _findings_on(model: Model) -> Findings:
    samples = model.known_samples("train")
    shares = importances(model.network, samples)
    return Findings(Examples(model.network, samples), shares, least_useful_first(shares), accuracy_of(model))


class Study(QObject):
    arrived = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._answering, self._training = state.answering, state.training
        self._findings, self._ideals = Latest[Findings](state.messages), Latest[Floats](state.messages)
        self._accuracy = Latest[float | None](state.messages)
        for each in (self._findings, self._ideals, self._accuracy):
            each.arrived.connect(self.arrived)

    @property
    def findings(self) -> Findings | None:
        """With all neurons on. Of a run, those of a moment ago will do."""
        model = self._answering.unaltered
        found, last = self._findings.ask((model, self._run), lambda: _findings_on(model)), self._findings
        return found or (last.result if self._run and last.key[1:] == (self._run,) else None)

    @property
    def _run(self) -> object:
        return self._training.run if self._training.shown else None

    def ideals(self, layer: int) -> Floats | None:
        if (found := self.findings) is None:
            return None
        examples, last = found.examples, self._ideals
        made = last.ask(
            (examples, layer, self._run), lambda: ideal_inputs(examples.net, layer, examples.averages(layer))
        )
        return made if made is not None or not self._run or last.key[1:] != (layer, self._run) else last.result

    @property
    def accuracy_now(self) -> float | None:
        """With some neurons off."""
        model = self._answering.model
        return self._accuracy.ask((model,), lambda: accuracy_of(model))
