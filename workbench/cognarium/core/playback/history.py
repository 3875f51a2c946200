"""One run with its past: its model can be moved to any time, and a change there is a branch."""

from dataclasses import replace
from pathlib import Path

from cognarium.core.experiment import Experiment
from cognarium.core.interventions import Action, Parent
from cognarium.core.model import Model, Snapshot, State
from cognarium.core.stepping.checkpoints import Checkpoints
from cognarium.core.stepping.slicing import Slicer
from cognarium.core.storage.library import EncodedRun, SaveSlot, run_name
from cognarium.core.storage.run_file import Recording, encode_run
from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import truly_titled

BRANCH = ", branch at "


class RunHistory:
    """A run that can be moved to any time. `reached` is the furthest that it has come."""

    def __init__(
        self,
        experiment: Experiment,
        model: Model,
        title: str,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        self.experiment, self.model, self.title = experiment, model, title
        self.checkpoints = checkpoints or Checkpoints(model)
        self._slicer = Slicer(model, self.checkpoints)
        self.reached = model.time
        # The state and the snapshot at `reached`, held while the model is elsewhere.
        self.furthest: tuple[State, Snapshot] | None = None
        self.parent: Parent | None = None
        self.file: Path | None = None
        self.slot: SaveSlot | None = None
        self.saved_at: int | None = None  # the time reached when it was last saved
        self.has_unsaved_interventions = False
        self.is_frozen = False
        self.saves_at_end = True
        self.stored_results: dict[str, float] = {}

    @classmethod
    def of(cls, recording: Recording, title: str) -> "RunHistory":
        run = recording.run
        history = cls(run.experiment, recording.start(), title)
        for state in recording.checkpoints:
            recording.restore(history.model, state)
            history.checkpoints.add(state)
        recording.restore(history.model, recording.state)
        history.reached, history.parent = run.time, run.parent
        history.note_saving(run.path)
        return history

    def borrow(self, recording: Recording) -> None:
        """Take the same run's stored states as checkpoints, so that any time is quickly reached."""
        for state in (*recording.checkpoints, recording.state):
            self.checkpoints.add(state)

    def note_saving(self, file: Path | None) -> None:
        """With no file the saving failed, and is not tried again unasked."""
        self.file, self.slot = file, SaveSlot.of(file) if file else None
        self.saved_at, self.has_unsaved_interventions = self.reached, False

    @property
    def name(self) -> str:
        return run_name(self.file, self.model.seed) if self.file else self.title

    def is_at(self, time: int) -> bool:
        return self.is_frozen or self.model.time == min(time, self.model.end)

    def move_toward(self, time: int) -> None:
        """Jump to the nearest state before that time, or else run one slice toward it."""
        model, start = self.model, self.checkpoints.latest(time)
        if self.furthest and self.reached <= time:
            start = self.furthest[0]
        if time < model.time or start.time > model.time:
            if model.time == self.reached:
                self.furthest = model.state(), model.snapshot()
            model.restore(*start)
            self._note_progress()
        else:
            try:
                self._slicer.advance_toward(time)
            finally:  # a user's code may fail partway through a slice
                self._note_progress()

    def _note_progress(self) -> None:
        if self.model.time >= self.reached:
            self.reached, self.furthest = self.model.time, None

    @property
    def is_in_the_past(self) -> bool:
        return self.model.time < self.reached or self.model.applied < len(self.model.log)

    def intervene(self, action: Action) -> None:
        """Only where the run has got to. Anywhere else, `branch`."""
        self.model.intervene(action)
        self.note_intervention()

    def note_intervention(self) -> None:
        self.checkpoints.states = self.checkpoints.before(self.model.time).states
        self.checkpoints.offer(self.model)
        self.has_unsaved_interventions = True

    def branch(self, action: Action) -> "RunHistory":
        """Another run, which is this one until now."""
        model = self.copy_at(self.model.state())
        model.intervene(action)
        title = self.title.partition(BRANCH)[0] + BRANCH + model.moment(model.time).lower()
        branch = RunHistory(self.experiment, model, title, self.checkpoints.before(model.time))
        branch.note_intervention()
        return branch

    def copy_at(self, state: State) -> Model:
        model = self.model
        copy = self.experiment.build(model.first_settings, model.seed, model.inputs, model.log)
        copy.restore(*state)
        return copy

    def copy_at_furthest(self) -> Model:
        return self.copy_at(self.furthest[0] if self.furthest else self.model.state())

    def freeze(self, recording: Recording) -> None:
        """Show the stored state and no other, since a replay would be another run."""
        self.model, self.furthest, self.is_frozen = recording.model(), None, True
        self.reached = self.saved_at = self.model.time
        self.stored_results = recording.run.results
        self.has_unsaved_interventions = False

    def encoded(self) -> EncodedRun:
        """The run as far as it has got, wherever its model is."""
        model = self.copy_at(self.furthest[0]) if self.furthest else self.model
        study = Study.design(
            self.experiment,
            model.first_settings.values(),
            seed=model.seed,
            title=self.title,
            log=model.log,
            parent=self.parent,
        )
        # A preset's run may have been changed on the way, by interventions.
        study = truly_titled(replace(truly_titled(replace(study, log=())), log=study.log))
        content = encode_run(self.experiment, model, 0, self.checkpoints, self.parent)
        return EncodedRun(study, content, model.finished)
