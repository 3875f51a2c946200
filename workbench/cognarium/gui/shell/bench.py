"""How the form, the transport bar and the watched run answer each other."""

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.archive import StoredRun
from cognarium.core.errors import SettingsError, explain
from cognarium.core.model import Snapshot
from cognarium.core.study import Study
from cognarium.gui.shell.setup_panel import SetupPanel
from cognarium.gui.shell.transport import Transport
from cognarium.gui.shell.watch import Plan, Watch
from cognarium.gui.shell.watch_tab import WatchTab

TYPING_PAUSE_MS = 300


class Bench(QObject):
    complained = Signal(str)
    moved = Signal()  # the user set the run going

    def __init__(
        self, setup: SetupPanel, transport: Transport, watch: Watch, tab: WatchTab
    ) -> None:
        super().__init__(watch)
        self.setup, self.transport, self.watch, self.tab = setup, transport, watch, tab
        self.typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self.typing.timeout.connect(self.follow_form)
        setup.edited.connect(self.on_edited)
        transport.seed_edited.connect(self.on_edited)
        transport.run_clicked.connect(self.on_run)
        transport.step_clicked.connect(self.on_step)
        transport.reset_clicked.connect(self.restart)
        transport.pace_changed.connect(self.on_pace)
        watch.loaded.connect(self.on_loaded)
        watch.shown.connect(self.on_shown)
        watch.changed.connect(self.show_state)
        watch.failed.connect(self.on_failed)

    def show_study(self, study: Study, stored: StoredRun | None = None) -> None:
        """Put a study's base settings in the form, and stage their run, or show a stored one."""
        experiment, previous = study.experiment, self.watch.plan
        self.setup.show_study(study)
        self.transport.seed_box.put(study.seed)
        if previous is None or previous.experiment is not experiment:
            self.transport.show_experiment(experiment, experiment.paces(experiment.settings()))
        if stored:
            self.watch.load(Plan(experiment, stored.settings, stored.seed, study.title, stored))
        elif self.planned():
            self.restart()
        else:
            # A study's base settings need not be valid alone, since no run uses them alone.
            self.watch.load(Plan(experiment, experiment.settings(), study.seed, "Defaults"))

    def planned(self) -> Plan | None:
        """The run that the form and the seed describe, if they are valid."""
        study, settings, seed = self.setup.study, self.setup.form.settings, self.transport.seed
        if settings is None or seed is None:
            return None
        changes = [
            f"{setting.label.lower()} {setting.words(value)}"
            for name, setting in settings.declared().items()
            if (value := getattr(settings, name)) != study.base[name] and setting.kind != "file"
        ]
        return Plan(study.experiment, settings, seed, ", ".join([study.title, *changes]))

    def restart(self) -> None:
        self.typing.stop()
        if plan := self.planned():
            self.watch.load(plan)

    def follow_form(self) -> None:
        """Until a run has begun there is nothing to lose, so it follows every change."""
        if not self.watch.begun and (self.planned() != self.watch.plan or not self.watch.can_go_on):
            self.restart()

    def on_data_fetched(self) -> None:
        self.setup.form.check()
        self.on_edited()

    def on_edited(self) -> None:
        self.typing.start()
        self.show_state()

    def on_run(self) -> None:
        if self.watch.playing:
            self.watch.set_playing(False)
            return
        self.follow_form()
        if not self.watch.can_go_on:
            self.restart()
        self.watch.set_playing(True)
        self.moved.emit()

    def on_step(self) -> None:
        self.follow_form()
        self.watch.step(self.transport.step_size.currentData())
        self.moved.emit()

    def on_pace(self) -> None:
        self.watch.set_pace(self.transport.pace)

    def on_loaded(self, plan: Plan) -> None:
        self.tab.start_over(plan.experiment.name)
        self.transport.show_paces(plan.experiment.paces(plan.settings))

    def on_shown(self, snapshot: Snapshot) -> None:
        self.tab.show_snapshot(snapshot)
        self.transport.show_time(snapshot, self.watch.waiting_for)

    def show_state(self) -> None:
        watch, plan = self.watch, self.watch.plan
        over = watch.begun and not watch.can_go_on
        self.transport.show_state(watch.playing, over, valid=self.planned() is not None)
        self.transport.show_time(watch.snapshot, watch.waiting_for)
        current = plan and watch.begun and plan.experiment is self.setup.study.experiment
        self.setup.form.set_running(plan.settings if plan and current else None)

    def on_failed(self, error: Exception) -> None:
        plan, form = self.watch.plan, self.setup.form
        if self.watch.snapshot is None:
            self.tab.show_blank("This run could not be set up.")
        if isinstance(error, SettingsError) and plan and not plan.stored:
            if plan.settings == form.settings:
                form.refuse(error.problems)
                self.show_state()
        else:
            self.complained.emit(f"The run stopped: {explain(error)}")
