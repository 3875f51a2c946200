"""The left panel: the experiment, its presets, and the form."""

from collections.abc import Mapping

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from cognarium.core.base.values import count_of
from cognarium.core.experiment import Catalogue
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.gui.services.fetching import DataOffer
from cognarium.gui.services.services import Services
from cognarium.gui.widgets.form import Form, live_mark
from cognarium.gui.widgets.parts import (
    Picker,
    boxed,
    column,
    label,
    note,
    put_in_tab_order,
    row,
    say,
    scrolled,
)

OPENED = "opened"
LAYOUT_MS = 50
REPEATS_LOG = "If this is ticked, they happen again after Reset, and in every run of a study."


class SettingsPanel(QWidget):
    """Chooses an experiment and a preset, and shows the draft's settings in a form."""

    picked = Signal(object)  # a Study
    edited = Signal(str)  # a setting's name, or nothing for the log
    entered = Signal()  # as the form's
    menu_opened = Signal(str, QMenu)

    def __init__(
        self,
        catalogue: Catalogue,
        presets: Mapping[str, Study],
        draft: StudyDraft,
        services: Services,
    ) -> None:
        super().__init__()
        self._presets, self._draft = dict(presets), draft
        self.data_offer = DataOffer(services.fetcher)
        self.experiment = Picker("Experiment")
        self.experiment.offer({name: each.title for name, each in catalogue.items()})
        self.experiment.activated.connect(self._on_experiment)
        self.preset = Picker("Preset")
        self.preset.activated.connect(self._on_preset)
        self._description = note()
        self._repeats_log = QCheckBox()
        self._repeats_log.setToolTip(REPEATS_LOG)
        self._repeats_log.clicked.connect(self._on_repeats_log)
        self._consent, self._form_column = services.consent, column()
        self._forms: dict[str, Form] = {}
        content = QWidget()
        key = note("applies at once")
        key.setWordWrap(False)
        heading = row(label("Settings", bold=True), 1, live_mark(), key)
        heading.setSpacing(2)
        self._preface = boxed(
            column(self._description, self._repeats_log, self.data_offer, heading)
        )
        titles = label("Experiment", bold=True), label("Preset", bold=True)
        self._pickers = boxed(column(titles[0], self.experiment, titles[1], self.preset))
        content.setLayout(column(self._pickers, self._preface, self._form_column, 1))
        self.content, self._area = content, scrolled(content)
        self.setLayout(column(self._area, margin=8))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 36))
        self.show_draft()

    def show_only(self, names: list[str] | None) -> None:
        """With names, nothing shows but those settings."""
        self._pickers.setVisible(names is None or bool({"experiment", "preset"} & {*names}))
        self._preface.setVisible(names is None)
        for form in self._forms.values():
            form.show_only(names if form is self.form else None)
        has_field = names is None or any(name in self.form.fields for name in names)
        self.setVisible(has_field or not self._pickers.isHidden())

    def reveal(self, name: str) -> QWidget:
        """Unfold a setting or a picker, and scroll to it once the form has been laid out."""
        pickers: dict[str, QWidget] = {"experiment": self.experiment, "preset": self.preset}
        field = pickers.get(name) or self.form.fields[name]
        for fold in self.form.folds:
            if field in fold.fields:
                fold.set_open(True)
        QTimer.singleShot(LAYOUT_MS, self, lambda: self._area.ensureWidgetVisible(field, 0, 40))
        return field

    @property
    def form(self) -> Form:
        """The draft's. Each is made when first needed, so that the window shows sooner."""
        experiment = self._draft.source.experiment
        if experiment.name not in self._forms:
            self._forms[experiment.name] = form = Form(
                experiment.settings, self._draft, self._consent
            )
            form.edited.connect(self.edited)
            form.entered.connect(self.entered)
            form.menu_opened.connect(self.menu_opened)
            form.named.connect(self._draft.read_again)
            form.annotated.connect(self._on_annotated)
            self._form_column.addWidget(form)
            put_in_tab_order(self.data_offer.bring, form)
        return self._forms[experiment.name]

    def _on_repeats_log(self, repeats: bool) -> None:
        self._draft.repeats_log = repeats
        self.edited.emit("")

    def _on_annotated(self) -> None:
        title, key = self._draft.source_title, self.preset.currentData()
        words = f"Opened: {title or 'untitled'}" if key == OPENED else title
        self.preset.setItemText(self.preset.currentIndex(), words)
        self.data_offer.consider(self._draft.source.experiment.download, self._draft.problems)

    def _presets_of(self, experiment: str) -> dict[str, Study]:
        return {key: s for key, s in self._presets.items() if s.experiment.name == experiment}

    def _on_experiment(self) -> None:
        self.pick_experiment(self.experiment.currentData())

    def pick_experiment(self, name: str) -> None:
        if name != self._draft.source.experiment.name:
            self.picked.emit(next(iter(self._presets_of(name).values())))

    def _on_preset(self) -> None:
        self.picked.emit(self._presets[self.preset.currentData()])

    def show_draft(self) -> None:
        """The draft has started from another study."""
        study = self._draft.source
        name = study.experiment.name
        key = next((key for key, preset in self._presets.items() if preset is study), OPENED)
        self._presets[key] = study
        titles = {key: preset.title for key, preset in self._presets_of(name).items()}
        if OPENED in titles:
            titles[OPENED] = f"Opened: {titles[OPENED] or 'untitled'}"
        self.experiment.choose(name)
        self.preset.offer(titles, key)
        many = " Watch plays one run of the settings below." if study.run_count > 1 else ""
        parent = f" It is a branch of {study.parent.name}." if study.parent else ""
        say(self._description, (study.description + parent + many).strip())
        log = self._draft.offered_log
        self._repeats_log.setText(f"Repeat its {count_of(len(log), 'intervention')}")
        self._repeats_log.setChecked(self._draft.repeats_log)
        self._repeats_log.setVisible(bool(log))
        self.form.show_draft()
        for form in self._forms.values():
            form.setVisible(form is self.form)
