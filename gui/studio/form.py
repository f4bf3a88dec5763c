"""The settings of a run, checked as they are typed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QGridLayout, QLineEdit, QSizePolicy, QWidget

from gui.files import DATA_FILTER
from gui.widgets import button, label, row, tip
from network.recipes import SHAPE, Recipe
from network.settings import SETTINGS, Setting, changed

COLUMNS = 3


class SettingsForm(QWidget):
    edited = Signal()

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.fields = {setting.name: self._field(setting) for setting in SETTINGS}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for index, setting in enumerate(SETTINGS):
            caption, field = label(setting.label), self.fields[setting.name]
            caption.setToolTip(field.toolTip())
            if not setting.is_offered:
                continue
            line, place = divmod(index, COLUMNS)
            if setting.name == "start_from":
                place = COLUMNS - 1
            grid.addWidget(caption, line, 2 * place)
            grid.setColumnStretch(2 * place + 1, 1)
            if setting.name == "data":
                grid.addLayout(
                    row(field, button("File…", self._pick_file), button("Folder…", self._pick_folder)), line, 1, 1, 3
                )
            else:
                grid.addWidget(field, line, 2 * place + 1)
        self.show_recipe(recipe)

    def _field(self, setting: Setting) -> QComboBox | QLineEdit:
        field: QComboBox | QLineEdit
        if setting.choices:
            field = QComboBox(editable=setting.name == "activation")
            field.addItems(setting.choices)
            field.currentTextChanged.connect(self.edited)
        else:
            field = QLineEdit()
            field.textChanged.connect(self.edited)
        field.setObjectName(setting.name)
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
        for setting in SETTINGS:
            self.set_text(setting.name, setting.show(getattr(recipe, setting.name)))
        self.blockSignals(False)
        self.edited.emit()

    def recipe(self) -> Recipe:
        """Raises a SettingError that says what is wrong."""
        texts = {
            name: each.currentText() if isinstance(each, QComboBox) else each.text()
            for name, each in self.fields.items()
        }
        return changed(self._base, texts)

    def lock_shape(self, locked: bool) -> None:
        for name in SHAPE:
            self.fields[name].setEnabled(not locked)

    def _pick_file(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Data to train on", filter=DATA_FILTER)[0]:
            self.set_text("data", path)

    def _pick_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, "A folder with a subfolder for each label"):
            self.set_text("data", path)
