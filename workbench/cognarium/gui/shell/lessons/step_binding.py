"""Setting the workbench as a lesson's step says."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from cognarium.core.lessons.lesson import Step
from cognarium.core.lessons.prepared import run_file
from cognarium.core.playback.session import RunRequest
from cognarium.core.playback.view_state import View
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import truly_titled
from cognarium.gui.services.services import Services
from cognarium.gui.shell.lessons.figure_tab import FigureTab
from cognarium.gui.shell.lessons.picture_tab import PictureTab
from cognarium.gui.shell.lessons.pointer import Pointer
from cognarium.gui.shell.presenting.view_binding import ViewBinding
from cognarium.gui.shell.study.tab import StudyTab
from cognarium.gui.shell.tabs import Tabs
from cognarium.gui.shell.watch.choices import NotOnScreenError
from cognarium.gui.shell.watch.form_binding import FormBinding
from cognarium.gui.shell.watch.run_controller import RunController


def request_for(run: Study, other: Study | None) -> RunRequest:
    """Beside another run, its title is how it differs from that."""
    declared, settings = run.experiment.settings.declared(), run.base_settings
    differing = [name for name, value in run.base.items() if other and value != other.base[name]]
    words = (
        declared[name].level_words(run.base[name], [other.base[name]] if other else ())
        for name in differing
    )
    title = ", ".join(words) or truly_titled(run).title
    request = RunRequest(run.experiment, settings, run.seed, title, run.log, saves_at_end=False)
    return replace(request, checkpoints_from=run_file(settings, run.seed, run.log))


class StepBinding(QObject):
    """Loads a step's run, study and figure, and then moves the run and shows its view."""

    failed = Signal(str, object)  # a direction, and an Exception

    def __init__(
        self,
        presets: Mapping[str, Study],
        draft: StudyDraft,
        binding: FormBinding,
        run: RunController,
        study_tab: StudyTab,
        tabs: Tabs,
        view: ViewBinding,
        pointer: Pointer,
        services: Services,
    ) -> None:
        super().__init__(run)
        self._presets, self._draft, self._binding, self._run = presets, draft, binding, run
        self._study_tab, self._tabs, self._view, self.pointer = study_tab, tabs, view, pointer
        self._loaded: RunRequest | None = None  # the last run that a step asked for
        self.due: Step | None = None  # one that waits for its run's first frame
        self._moves_run = False
        self.figure, self.picture = FigureTab(services), PictureTab()
        self.figure.failed.connect(lambda error: self.failed.emit("figure", error))
        run.shown.connect(self._on_shown)

    def show_step(self, step: Step, is_next: bool) -> None:
        now, wanted = self._run.request, request_for(step.run, step.beside)
        if step.beside:
            wanted = replace(wanted, beside=request_for(step.beside, step.run))
        is_elsewhere = now is None or now.experiment is not step.run.experiment
        self._moves_run = step.sets_run or not is_next or is_elsewhere or self.due is not None
        if self._moves_run and not (is_next and self._is_untouched(wanted)):
            self._loaded = wanted
            preset = next((each for each in self._presets.values() if each == step.run), None)
            self._binding.show_study(
                preset or replace(truly_titled(step.run), description=""), wanted
            )
        if self._moves_run or step.study:
            self._study_tab.show_study(step.study or step.run)
        self.show_figure(step)
        self._view.show_outline(step.view.but(main=step.main), step.pointer)
        self.pointer.point_at(step.pointer)
        self.due = step
        if self._run.frame:
            self._on_shown()

    def clear(self) -> None:
        self.due = None
        self.pointer.point_at("")
        self.show_figure(None)
        self._view.show_extras(View())

    def _is_untouched(self, wanted: RunRequest) -> bool:
        """Whether the run on show is the one wanted, and the reader has changed nothing of it."""
        frame = self._run.frame
        return bool(
            self._run.request is self._loaded
            and self._loaded == wanted
            and frame
            and len(frame.sides) == 1 + bool(wanted.beside)
            and not frame.is_branch
            and len(frame.sides[0].snapshot.log) == len(wanted.log)
            and (self._draft.settings, self._draft.seed) == (wanted.settings, wanted.seed)
        )

    def show_figure(self, step: Step | None) -> None:
        figure, picture = (step.figure, step.picture) if step else (None, None)
        self.figure.stop()
        for page, title, shown in (
            (self.figure, "Figure", figure),
            (self.picture, "Picture", picture),
        ):
            if shown:
                self._tabs.add_tab(page, title)
                self._tabs.setCurrentWidget(page)
            elif (place := self._tabs.indexOf(page)) >= 0:
                if self._tabs.currentIndex() == place:
                    self._tabs.show_tab("watch")
                self._tabs.removeTab(place)
        if step and figure:
            self.figure.show_figure(figure, step.panels)
        if picture:
            self.picture.show_picture(picture)

    def _on_shown(self) -> None:
        step, self.due = self.due, None
        if step is None:
            return
        try:
            events = [(event, self._view.request_for(agent)) for event, agent in step.events]
            if self._moves_run:
                self._run.go_through(step.time, events, step.plays_to)
            self._view.show_agents(step.view)
        except NotOnScreenError as error:
            self.failed.emit(error.direction, error)
