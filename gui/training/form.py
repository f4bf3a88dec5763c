"""The settings of a run, checked as they are typed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from gui.widgets.builders import button, label, row, tip
from gui.widgets.dialogs import ask_for_data
from network.core.design import Shape
from network.core.settings import Setting
from network.training.recipes import Recipe

COLUMNS = 3


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.fields = {name: self._field(name, setting) for name, setting in Recipe.declared().items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for index, (name, setting) in enumerate(Recipe.declared().items()):
            caption, field = label(setting.label), self.fields[name]
            caption.setToolTip(field.toolTip())
            if not setting.is_offered:
                continue
            line, place = divmod(index, COLUMNS)
            if name == "start_from":
                place = COLUMNS - 1
            grid.addWidget(caption, line, 2 * place)
            grid.setColumnStretch(2 * place + 1, 1)
            if name == "data":
                pickers = button("File…", lambda: self._pick(False)), button("Folder…", lambda: self._pick(True))
                grid.addLayout(row(field, *pickers), line, 1, 1, 3)
            else:
                grid.addWidget(field, line, 2 * place + 1)
        self.show_recipe(recipe)

    def _field(self, name: str, setting: Setting) -> QComboBox | QLineEdit:
        field: QComboBox | QLineEdit
        if setting.choices:
            field = QComboBox(editable=name == "activation")
            field.addItems(setting.choices)
            field.currentTextChanged.connect(self.edited)
        else:
            field = QLineEdit()
            field.textChanged.connect(self.edited)
        field.setObjectName(name)
        field.setAccessibleName(setting.label)
        field.setToolTip(tip(setting.help))
        field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return field

    def set_text(self, name: str, text: str) -> None:
        field = self.fields[name]
        field.setCurrentText(text) if isinstance(field, QComboBox) else field.setText(text)

    def show_recipe(self, recipe: Recipe) -> None:
        self._base = recipe
        self.blockSignals(True)
        for name, setting in Recipe.declared().items():
            self.set_text(name, setting.show(getattr(recipe, name)))
        self.blockSignals(False)
        self.edited.emit()

    def recipe(self) -> Recipe:
        """Raises a SettingError that says what is wrong."""
        texts = {
            name: each.currentText() if isinstance(each, QComboBox) else each.text()
            for name, each in self.fields.items()
        }
        return self._base.changed(texts)

    def lock_shape(self, locked: bool) -> None:
        for name in Shape.declared():
            self.fields[name].setEnabled(not locked)

    def _pick(self, folder: bool) -> None:
        if path := ask_for_data(self, "Data to train on", folder):
            self.set_text("data", path)
