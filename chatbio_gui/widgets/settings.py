"""A form derived from declared settings."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from chatbio.methods.base import Setting
from chatbio.model import SettingValue
from chatbio_gui.widgets.controls import choice, set_choice
from chatbio_gui.widgets.layouts import form
from chatbio_gui.widgets.plain import set_tip


class SettingsForm(QWidget):
    changed = Signal()

    def __init__(self, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._fields = {setting: self._field(setting) for setting in settings}
        self.setLayout(form({_title(setting): field for setting, field in self._fields.items()}))
        self.set_values({})

    def values(self) -> dict[str, SettingValue]:
        """The settings that differ from their defaults. Raises SettingError for one that is out of range."""
        given = {
            setting: setting.parse(
                field.currentData() if isinstance(field, QComboBox) else field.text().strip() or None
            )
            for setting, field in self._fields.items()
        }
        return {setting.name: value for setting, value in given.items() if value != setting.default}

    def set_values(self, values: Mapping[str, SettingValue]) -> None:
        """A setting that is not named returns to its default."""
        for setting, field in self._fields.items():
            value = values.get(setting.name)
            if isinstance(field, QComboBox):
                set_choice(field, setting.parse(value))
            else:
                field.setText("" if value is None else str(value))

    def _field(self, setting: Setting) -> QComboBox | QLineEdit:
        field: QComboBox | QLineEdit
        if setting.choices or setting.kind is bool:
            automatic = {"automatic": None} if setting.default is None else {}
            options: Mapping[str, object] = {each: each for each in setting.choices} or {"yes": True, "no": False}
            field = choice(_title(setting), {**automatic, **options}, self.changed.emit)
            set_tip(field, setting.help)
        else:
            field = QLineEdit(placeholderText="automatic" if setting.default is None else str(setting.default))
            field.textEdited.connect(lambda: self.changed.emit())
            set_tip(field, f"{setting.help}\nIt takes {setting.expected}.")
        return field


def _title(setting: Setting) -> str:
    return setting.name.replace("_", " ").capitalize()
