"""The choice of methods, with their settings behind “Advanced”."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit

from chatbio.errors import SettingError
from chatbio.methods import METHOD_NAMES, method_class
from chatbio.methods.base import Method
from chatbio.model import LARGEST_SEED, MethodChoice, Request
from chatbio.text.plural import listed
from chatbio_gui.dialogs import files
from chatbio_gui.session import Session
from chatbio_gui.theme import icon
from chatbio_gui.widgets.controls import button, choice, label, quiet_button, set_choice, set_options, tick_box
from chatbio_gui.widgets.layouts import column, form, holder, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.settings import SettingsForm


class MethodsCard(Card):
    changed = Signal()

    def __init__(self, session: Session, request: Request, edit_scale: Callable[[], object]) -> None:
        super().__init__("Methods")
        self._session, self._request = session, request
        self.forms: dict[str, SettingsForm] = {}
        self.compared: dict[str, QCheckBox] = {}
        self.summary = label(style="muted")
        self.advanced = quiet_button("Advanced", lambda: self._expand(self._panel.isHidden()), "right")
        self.main = choice("Findings by", {}, self._main_chosen)
        set_tip(self.main, "This method gives the findings. The others only show whether they agree.")
        self._shown = choice("Settings of", {}, self._show_form)
        self._about = label(style="muted")
        self._ticks, self._forms = column(), column()
        self.seed = QDoubleSpinBox(decimals=0, maximum=LARGEST_SEED)  # a QSpinBox ends at 2³¹
        set_tip(self.seed, "The same material, settings and seed give the same result.")
        self.seed.valueChanged.connect(lambda: self.changed.emit())
        caution = "Spelling is itself a habit, so this usually lowers accuracy."
        self.normalise = tick_box("Normalise spelling", self.changed.emit, caution)
        self.words = QLineEdit(placeholderText="Optional: a word list or Hunspell .dic file")
        self.words.textChanged.connect(lambda: self.changed.emit())
        self.words.setEnabled(False)
        self.normalise.toggled.connect(self.words.setEnabled)
        self.words.addAction(icon("folder"), QLineEdit.ActionPosition.TrailingPosition).triggered.connect(self._browse)
        defaults = button("Restore the defaults", lambda: self.set_request(Request()))
        self._panel = holder(
            column(
                form({"Findings by": self.main}),
                label("Compare with", "strong"),
                self._ticks,
                form({"Settings of": self._shown}),
                self._about,
                self._forms,
                label("For all methods", "strong"),
                self.normalise,
                form({"Word list": self.words, "Seed": self.seed}),
                row(button("Verbal scale…", edit_scale), defaults, None),
            )
        )
        self._panel.hide()
        self.body.addWidget(self.summary)
        self.body.addLayout(row(self.advanced, None))
        self.body.addWidget(self._panel)
        self.changed.connect(self._summarise)
        self._summarise()

    def request(self) -> Request:
        """Raises SettingError for a setting that is out of range."""
        if not self.forms:
            return self._request
        main = self.main.currentData()
        ticked = [name for name, box in self.compared.items() if box.isChecked() and name != main]
        # Keeps the order of a locked request, so that it still counts as the same.
        earlier = [method.name for method in self._request.methods if method.name in ticked]
        methods = tuple(
            MethodChoice(name, self.forms[name].values()) for name in dict.fromkeys([main, *earlier, *ticked])
        )
        normalise = self.normalise.isChecked()
        words = self.words.text().strip() if normalise else ""
        return replace(self._request, methods=methods, seed=int(self.seed.value()), normalise=normalise, words=words)

    def set_request(self, request: Request) -> None:
        self._request = request
        chosen = {method.name: method.settings for method in request.methods}
        for name, settings in self.forms.items():
            settings.set_values(chosen.get(name, {}))
            self.compared[name].setChecked(name in chosen)
        self.seed.setValue(request.seed)
        self.normalise.setChecked(request.normalise)
        self.words.setText(request.words)
        set_choice(self.main, request.methods[0].name)
        self._main_chosen()

    def adopt(self, adopted: MethodChoice) -> None:
        """A method that is already chosen keeps its place; another is added for comparison."""
        request = self.request()
        methods = {method.name: method for method in (*request.methods, adopted)}
        self.set_request(replace(request, methods=tuple(methods.values())))
        self._expand(True, adopted.name)

    def _expand(self, on: bool, method: str = "") -> None:
        def show(kinds: list[type[Method]]) -> None:
            if not self.forms:
                self._build(kinds)
            set_choice(self._shown, method or self.main.currentData())
            self._show_form()
            self._panel.setVisible(on)
            self.advanced.setIcon(icon("down" if on else "right"))

        # Some methods load large libraries.
        self._session.read(self, lambda _: [method_class(name) for name in METHOD_NAMES], show)

    def _build(self, kinds: list[type[Method]]) -> None:
        titles = {f"{kind.title} ({kind.name})": kind.name for kind in kinds}
        for box in (self.main, self._shown):
            set_options(box, titles)
        for title, kind in zip(titles, kinds, strict=True):
            self.compared[kind.name] = tick_box(title, self.changed.emit, kind.summary)
            self.forms[kind.name] = SettingsForm(kind.settings())
            self.forms[kind.name].changed.connect(self.changed)
            self._ticks.addWidget(self.compared[kind.name])
            self._forms.addWidget(self.forms[kind.name])
        self.set_request(self._request)

    def _browse(self) -> None:
        if path := files.open_one(self, "Choose a word list", "Word lists (*.txt *.dic)"):
            self.words.setText(str(path))

    def _main_chosen(self) -> None:
        for name, box in self.compared.items():
            box.setVisible(name != self.main.currentData())
        if self.forms:
            set_choice(self._shown, self.main.currentData())
            self._show_form()
        self.changed.emit()

    def _show_form(self) -> None:
        self._about.setText(method_class(self._shown.currentData()).summary)
        for name, settings in self.forms.items():
            settings.setVisible(name == self._shown.currentData())

    def _summarise(self) -> None:
        try:
            first, *others = (f"{m.name} (adjusted)" if m.settings else m.name for m in self.request().methods)
        except SettingError as error:
            self.summary.setText(str(error))
        else:
            compared = f" It is compared with {listed(others, 20)}, only to see whether they agree." if others else ""
            self.summary.setText(f"The findings come from the method “{first}”.{compared}")
