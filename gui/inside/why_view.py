"""Why 8 and not 3? The evidence in the drawing, what would change the answer, and the samples that it resembles."""

import numpy as np

from gui.inside.study import Study
from gui.inside.view import View
from gui.parts.words import called, noun
from gui.state.background import Background
from gui.state.document import Page
from gui.state.state import State
from gui.widgets.builders import LINE, button, choice, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.theme import CONTROL, PADDING
from gui.widgets.tiles import Legend, Tiles
from network.arrays import Floats
from network.data.dataset import NONE
from network.explain.change import smallest_change
from network.explain.examples import SEARCHED
from network.explain.saliency import evidence, telling_regions
from network.ink.marks import Frame, to_bytes, to_floats
from network.reading.reading import Guess, spoken, symbol


class WhyView(View):
    def __init__(self, state: State, study: Study) -> None:
        super().__init__(state)
        study.arrived.connect(self.outdate)
        self._study, self._background = study, Background(state.messages)
        self._question, self._rival = label(role="strong"), choice("The answer to compare with", characters=9)
        self._rival.setToolTip("Or click one of the bars")
        self._rival.activated.connect(self.outdate)
        self._picture, self._legend = Tiles("The drawing, coloured by evidence"), Legend("against", "for")
        self._finding, self._advice = text_block(2, name="finding"), text_block(2, name="advice")
        self._goal, self._change = text_block(CONTROL / LINE, role="strong"), Tiles("Ink to add and to rub out")
        self._trying = button("Try it", self._try, "link", "Put the changed picture on the canvas.")
        self._nearest = Tiles("The nearest training samples")
        evident = Card(
            row(self._question, self._rival, None), self._picture, self._legend, self._finding, stretch=(0, 1)
        )
        other = Card(
            row(self._goal, self._trying, stretch=(1,)),
            self._change,
            Legend("rub out", "add"),
            self._advice,
            stretch=(0, 1),
        )
        near = sized(
            Card(label("The training samples that it finds most like yours", "strong"), self._nearest, stretch=(0, 1)),
            height=18,
        )
        self._full = holding(
            column(row(evident, other, stretch=(1, 1), gap=PADDING), near, stretch=(1, 0), gap=PADDING)
        )
        self._invitation = Invitation("Why that answer?", "")
        self._empty = Card(self._invitation)
        self.setLayout(column(self._full, self._empty))
        self._asked: tuple[object, ...] = ()
        self.changed: Floats | None = None

    def compare_with(self, output: int) -> None:
        self._rival.setCurrentIndex(output + 1)
        self.outdate()

    def refresh(self) -> None:
        model, guess, rival = self.live.model, self.live.guess, self._rival
        names = list(map(spoken, model.labels))
        if [rival.itemText(index) for index in range(1, rival.count())] != names:
            rival.clear()
            rival.addItems(["any other", *names])
        findings = self._study.findings
        self._invitation.words.setText(f"Draw a {noun(model)}, to see which of its ink convinced the network.")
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
            nearest = findings.examples.nearest(findings.examples.net.forward(guess.mark.frame)[-2][0])
            self._nearest.show_frames(to_floats(nearest.pixels), list(map(symbol, nearest.truths.tolist())))
        else:
            self._nearest.show_frames([])

    def _show_evidence(self, guess: Guess, names: list[str], against: int | None) -> None:
        answer, support = names[guess.winner], evidence(guess.model.network, guess.mark.frame, guess.winner, against)
        opposed = f"against {answer}" if against is None else f"for {names[against]}"
        self._question.setText(f"Why {answer[:12]}, and not")
        self._legend.set_words(opposed, f"for {answer}")
        self._picture.show_signed(support, under=guess.mark.frame)
        best, worst = telling_regions(support)
        told = [f"The ink {_at(best)} speaks most for {answer}."] if best else []
        self._finding.setText(" ".join(told + ([f"The ink {_at(worst)} speaks {opposed}."] if worst else [])))

    def _look_for_change(self, guess: Guess, against: int | None) -> None:
        model, frame = guess.model, guess.mark.frame
        others = [
            each for each in np.argsort(-guess.outputs).tolist() if each != guess.winner and model.labels[each] != NONE
        ]
        wanted = against if against is not None else next(iter(others), guess.winner)
        if self._asked == (guess, wanted):
            return
        self._asked, name = (guess, wanted), called(model.labels[wanted])
        self._goal.setText(f"What would make it {name}?")
        self._show_change(frame, None, "Looking…")

        def search() -> Floats | None:
            samples = model.known_samples("train").take(slice(SEARCHED))
            return smallest_change(model.network, frame, wanted, to_floats(samples.pixels[samples.classes == wanted]))

        def show(changed: Floats | None) -> None:
            found = f"This is the smallest change that it found. With it, it is read as {name}."
            self._show_change(frame, changed, "It found no change that would do." if changed is None else found)

        self._background.start_once_settled(search, show)

    def _show_change(self, frame: Floats, changed: Floats | None, words: str) -> None:
        self.changed = changed
        self._change.show_signed(0 * frame if changed is None else changed - frame, under=frame)
        self._advice.setText(words)
        self._trying.setVisible(changed is not None)

    def _try(self) -> None:
        if self.changed is not None:
            self.document.show(Page(Frame(to_bytes(self.changed)), "Your drawing, changed", is_own=False))


def _at(region: str) -> str:
    return {"middle": "in the middle", "left": "on the left", "right": "on the right"}.get(region, f"at the {region}")
