"""Lays out the Models screen, which has one tab that compares models and one that shows a model's mistakes."""

from pathlib import Path

from gui.models.comparison import Comparison
from gui.models.mistakes import Mistakes
from gui.shared.page_actions import PageActions
from gui.shared.screen import Screen
from gui.state.state import State
from gui.widgets.builders import column, container, row
from gui.widgets.panels import Segments, show_only


class ModelsScreen(Screen):
    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        comparison = Comparison(state)
        mistakes = Mistakes(state)
        tabs = Segments(["Compare", "Mistakes"])
        self._parts = comparison, mistakes
        self._tabs = tabs
        self.tools = container(row(tabs, comparison.tools, mistakes.tools, None))
        self.setLayout(column(*self._parts))
        comparison.further_wanted.connect(self.training_wanted)
        tabs.picked.connect(self._show)
        self._show(0)

    def show_runs(self, paths: list[Path]) -> None:
        self._tabs.pick(0)
        self._parts[0].select(paths)

    def _show(self, index: int) -> None:
        show_only(self._parts[index].tools, *(part.tools for part in self._parts))
        show_only(self._parts[index], *self._parts)
        self.main = self._parts[index].table
