"""How the draft, the transport bar and the watched run answer each other."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal

from cognarium.core.base.errors import InputError, SettingsError, explain
from cognarium.core.definitions import Definition
from cognarium.core.interventions import Change
from cognarium.core.playback.session import RunRequest
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.gui.services.messages import Messages
from cognarium.gui.shell.controls.settings_panel import SettingsPanel
from cognarium.gui.shell.controls.transport import Transport
from cognarium.gui.shell.watch.run_controller import RunController

TYPING_PAUSE_MS = 300
# Long enough that typing 0.5 does not pass through an intervention that sets 0.
LIVE_PAUSE_MS = 600
UNAPPLIED = "Some settings apply only on restart. Press Reset, or put them back, and try again."


def kept_by(request: RunRequest | None) -> tuple[Definition, ...]:
    return request.stored.definitions if request and request.stored else ()


class FormBinding(QObject):
    """Restarts the watched run from the draft, or intervenes in it, as the user works."""

    edited = Signal()  # the draft's settings, seed or log
    moved = Signal()  # the user set the run going

    def __init__(
        self,
        draft: StudyDraft,
        panel: SettingsPanel,
        transport: Transport,
        run: RunController,
        messages: Messages,
    ) -> None:
        super().__init__(run)
        self._draft, self._panel, self._transport, self._run = draft, panel, transport, run
        self._messages = messages
        self._live_edits: set[str] = set()
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._follow_form)
        self._live_typing = QTimer(self, singleShot=True, interval=LIVE_PAUSE_MS)
        self._live_typing.timeout.connect(self._apply_live_edits)
        panel.edited.connect(self._on_edited)
        transport.seed_edited.connect(self._on_edited)
        transport.run_clicked.connect(self._on_run)
        transport.step_clicked.connect(self._on_step)
        transport.back_clicked.connect(self._on_back)
        transport.reset_clicked.connect(self._restart)
        transport.pace_changed.connect(lambda: run.set_pace(transport.pace))
        transport.scrubber.sought.connect(self.seek)
        run.loaded.connect(self._on_loaded)
        run.shown.connect(self._show_time)
        run.changed.connect(self._show_state)
        run.failed.connect(self._on_failed)

    def show_study(self, study: Study, request: RunRequest | None = None) -> None:
        """Start the draft from a study, and load the run of its base settings, or else this one."""
        self._draft.start_from(study, kept_by(request))
        self._load(request)

    def show_run(self, study: Study, request: RunRequest) -> None:
        """Load a stored run to look at, and keep the study that is being designed."""
        self._draft.look_at(study, kept_by(request))
        self._load(request)

    def turn_to(self, design: bool) -> None:
        """While such a run is on show, the form holds either its settings or the design's."""
        if self._draft.turn_to(design):
            self._typing.stop()
            self._live_typing.stop()
            self._show_draft()
            self._show_state()

    def _show_draft(self) -> None:
        self._panel.show_draft()
        with QSignalBlocker(self._transport):
            self._transport.seed_box.put(self._draft.typed_seed)

    def _load(self, request: RunRequest | None) -> None:
        study, previous = self._draft.source, self._run.request
        experiment = study.experiment
        self._show_draft()
        self.edited.emit()
        if previous is None or previous.experiment is not experiment:
            self._transport.show_experiment(experiment, experiment.paces(experiment.settings()))
        # A study's base settings need not be valid alone, since no run uses them alone.
        defaults = RunRequest(experiment, experiment.settings(), study.seed, "Defaults")
        self._typing.stop()
        self._run.load(request or self.drafted() or defaults)

    def drafted(self) -> RunRequest | None:
        """The run that the draft describes, if it is valid."""
        draft, settings, now = self._draft, self._draft.settings, self._run.request
        if settings is None or draft.seed is None:
            return None
        source = (now.stored or now.inputs_from) if now else None
        wanted = settings, set(draft.definitions)
        if source and (source.run.settings, set(source.definitions)) != wanted:
            source = None
        run = draft.source.experiment, settings, draft.seed, draft.run_title(settings), draft.log
        return RunRequest(*run, inputs_from=source, definitions=draft.definitions)

    def _restart(self) -> None:
        self._typing.stop()
        if self._draft.paths():
            self._draft.check()  # some disks tell nobody that a file has been saved
            self._panel.form.annotate()
        if request := self.drafted():
            self._draft.drop_run_aside()
            self._run.load(request)

    def restart(self, playing: bool) -> None:
        self._restart()
        if playing and self._draft.settings:
            self._run.set_playing(True)
            self.moved.emit()

    def restart_with(self, name: str, value: str) -> None:
        self._panel.form.fields[name].control.put(value)
        self._restart()

    def _follow_form(self) -> None:
        """Until a run has begun there is nothing to lose, so it follows every change."""
        now = self._run.request
        is_as_drafted = now and self._run.can_go_on and self.drafted() == replace(now, beside=None)
        if not (self._run.begun or is_as_drafted):
            self._restart()

    def _apply_live_edits(self) -> None:
        settings, snapshot = self._draft.settings, self._run.snapshot
        if settings is None or snapshot is None:
            return
        edited, self._live_edits = self._live_edits, set()
        values = {
            name: self._draft.or_default(name, getattr(settings, name))
            for name in self._draft.offered()
            if name in edited
            and self._draft.differs(name, getattr(snapshot.settings, name))
            and self._draft.can_change(name, snapshot.settings)
        }
        if values and self._run.can_go_on:
            self._run.intervene(Change(values))

    def catch_up(self) -> None:
        """Whatever was just typed acts before the run moves, so that it acts where it was made."""
        self._follow_form()
        self._apply_live_edits()

    def check_applied(self) -> None:
        """Raises `InputError` unless the run on show is the one that the form describes."""
        self.catch_up()
        now, drafted = self._run.request, self.drafted()
        if not (now and drafted and self._run.worker.busy):
            raise InputError("There is no run on screen. Correct any setting that is marked.")
        declared = now.settings.declared()
        pending = [n for n, value in drafted.settings if value != getattr(now.settings, n)]
        if drafted.seed != now.seed or not all(declared[name].live for name in pending):
            raise InputError(UNAPPLIED)

    def check_again(self) -> None:
        """Data that were missing may have come."""
        self._draft.check()
        self._panel.form.annotate()
        self._on_edited()

    def _on_edited(self, name: str = "") -> None:
        is_live = name and self._draft.setting(name).live
        if self._draft.has_run_aside:
            self._restart()  # a change of the design is no intervention in one of its runs
        elif is_live and self._run.begun and self._run.can_go_on:
            self._live_edits.add(name)
            self._live_typing.start()
        self._typing.start()
        self._show_state()
        self.edited.emit()

    def _on_run(self) -> None:
        if self._run.playing:
            self._run.set_playing(False)
            return
        self.catch_up()
        if not self._run.can_go_on:
            self._restart()
        self._run.set_playing(True)
        self.moved.emit()

    def _on_step(self) -> None:
        self.catch_up()
        self._run.step(self._transport.step_size.currentData())
        self.moved.emit()

    def _on_back(self) -> None:
        self.catch_up()
        self._run.step(self._transport.step_size.currentData(), back=True)

    def seek(self, time: int) -> None:
        self.catch_up()
        self._run.seek(time)

    def _on_loaded(self, request: RunRequest) -> None:
        self._live_edits.clear()
        self._transport.show_paces(request.experiment.paces(request.settings))

    def _show_time(self) -> None:
        self._transport.show_time(self._run.frame, self._run.waiting_for, self._run.can_move)

    def _show_state(self) -> None:
        run, request = self._run, self._run.request
        over = run.begun and not run.can_go_on
        self._transport.show_state(run.playing, over, valid=self.drafted() is not None)
        self._show_time()
        current = request and run.begun and request.experiment is self._draft.source.experiment
        in_force = run.snapshot or request
        self._panel.form.set_running(in_force.settings if in_force and current else None)

    def _on_failed(self, error: Exception) -> None:
        request = self._run.request
        if not (isinstance(error, SettingsError) and request and not request.stored):
            declared = request.experiment.settings if request else self._draft.declared
            self._messages.banner.tell(f"The run stopped: {declared.with_labels(explain(error))}")
        elif request.settings == self._draft.settings:
            self._draft.refuse(error.problems)
            self._panel.form.annotate()
            self._show_state()
