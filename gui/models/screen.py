"""The models that have been kept, side by side, and one model's mistakes."""

from pathlib import Path

from gui.models.comparison import Comparison
from gui.models.mistakes import Mistakes
from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.state.state import State
from gui.widgets.builders import column, holding, row
from gui.widgets.cards import Segments, show_only


class ModelsScreen(Screen):
    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        comparison, mistakes, tabs = Comparison(state), Mistakes(state), Segments(["Compare", "Mistakes"])
        self._pages = comparison, mistakes
        self._tabs = tabs
        self.tools = holding(row(tabs, comparison.tools, mistakes.tools, None))
        self.setLayout(column(*self._pages))
        comparison.further_wanted.connect(self.training_wanted)
        tabs.picked.connect(self._show)
        self._show(0)

    def show_runs(self, paths: list[Path]) -> None:
        self._tabs.pick(0)
        self._pages[0].select(paths)

    def _show(self, index: int) -> None:
        show_only(self._pages[index].tools, *(page.tools for page in self._pages))
        show_only(self._pages[index], *self._pages)
        self.main = self._pages[index].table
