"""Why 8 and not 3? The evidence in the drawing, and the training digits that it resembles."""

from PySide6.QtWidgets import QComboBox

from gui.inside.view import ExampleFinder, View, text_block
from gui.reader import Reader
from gui.theme import scaled_font
from gui.tiles import Legend, Strip, Tile
from gui.widgets import column, label, named, row
from network import evidence
from network.recognizer import class_name


class WhyView(View):
    def __init__(self, reader: Reader, finder: ExampleFinder) -> None:
        super().__init__(reader)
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
        net, digit = self.reader.model.network, self.reader.digit
        if self.rival.count() != net.sizes[-1] + 1:
            self.rival.clear()
            self.rival.addItems(["anything else", *map(class_name, range(net.sizes[-1]))])
        self.rival.setVisible(digit is not None)
        where = "in the last hidden layer" if len(net.sizes) > 2 else "pixel by pixel"
        self._nearest_title.setText(f"The training digits nearest to it, {where}")
        examples = self._finder.examples_for(net)
        if digit is None:
            self.question.setText("Draw a digit to see why it is read as it is")
            self.picture.show_frame(None)
            self.nearest.show_digits(None)
            return
        if self.rival.currentIndex() - 1 == digit.answer:
            self.rival.setCurrentIndex(0)
        against = self.rival.currentIndex() - 1 if self.rival.currentIndex() else None
        answer = class_name(digit.answer)
        self.question.setText(f"Why {answer}, and not")
        self.legend.set_words(f"against {answer}" if against is None else f"for {class_name(against)}", f"for {answer}")
        self.picture.show_signed(evidence(net, digit.mark.frame, digit.answer, against), under=digit.mark.frame)
        self.nearest.show_digits(examples.nearest(net.forward(digit.mark.frame)[-2][0]) if examples else None)
