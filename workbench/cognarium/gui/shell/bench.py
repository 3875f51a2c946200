"""How the form, the transport bar and the watched run answer each other."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from cognarium.core.errors import SettingsError, explain
from cognarium.core.stage import Frame
from cognarium.core.study import Study
from cognarium.gui.shell.live_settings import LiveSettings
from cognarium.gui.shell.performance import Plan
from cognarium.gui.shell.setup_panel import SetupPanel
from cognarium.gui.shell.transport import Transport
from cognarium.gui.shell.watch import Watch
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
        tab.curves.easel = watch.easel
        self.live = LiveSettings(setup, watch)
        setup.edited.connect(self.on_edited)
        transport.seed_edited.connect(self.on_edited)
        transport.run_clicked.connect(self.on_run)
        transport.step_clicked.connect(self.on_step)
        transport.back_clicked.connect(self.on_back)
        transport.reset_clicked.connect(self.restart)
        transport.pace_changed.connect(self.on_pace)
        for sought in (transport.scrubber.sought, tab.curves.sought, tab.bar.sought):
            sought.connect(self.on_sought)
        tab.panes[0].edited.connect(watch.intervene)
        tab.bar.swap_clicked.connect(watch.swap)
        tab.bar.close_clicked.connect(watch.close_other)
        tab.bar.save_clicked.connect(watch.save)
        watch.loaded.connect(self.on_loaded)
        watch.shown.connect(self.on_shown)
        watch.changed.connect(self.show_state)
        watch.failed.connect(self.on_failed)

    def show_study(self, study: Study, plan: Plan | None = None) -> None:
        """Put a study's base settings in the form, and stage their run, or else the plan's."""
        experiment, previous = study.experiment, self.watch.plan
        self.setup.show_study(study)
        self.transport.seed_box.put(study.seed)
        if previous is None or previous.experiment is not experiment:
            self.transport.show_experiment(experiment, experiment.paces(experiment.settings()))
        if plan:
            self.watch.load(plan)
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
        title = ", ".join([study.title, *changes])
        plan = self.watch.plan
        source = plan and (plan.stored or plan.inputs_from)
        source = source if source and source.settings == settings else None
        return Plan(study.experiment, settings, seed, title, self.setup.log, inputs_from=source)

    def restart(self) -> None:
        self.typing.stop()
        if plan := self.planned():
            self.watch.load(plan)

    def follow_form(self) -> None:
        """Until a run has begun there is nothing to lose, so it follows every change."""
        if self.watch.begun or self.is_as_planned:
            return
        self.restart()

    @property
    def is_as_planned(self) -> bool:
        plan = self.watch.plan
        return bool(plan and self.watch.can_go_on and self.planned() == replace(plan, beside=None))

    def catch_up(self) -> None:
        """Whatever was just typed acts before the run moves."""
        self.follow_form()
        self.live.apply()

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
        self.catch_up()
        if not self.watch.can_go_on:
            self.restart()
        self.watch.set_playing(True)
        self.moved.emit()

    def on_step(self) -> None:
        self.catch_up()
        self.watch.step(self.transport.step_size.currentData())
        self.moved.emit()

    def on_back(self) -> None:
        self.catch_up()
        self.watch.step(self.transport.step_size.currentData(), back=True)

    def on_sought(self, time: int) -> None:
        self.catch_up()
        self.watch.seek(time)

    def on_pace(self) -> None:
        self.watch.set_pace(self.transport.pace)

    def on_loaded(self, plan: Plan) -> None:
        self.tab.start_over(plan.experiment.name)
        self.tab.bar.side_by_side.setChecked(plan.beside is not None)
        self.transport.show_paces(plan.experiment.paces(plan.settings))

    def on_shown(self, frame: Frame) -> None:
        self.tab.set_flat_out(self.watch.playing and self.watch.pace is None)
        self.tab.show_frame(frame)
        self.transport.show_time(frame, self.watch.waiting_for, self.watch.can_move)

    def show_state(self) -> None:
        watch, plan = self.watch, self.watch.plan
        over = watch.begun and not watch.can_go_on
        self.transport.show_state(watch.playing, over, valid=self.planned() is not None)
        self.transport.show_time(watch.frame, watch.waiting_for, watch.can_move)
        current = plan and watch.begun and plan.experiment is self.setup.study.experiment
        in_force = watch.snapshot or plan
        self.setup.form.set_running(in_force.settings if in_force and current else None)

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
