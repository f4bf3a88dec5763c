"""One mark as the network sees it: its frame and its bars. A click on a bar teaches the model."""

from PySide6.QtCore import Signal

from gui.parts.words import called, noun, what_it_sees
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import button, column, row, sized, text_block
from gui.widgets.cards import Card
from gui.widgets.theme import PADDING
from gui.widgets.tiles import Tiles
from network.data.dataset import Sample
from network.reading.reading import Guess, symbol

FRAME = 10.75


class BarsCard(Card):
    taught = Signal()

    def __init__(self, state: State) -> None:
        frame, bars = (
            sized(Tiles("The 28 by 28 picture that the network sees"), FRAME, FRAME),
            Bars("Teach it: this is {}"),
        )
        title, source, lesson = (
            text_block(1.25, role="title", name="sees"),
            text_block(2, role="small"),
            text_block(1.4, role="small", name="lesson"),
        )
        undo = button("Undo", state.handwriting.undo, "link", "Take back this sample, and all that it taught.")
        head = row(frame, column(None, title, source, None, gap=0.25), stretch=(0, 1), gap=PADDING)
        super().__init__(head, bars, row(lesson, undo, stretch=(1, 0)), stretch=(0, 1))
        self._state, self.bars, self._frame, self._undo = state, bars, frame, undo
        self._title, self._source, self._lesson = title, source, lesson
        self._guess: Guess | None = None
        self._outcome: str | None = None
        undo.setObjectName("undo lesson")
        bars.picked.connect(self._teach)
        state.answering.changed.connect(self._judge_lesson)

    def refresh(self) -> None:
        live = self._state.live
        is_sign = live.found is not None and live.found.is_sign and (live.is_chosen or live.guess is None)
        guess = self._guess = None if is_sign else live.guess
        shown = guess or live.found
        self._frame.show_frame(shown.mark.frame if shown else None)
        self.bars.show_outputs(live.model, guess.outputs if guess else None)
        if guess:
            title, source = what_it_sees(guess), "from these 28 × 28 pixels"
            if guess.text != symbol(seen := guess.model.labels[guess.winner]):
                source = f"The network alone says that this is {called(seen)}."
        elif live.found:
            title, source = f"The sign {live.found.text}", "Signs go by size and place, so they have no bars."
        else:
            title, source = "What it sees", f"Each {noun(live.model)} is shrunk\nto 28 × 28 pixels."
        self._title.setText(title)
        self._source.setText(source)
        can_teach = guess is not None and self._state.training.shown is None
        is_fresh = self._outcome is not None and (
            self._state.answering.is_learning
            or live.found is None
            or (guess is not None and self._is_the_lesson(guess))
        )
        self._lesson.setText(self._outcome or "" if is_fresh else "Wrong? Click the bar that it should be." * can_teach)
        self._undo.setVisible(is_fresh and self._state.handwriting.last_lesson is not None)

    def _is_the_lesson(self, guess: Guess) -> bool:
        lesson = self._state.handwriting.last_lesson or self._state.handwriting.refused
        return lesson is not None and bool((lesson.ink.frame == guess.mark.frame).all())

    def _teach(self, output: int) -> None:
        if self._state.answering.off:
            self._state.messages.mention("Switch its neurons on again before you teach it.")
        elif self._state.training.shown:
            self._state.messages.mention("A model that is in training cannot be taught. Choose another first.")
        elif self._guess:
            self._state.handwriting.correct(Sample(self._guess.mark, self._guess.model.labels[output]))
        self.taught.emit()

    def _judge_lesson(self) -> None:
        answering, lesson = self._state.answering, self._state.handwriting.last_lesson
        if lesson is None:
            self._outcome = "It could not learn this." if self._state.handwriting.refused else None
        elif answering.is_learning:
            self._outcome = f"Learning that this is {called(str(lesson.label))}…"
        elif self._state.training.shown is None:
            self._outcome = f"It now knows that this is {called(str(lesson.label))}."
        self.refresh()
