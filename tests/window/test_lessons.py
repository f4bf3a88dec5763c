import re
from pathlib import Path

import pytest
from handwriting import written
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QScreen

from gui.inside.screen import InsideScreen
from gui.manual.dialog import Manual
from gui.manual.document import FOR_THE_TEACHER, handout
from gui.manual.side import Side
from gui.models import report
from gui.playground.screen import PlaygroundScreen
from gui.training.dialog import TrainingDialog
from network import Network
from network.models import library
from network.models.model import Card, Model
from network.resources import DOCS

LESSONS = sorted(DOCS.glob("lesson*.md"))
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
SET_UP = r"\]\((inkling:[^)]+)\)"


@pytest.fixture
def follow(do, ui):
    do("help")
    return lambda link: ui("Manual").anchorClicked.emit(QUrl(link))


@pytest.fixture
def wide_display(monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1366, 728))


@each_lesson
def test_each_step_has_a_link_and_a_question_and_each_question_an_answer(lesson):
    steps, _, answers = lesson.read_text("utf-8").partition(FOR_THE_TEACHER)
    timed = [step for step in steps.split("\n## ") if re.match(r".*\(\d+ min\)\n", step)]
    assert all(re.search(SET_UP, step) or "```python" in step for step in timed)
    assert sum(map(int, re.findall(r"\((\d+) min\)", steps))) == 45
    assert re.findall(r"^> \*\*(\d+)\.", steps, re.M) == re.findall(r"^(\d+)\. ", answers, re.M) != []


@each_lesson
def test_every_link_of_a_lesson_leads_to_its_screen_without_a_problem(lesson, follow, ui, state):
    library.add(Model(Network([784, 10]), Card(name="Mine")))
    problems = []
    state.messages.told.connect(lambda text, is_a_problem: problems.append(text) if is_a_problem and text else None)
    for link in re.findall(SET_UP, lesson.read_text("utf-8")):
        follow(link)
        place = QUrl(link).path()
        if place == "train":
            assert ui(TrainingDialog).isVisible() and ui("start").isEnabled(), link
        else:
            assert ui(place).isChecked(), link
    assert problems == []


def test_a_link_sets_up_the_model_the_page_and_the_view(follow, draw, answer, model_name, do, ui, state):
    draw(written("7", at=(60, 60)))
    follow("inkling:inside?view=One+step&model=tiny")
    state.answering.switch_off([(1, 0)])
    follow("inkling:inside?view=Why%3F&model=tiny&page=blank")
    assert ui(InsideScreen).views["Why?"].isVisible()
    assert (state.answering.path, state.answering.off) == (library.BUNDLED["tiny"], frozenset())
    assert state.document.is_empty
    state.document.undo()
    assert not state.document.is_empty
    follow("inkling:draw?model=newest")
    assert "Train that first" in ui("message").text()


def test_a_link_sets_up_the_playground_and_a_comparison(follow, ui):
    follow("inkling:playground?problem=Circle&layers=8,8&noise=0.5")
    lab = ui(PlaygroundScreen).lab
    assert (lab.step.before.sizes, lab.noise, ui("Hidden neurons").currentText()) == ([2, 8, 8, 1], 0.5, "8 + 8")
    follow("inkling:train?preset=vanishing&activation=relu&compare=init&values=auto+zeros")
    form = ui(TrainingDialog).form
    assert (form.preset.title, form.recipe.activation) == ("Vanishing gradients", "relu")
    assert ui("start").text() == "Start 2 runs"
    follow("inkling:train?preset=linear")
    assert (form.recipe.layers, ui("start").text()) == ((784, 10), "Start")


def test_a_lesson_moves_beside_the_window_without_its_answers(wide_display, follow, qtbot, click, ui):
    follow("lesson.md#harder-shapes-5-min-")
    manual, beside = ui("Manual"), ui("The page beside the window")
    assert "For the teacher" in manual.toPlainText()
    link = manual.document().find("with 4")
    link.setPosition(link.position() - 2)
    qtbot.mouseClick(manual.viewport(), Qt.LeftButton, pos=manual.cursorRect(link).center())
    assert ui(PlaygroundScreen).lab.step.before.sizes == [2, 4, 1]
    assert (ui(Manual).isVisible(), ui(Side).isVisible()) == (False, True)
    assert "Harder shapes" in beside.toPlainText() and "For the teacher" not in beside.toPlainText()
    assert beside.verticalScrollBar().value() > 0
    click("All pages")
    assert ui(Manual).isVisible()


def test_on_a_narrow_display_the_manual_makes_way_and_comes_back_where_it_was(follow, do, ui):
    follow("lesson-deep.md")
    follow("inkling:models")
    assert (ui(Manual).isVisible(), ui(Side).isVisible()) == (False, False)
    do("help")
    assert ui("Manual").isVisible() and ui("Manual").toPlainText().startswith("Lesson 4")


@each_lesson
def test_a_handout_has_the_questions_and_no_answers_on_one_sheet(lesson, follow, click, monkeypatch):
    monkeypatch.setattr("gui.manual.dialog.ask_where_to_save", lambda *_: Path("handout.pdf"))
    follow(lesson.name)
    click("handout")
    assert len(re.findall(rb"/Type /Page\b", Path("handout.pdf").read_bytes())) in (1, 2)
    text = handout(lesson).toPlainText()
    assert "Name: ___" in text and "Homework" in text
    assert "For the teacher" not in text and "inkling:" not in text


def test_the_report_carries_the_students_name_and_sentences_as_typed(do, click, until, monkeypatch, ui):
    printed = []
    monkeypatch.setattr("gui.models.comparison.ask_where_to_save", lambda *_: Path("report.pdf"))
    monkeypatch.setattr("gui.models.comparison.tested", lambda model: None)
    monkeypatch.setattr("gui.models.comparison.as_pdf", lambda page: printed.append(page) or report.as_pdf(page))
    do("models")
    click("Name and notes")
    ui("Your name").setText("<b>Zoë")
    ui("What you found").setPlainText("x" * 2001)
    click("report")
    assert "2,000 characters" in ui("message").text()
    ui("What you found").setPlainText("0.05 < 5 & better.\nThe end.")
    click("report")
    until(Path("report.pdf").exists)
    assert "Name: <b>Zoë" in printed[0].toPlainText()
    assert "0.05 < 5 & better.\nThe end." in printed[0].toPlainText()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # the sigmoids stall, and say so
def test_the_teachers_answer_mends_the_activation_of_lesson_4(capsys):
    lesson = (DOCS / "lesson-deep.md").read_text("utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", lesson, re.S)
    (answer,) = re.findall(r"`(slope = .+?)`", lesson)
    with pytest.raises(SystemExit, match="wrong"):
        exec(script, {})
    exec(script.replace("slope = 1", answer), {})
    sigmoid, elu = map(float, capsys.readouterr().out.split())
    assert sigmoid < 0.2 < 0.9 < elu
