"""Connects the teacher to the bar under the canvas, and opens its dialogs."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from gui.answerer import Answerer
from gui.reader import Reader
from gui.teaching.bar import TeachBar
from gui.teaching.teacher import Teacher
from gui.trash import throw_away
from network import library
from network.recognizer import class_name, read_marks
from network.teaching.adaptation import WHY_NOT_LEARNED
from network.teaching.samples import Sample


class Teaching(QObject):
    failed = Signal(str)

    def __init__(self, answerer: Answerer, reader: Reader, window: QWidget) -> None:
        super().__init__(window)
        self._answerer, self._reader, self._window = answerer, reader, window
        self.teacher, self.bar = Teacher(answerer, self), TeachBar()
        self.teacher.failed.connect(self.failed)
        self.teacher.changed.connect(self._show_state)
        self.teacher.learned.connect(self._explain_failure)
        self.bar.corrected.connect(self._correct)
        self.bar.undo.clicked.connect(self.teacher.undo)
        self.bar.use.clicked.connect(self.teacher.set_enabled)
        reader.changed.connect(self._offer)
        self._offer()
        self._show_state()

    def _offer(self) -> None:
        can_teach = self._reader.digit is not None and self._answerer.preview is None
        self.bar.offer(self._answerer.base.network.sizes[-1], can_teach)

    def _correct(self, answer: int) -> None:
        if digit := self._reader.digit:
            self.teacher.correct(Sample(digit.mark, answer))

    def _show_state(self) -> None:
        teacher, lesson = self.teacher, self.teacher.last_lesson
        if teacher.is_learning:
            self.bar.status.setText(f"Learning {class_name(lesson.label)}…" if lesson else "Learning your handwriting…")
        elif lesson is None:
            self.bar.status.clear()
        else:
            self.bar.status.setText(
                f"Learned {class_name(lesson.label)}" if self._has_learned(lesson) else "Not learned"
            )
        self.bar.undo.setVisible(lesson is not None)
        self.bar.use.setVisible(teacher.has_samples)
        self.bar.use.setChecked(teacher.is_enabled)

    def _has_learned(self, lesson: Sample) -> bool:
        (digit,) = read_marks(self._answerer.personal or self._answerer.base, [lesson.mark])
        return digit.answer == lesson.label

    def _explain_failure(self) -> None:
        if (lesson := self.teacher.last_lesson) and not self._has_learned(lesson):
            self.failed.emit(f"This could not be learned as {class_name(lesson.label)}: {WHY_NOT_LEARNED}.")

    def open_exercise(self) -> None:
        from gui.teaching.exercise import Exercise

        self._open(Exercise(self.teacher, self._answerer, self._window))

    def open_gallery(self) -> None:
        from gui.teaching.gallery import Gallery

        self._open(Gallery(self.teacher, self.ask_and_forget, self._window))

    def _open(self, dialog: QDialog) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def ask_and_forget(self) -> None:
        self.teacher.change(lambda: throw_away(self._window, library.stored("samples", "*"), "all of your samples"))
