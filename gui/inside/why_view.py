"""Explains an answer, such as why it is 8 and not 3.

It shows the evidence in the drawing (a saliency map, by integrated gradients), the smallest change that would give
another answer (a counterfactual), and the training samples that are most like it (its nearest neighbours).
"""

import numpy as np

from gui.inside.analysis import Analysis
from gui.inside.view import InsideView
from gui.state.background import Background
from gui.state.canvas_page import CanvasPage
from gui.state.state import State
from gui.widgets.builders import LINE, button, column, container, drop_down, label, row, sized, text_block
from gui.widgets.panels import Invitation, Panel, show_only
from gui.widgets.theme import CONTROL, PADDING
from gui.widgets.tiles import Legend, Tiles
from network.arrays import Floats
from network.data.dataset import NONE
from network.explain.counterfactual import smallest_change
from network.explain.examples import SEARCHED
from network.explain.saliency import evidence, telling_regions
from network.ink.marks import Frame, to_bytes, to_floats
from network.reading.found import Guess, spoken, symbol
from network.reading.wording import called


class WhyView(InsideView):
    def __init__(self, state: State, analysis: Analysis) -> None:
        super().__init__(state)
        analysis.arrived.connect(self.refresh_soon)
        self._analysis = analysis
        self._background = Background(state.messages)
        self._question = label(role="strong")
        self._rival = drop_down("The answer to compare with", characters=9)
        self._rival.setToolTip("Or click one of the bars")
        self._rival.activated.connect(self.refresh_soon)
        self._picture = Tiles("The drawing, coloured by evidence")
        self._legend = Legend("against", "for")
        self._finding = text_block(2, name="finding")
        self._advice = text_block(2, name="advice")
        self._goal = text_block(CONTROL / LINE, role="strong")
        self._change = Tiles("Ink to add and to erase")
        self._trying = button("Try it", self._try, "link", "Put the changed picture on the canvas.")
        self._nearest = Tiles("The nearest training samples")
        self._nearest_title = label(role="strong")
        question = row(self._question, self._rival, None)
        why = Panel(question, self._picture, self._legend, self._finding, stretch=(0, 1))
        goal = row(self._goal, self._trying, stretch=(1,))
        what_if = Panel(goal, self._change, Legend("erase", "add"), self._advice, stretch=(0, 1))
        similar = sized(Panel(self._nearest_title, self._nearest, stretch=(0, 1)), height=18)
        top = row(why, what_if, stretch=(1, 1), gap=PADDING)
        self._full = container(column(top, similar, stretch=(1, 0), gap=PADDING))
        self._invitation = Invitation("Why that answer?", "")
        self._empty = Panel(self._invitation)
        self.setLayout(column(self._full, self._empty))
        self._asked: tuple[object, ...] = ()
        self.changed: Floats | None = None

    def compare_with(self, output: int | None) -> None:
        """Ask why the answer is not this output, or for None why it is no other."""
        self._rival.setCurrentIndex(0 if output is None else output + 1)
        self.refresh_soon()

    def refresh(self) -> None:
        model = self.live.model
        guess = self.live.guess
        rival = self._rival
        names = list(map(spoken, model.labels))
        if [rival.itemText(index) for index in range(1, rival.count())] != names:
            rival.clear()
            rival.addItems(["any other", *names])
        findings = self._analysis.findings
        noun = "symbol" if model.is_of_symbols else "digit"
        self._invitation.words.setText(f"Draw a {noun}, to see which parts of it convinced the network.")
        show_only(self._full if guess else self._empty, self._full, self._empty)
        if guess is None:
            return
        if rival.currentIndex() - 1 == guess.winner:
            rival.setCurrentIndex(0)
        against = rival.currentIndex() - 1 if rival.currentIndex() else None
        self._show_evidence(guess, names, against)
        if self.document.is_in_a_gesture:  # the rest can wait until the pen lifts
            return
        self._look_for_change(guess, against)
        if findings and model is self.answering.model:
            nearest = findings.examples.nearest(findings.examples.net.forward(guess.mark.to_frame())[-2][0])
            self._nearest.show_frames(to_floats(nearest.pixels), list(map(symbol, nearest.truths.tolist())))
            self._nearest_title.setText("The training samples that it finds most like yours")
        else:
            self._nearest_title.setText("Looking for training samples like yours…")
            self._nearest.show_frames([])

    def _show_evidence(self, guess: Guess, names: list[str], against: int | None) -> None:
        answer = names[guess.winner]
        support = evidence(guess.model.network, guess.mark.to_frame(), guess.winner, against)
        opposed = f"against {answer}" if against is None else f"for {names[against]}"
        self._question.setText(f"Why {answer[:12]}, and not")
        self._legend.set_words(opposed, f"for {answer}")
        self._picture.show_signed(support, under=guess.mark.to_frame())
        best, worst = telling_regions(support)
        sentences = [f"The ink {_at(best)} counts most for {answer}."] if best else []
        if worst:
            sentences.append(f"The ink {_at(worst)} counts {opposed}.")
        self._finding.setText(" ".join(sentences))

    def _look_for_change(self, guess: Guess, against: int | None) -> None:
        """Search in the background for the smallest change that gives the rival, or else the second choice."""
        model = guess.model
        frame = guess.mark.to_frame()
        ranked = np.argsort(-guess.outputs).tolist()
        others = [each for each in ranked if each != guess.winner and model.labels[each] != NONE]
        wanted = against if against is not None else next(iter(others), guess.winner)
        if self._asked == (guess, wanted):
            return
        self._asked = (guess, wanted)
        name = called(model.labels[wanted])
        self._goal.setText(f"What would make it {name}?")
        self._show_change(frame, None, "Looking…")

        def search() -> Floats | None:
            samples = model.known_samples("train").take(slice(SEARCHED))
            return smallest_change(model.network, frame, wanted, to_floats(samples.pixels[samples.classes == wanted]))

        def show(changed: Floats | None) -> None:
            found = f"This is the smallest change found that makes the network read {name}."
            self._show_change(frame, changed, "No such change was found." if changed is None else found)

        self._background.start_after_pause(search, show)

    def _show_change(self, frame: Floats, changed: Floats | None, words: str) -> None:
        self.changed = changed
        self._change.show_signed(0 * frame if changed is None else changed - frame, under=frame)
        self._advice.setText(words)
        self._trying.setVisible(changed is not None)

    def _try(self) -> None:
        if self.changed is not None:
            self.document.show(CanvasPage(Frame(to_bytes(self.changed)), "Your drawing, changed", is_own=False))


def _at(region: str) -> str:
    return {"middle": "in the middle", "left": "on the left", "right": "on the right"}.get(region, f"at the {region}")
