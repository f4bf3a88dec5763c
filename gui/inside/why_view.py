"""Why 8 and not 3? The evidence in the drawing, and the training digits that it resembles."""

from gui.inside.view import ExampleFinder, View
from gui.state.state import State
from gui.widgets.builders import choice, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.theme import NARROW, PADDING
from gui.widgets.tiles import Legend, Tiles
from network.explain.saliency import evidence
from network.ink.marks import to_floats
from network.reading.reading import spoken


class WhyView(View):
    def __init__(self, state: State, finder: ExampleFinder) -> None:
        super().__init__(state)
        self._finder = finder
        finder.found.connect(self.outdate)
        self._question, self._rival = label(role="title"), choice("The answer to compare with", characters=12)
        self._rival.setToolTip("Or click one of the bars")
        self._rival.activated.connect(self.outdate)
        self._picture, self._legend = Tiles("The drawing, coloured by evidence"), Legend("against", "for")
        self._nearest = Tiles("The nearest training digits")
        evident = Card(row(self._question, self._rival, None), self._picture, self._legend, stretch=(0, 1))
        alike = text_block(3, "Of the digits that it trained on, it finds these the most alike.", "small")
        near = sized(Card(label("Most like yours", "strong"), alike, self._nearest, stretch=(0, 0, 1)), NARROW)
        self._full = holding(row(evident, near, stretch=(1, 0), gap=PADDING))
        self._empty = Card(
            Invitation("Why that answer?", "Draw a digit, to see which of its ink convinced the network.")
        )
        self.setLayout(column(self._full, self._empty))

    def compare_with(self, output: int) -> None:
        self._rival.setCurrentIndex(output + 1)
        self.outdate()

    def refresh(self) -> None:
        net, guess, rival = self.live.model.network, self.live.guess, self._rival
        names = list(map(spoken, self.live.model.labels))
        if [rival.itemText(index) for index in range(1, rival.count())] != names:
            rival.clear()
            rival.addItems(["anything else", *names])
        examples = self._finder.examples_for(net)
        show_only(self._full if guess else self._empty, self._full, self._empty)
        if guess is None:
            return
        is_itself = rival.currentIndex() - 1 == guess.winner
        against = rival.currentIndex() - 1 if rival.currentIndex() and not is_itself else None
        if is_itself:
            rival.setCurrentIndex(0)
        answer = names[guess.winner]
        self._question.setText(f"Why {answer[:16]}, and not")
        self._legend.set_words(f"against {answer}" if against is None else f"for {names[against]}", f"for {answer}")
        self._picture.show_signed(evidence(net, guess.mark.frame, guess.winner, against), under=guess.mark.frame)
        if examples:
            nearest = examples.nearest(net.forward(guess.mark.frame)[-2][0])
            self._nearest.show_frames(to_floats(nearest.pixels), nearest.truths.tolist())
        else:
            self._nearest.show_frames([])
