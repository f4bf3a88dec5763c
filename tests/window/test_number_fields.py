import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from gui.playground.screen import PlaygroundScreen
from gui.training.dialog import TrainingDialog


@pytest.fixture
def type_over(qtbot):
    def click_and_type(field, text):
        """The hand slips a little while the button is down."""
        field = field.findChild(QLineEdit) or field
        qtbot.mousePress(field, Qt.LeftButton, pos=field.rect().center())
        qtbot.mouseMove(field, field.rect().center() + QPoint(5, 0))
        qtbot.mouseRelease(field, Qt.LeftButton, pos=field.rect().center() + QPoint(5, 0))
        qtbot.keyClicks(QApplication.focusWidget(), text)

    return click_and_type


def test_a_weight_is_replaced_each_time_and_counts_without_enter(do, type_over, click, ui):
    do("playground")
    lab = ui(PlaygroundScreen).lab
    for text, value in [("1", 1), ("-0.05", -0.05), ("0,15", 0.15)]:
        type_over(ui("x1 → h1"), text)
        assert lab.step.before.weights[0][0, 0] == pytest.approx(value)
    type_over(ui("Learning rate"), "0.007")
    click("Step")
    assert lab.step.rate == 0.007


def test_the_numbers_of_the_training_dialog_are_replaced(do, type_over, click, qtbot, ui):
    do("train")
    dialog = ui(TrainingDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    click("advanced")
    for name in ("samples", "batch_size"):
        ui(name, dialog).setText("100")
    type_over(ui("learning_rate", dialog), "0.0001")
    type_over(ui("Neurons in hidden layer 1"), "20")
    type_over(ui("samples", dialog), "500")
    type_over(ui("batch_size", dialog), "64")
    recipe = dialog.form.recipe
    assert (recipe.learning_rate, recipe.layers[1], recipe.samples, recipe.batch_size) == (0.0001, 20, 500, 64)
