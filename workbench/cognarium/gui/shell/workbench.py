"""The workbench: its parts are made here, each is handed what it uses, and they are joined."""

import functools
import sys
from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from cognarium.core.experiment import Catalogue
from cognarium.core.lessons.reading import shipped_lessons
from cognarium.core.playback.session import RunRequest
from cognarium.core.storage.opening import Opened
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.gui.services.messages import Messages
from cognarium.gui.services.services import Services
from cognarium.gui.shell.columns import Columns, Overview
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.controls.transport import Transport
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.library.panel import LibraryPanel
from cognarium.gui.shell.people.controller import PeopleController
from cognarium.gui.shell.results.tab import ResultsTab
from cognarium.gui.shell.study.study_controller import StudyController
from cognarium.gui.shell.study.study_notices import StudyNotices
from cognarium.gui.shell.study.tab import StudyTab
from cognarium.gui.shell.tabs import Tabs
from cognarium.gui.shell.watch.form_binding import FormBinding
from cognarium.gui.shell.watch.inspector_panel import InspectorPanel
from cognarium.gui.shell.watch.own_files import OwnFiles
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.shell.watch.run_notices import RunNotices
from cognarium.gui.shell.watch.tab import WatchTab
from cognarium.gui.widgets.inspector import Views


class Workbench(QObject):
    """The parts in which an experiment is set up, watched, studied and analysed."""

    def __init__(
        self,
        experiments: Catalogue,
        presets: Mapping[str, Study],
        views: Mapping[str, Views],
        services: Services,
        opener: Opener,
        lesson_panel: QWidget,
        preferences: QSettings,
    ) -> None:
        super().__init__(services.jobs)
        jobs, messages, consent = services.jobs, services.messages, services.consent
        self._is_projected = False
        self.draft = draft = StudyDraft(next(iter(presets.values())), consent)
        self.run = run = RunController(jobs, consent)
        self.studies = studies = StudyController(jobs, experiments, consent)
        self.transport = Transport(draft)
        self.settings = SettingsPanel(experiments, presets, draft, services)
        self.watch_tab, self.results = WatchTab(views, run), ResultsTab(services, experiments, run)
        self.binding = FormBinding(draft, self.settings, self.transport, run, messages)
        self.own_files = OwnFiles(draft, self.settings, self.binding, run, views, services)
        self.study_tab = StudyTab(draft, self.transport.study, studies, services)
        self.inspectors = InspectorPanel(views, run)
        self.people = people = PeopleController(experiments, opener.games, services)
        self.library = LibraryPanel(
            opener.catalogue, services, lambda it: studies.is_running(it) or people.is_running(it)
        )
        pages = {"watch": self.watch_tab, "study": self.study_tab, "results": self.results}
        self.tabs = tabs = Tabs(pages, people.tab_for)
        tabs.setCornerWidget(self.watch_tab.bar)
        self.overview = Overview(self.library, lambda: opener.open(next(iter(shipped_lessons()))))
        self.columns = Columns(self.settings, lesson_panel, tabs, self.overview, self.inspectors)
        self.run_notices = RunNotices(run, services, tabs)
        StudyNotices(studies, self.library, self.results, tabs, opener, messages, preferences)
        self._connect_parts(services, opener)

    def _connect_parts(self, services: Services, opener: Opener) -> None:
        services.fetcher.fetched.connect(self.binding.check_again)
        services.messages.code_agreed.connect(self.study_tab.on_edited)
        self.settings.picked.connect(self._on_picked)
        self.own_files.left.connect(self.settings.pick_experiment)
        self.own_files.editor_made.connect(self.columns.show_editor)
        self.own_files.used.connect(lambda: self.tabs.show_tab("watch"))
        for entered in (self.settings.entered, self.transport.seed_box.entered):
            entered.connect(self._on_entered)
        self.binding.edited.connect(self._on_edited)
        self.binding.moved.connect(self.results.show_run)
        self.study_tab.design.edited.connect(lambda: self.settings.form.annotate())
        self.run.loaded.connect(self._on_loaded)
        self._connect_edits_note()
        self.run.shown.connect(self.results.run.show_frame)
        self.run_notices.kept.connect(self.library.refresh)
        self.run_notices.sequel_ready.connect(self.binding.restart_with)
        for sought in (self.watch_tab.curves.sought, self.watch_tab.bar.sought):
            sought.connect(self.binding.seek)
        for side, pane in enumerate(self.watch_tab.panes):
            pane.picked.connect(functools.partial(self.inspectors.select, side))
        for changed in (
            self.tabs.currentChanged,
            self.results.subject_changed,
            self.studies.changed,
        ):
            changed.connect(self._show_bars)
        self.tabs.currentChanged.connect(self._on_tab)
        self.library.opened.connect(opener.open)
        self.library.paired.connect(opener.open_pair)
        self.library.compared.connect(self.results.show_comparison)
        self.library.compared.connect(lambda: self.tabs.show_tab("results"))
        self.results.study.run_chosen.connect(opener.open_run)
        self.results.study.repeats_asked.connect(
            functools.partial(self._offer_repeats, services.messages)
        )
        opener.runs_read.connect(self._watch_from_start)
        self._connect_people(opener)

    def _connect_people(self, opener: Opener) -> None:
        opener.favoured = lambda: self.draft.source.experiment.name
        opener.table_read.connect(self.people.show_table)
        opener.fit_read.connect(self.people.show_fit)
        self.people.wanted.connect(self.settings.pick_experiment)
        self.people.wanted.connect(lambda: self.tabs.show_tab("people"))
        self.people.changed.connect(self.library.refresh)
        self.people.replay_asked.connect(self._watch_person)

    def _watch_person(self, study: Study) -> None:
        """It is played to its end, so that every surprise shows. The fit already holds it."""
        self.show_study(study)
        self.tabs.show_tab("watch")
        if request := self.binding.drafted():
            self.run.load(replace(request, saves_at_end=False))
            self.run.seek(sys.maxsize)
            self.columns.inspect(True)

    def _connect_edits_note(self) -> None:
        note = self.study_tab.design.edits
        self.run.shown.connect(note.show_frame)
        self.binding.edited.connect(note.refresh)
        note.keep_asked.connect(self.own_files.keep_edits)
        note.changed.connect(self.settings.show_draft)
        note.changed.connect(self.binding.check_again)

    def control(self, control_id: str) -> QWidget:
        """What a lesson can point at. Any other id is a setting's, which is brought into sight."""
        transport, slot = self.transport, self.inspectors.selected
        controls: dict[str, QWidget] = {
            "run": transport.run_button,
            "step": transport.step,
            "step_back": transport.back,
            "reset": transport.reset,
            "speed": transport.speed,
            "seed": transport.seed_box,
            "timeline": transport.timeline,
            "canvas": self.watch_tab.panes[0],
            "curves": self.watch_tab.curves,
            "inspector": slot,
            "run_until": slot.until,
            "pin": slot.pin,
            "library": self.library,
            **dict.fromkeys(("study_tab", "results_tab", "people_tab"), self.tabs.tabBar()),
        }
        return controls.get(control_id) or self.settings.reveal(control_id)

    def show_study(
        self, study: Study, folder: StudyFolder | None = None, request: RunRequest | None = None
    ) -> None:
        self.binding.show_study(study, request)
        self.study_tab.show_study(study, folder)

    def show_opened(self, opened: Opened, resume: bool = False) -> None:
        study, folder, stored = opened.study, opened.folder, opened.recording
        self.show_study(study, folder, RunRequest.of(stored, study.title) if stored else None)
        if stored:
            self.results.show_run()
            if self.tabs.current == "study":
                self.tabs.show_tab("watch")
        elif folder and not resume:
            self.results.show_study(folder.path, study.title)
            self.tabs.show_tab("results")
        else:
            self.tabs.show_tab("study" if resume or study.run_count > 1 else "watch")
        if resume and not self.studies.busy:
            self.study_tab.on_run()

    def _watch_from_start(self, runs: list[Opened]) -> None:
        """One run of a study, to inspect, or two side by side."""
        request = None
        for opened in reversed(runs):
            assert opened.recording
            request = RunRequest.of(opened.recording, opened.study.title, beside=request)
        assert request
        self.binding.show_run(runs[0].study, request)
        self.tabs.show_tab("watch")
        self.run.seek(0)
        if len(runs) == 1:
            self.columns.inspect(True)

    def _offer_repeats(self, messages: Messages, folder: StudyFolder, repeats: int) -> None:
        """The Study tab says how long they take, and its own button starts them."""
        if self.studies.busy:
            messages.banner.tell("Wait until the running study ends, or cancel it.", is_error=False)
            return
        self.show_study(folder.study.changed(repeats=repeats), folder)
        self.tabs.show_tab("study")
        messages.show_status(f"Press Extend study to bring it to {repeats:,} repeats.")

    def _on_picked(self, study: Study) -> None:
        self.show_opened(Opened(study))

    def _on_tab(self) -> None:
        self.columns.inspect(False)
        if self.tabs.current not in ("results", "people"):
            self.binding.turn_to(design=self.tabs.current == "study")

    def _on_edited(self) -> None:
        self.study_tab.design.offer_settings()
        self.study_tab.on_edited()
        self.tabs.show_people_of(self.draft)

    def _on_entered(self) -> None:
        """The keys go back to the run, unless what was typed has to be put right."""
        self.binding.catch_up()
        if self.binding.drafted():
            self.transport.run_button.setFocus()

    def _on_loaded(self, request: RunRequest) -> None:
        self.overview.show_experiment(request.experiment)
        self.results.run.start_over(request)
        self.tabs.show_people_of(self.draft)

    def project(self, on: bool) -> None:
        self._is_projected = on
        self.tabs.tabBar().setVisible(not on)
        self._show_bars()

    def _show_bars(self) -> None:
        tab = self.tabs.current
        self.watch_tab.bar.setVisible(tab == "watch" and not self._is_projected)
        on_results = tab == "results" and self.results.shows_study and self.studies.busy
        self.transport.serve_study(tab == "study" or on_results)
