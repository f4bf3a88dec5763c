"""Why 8 and not 3? The evidence in the drawing, and the training digits that it resembles."""

from PySide6.QtWidgets import QComboBox

from gui.inside.view import ExampleFinder, View
from gui.state.state import State
from gui.widgets.builders import column, label, named, row, text_block
from gui.widgets.theme import scaled_font
from gui.widgets.tiles import Legend, Strip, Tile
from network.explain.saliency import evidence
from network.reading.reading import spoken


class WhyView(View):
    def __init__(self, state: State, finder: ExampleFinder) -> None:
        super().__init__(state)
        self._finder = finder
        finder.found.connect(self.outdate)
        self.question = label()
        self.question.setFont(scaled_font(self, 1.2, bold=True))
        self.rival = named(QComboBox(), "The answer to compare with")
        self.rival.setToolTip("Or click one of the bars")
        self.rival.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.rival.activated.connect(self.outdate)
        self.picture, self.legend = Tile("The drawing, coloured by evidence"), Legend("against", "for")
        self.nearest, self._nearest_title = Strip("The nearest training digits", 48), label()
        how = text_block(
            2,
            "The ink is faded in from a blank page, and each pixel is credited with what it adds to the answer's lead.",
        )
        heading = row(self.question, self.rival, None)
        parts = (heading, self.picture, row(None, self.legend, None), how, self._nearest_title, self.nearest)
        self.setLayout(column(*parts, stretch=(0, 1)))

    def compare_with(self, output: int) -> None:
        self.rival.setCurrentIndex(output + 1)
        self.outdate()

    def refresh(self) -> None:
        net, guess = self.live.model.network, self.live.guess
        names = list(map(spoken, self.live.model.labels))
        if [self.rival.itemText(index) for index in range(1, self.rival.count())] != names:
            self.rival.clear()
            self.rival.addItems(["anything else", *names])
        self.rival.setVisible(guess is not None)
        where = "in the last hidden layer" if len(net.sizes) > 2 else "pixel by pixel"
        self._nearest_title.setText(f"The training digits nearest to it, {where}")
        examples = self._finder.examples_for(net)
        if guess is None:
            self.question.setText("Draw a digit to see why it is read as it is")
            self.picture.show_frame(None)
            self.nearest.show_digits(None)
            return
        if self.rival.currentIndex() - 1 == guess.winner:
            self.rival.setCurrentIndex(0)
        against = self.rival.currentIndex() - 1 if self.rival.currentIndex() else None
        answer = names[guess.winner]
        self.question.setText(f"Why {answer}, and not")
        self.legend.set_words(f"against {answer}" if against is None else f"for {names[against]}", f"for {answer}")
        self.picture.show_signed(evidence(net, guess.mark.frame, guess.winner, against), under=guess.mark.frame)
        self.nearest.show_digits(examples.nearest(net.forward(guess.mark.frame)[-2][0]) if examples else None)
