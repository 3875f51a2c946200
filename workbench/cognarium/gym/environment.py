"""What the environments share: settings, seeds, and the checks on what they are given."""

import operator
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar, cast

import gymnasium
from numpy.typing import NDArray

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.values import listed
from cognarium.core.experiment import Experiment
from cognarium.core.model import Model
from cognarium.core.studies.parameters import as_typed, check_parameters

PlayedModel = TypeVar("PlayedModel", bound=Model)
Observation = NDArray[Any]
Info = dict[str, Any]
SEEDS = 2**53


class ExperimentEnv(gymnasium.Env[Observation, Any], Generic[PlayedModel]):
    """One game of an experiment's own model is an episode.

    No state ends a game. Only its clock does, and observations leave that out. So by Gymnasium's
    rule an episode is truncated, and never terminated.
    """

    moves: ClassVar[Sequence[str]]  # the name of each action
    refused: ClassVar[Mapping[str, str]]  # the settings that have no place here, with the reason
    fixed: ClassVar[Mapping[str, object]] = {}
    _model: PlayedModel

    def __init__(
        self, experiment: Experiment, given: Mapping[str, object], render_mode: str | None
    ) -> None:
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise InputError(f"render_mode: must be {listed([*modes, 'None'], 'or')}")
        if problems := {name: self.refused[name] for name in given if name in self.refused}:
            raise SettingsError(problems)
        self.render_mode, self._experiment = render_mode, experiment
        typed = as_typed(experiment.settings, given)
        self._settings = experiment.settings.parse({**typed, **self.fixed})
        consent = FileConsent()
        consent.allow(self._settings.files_used().values())
        check_parameters(experiment, [self._settings], consent)
        self._inputs = experiment.read_inputs(self._settings, consent)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self._is_under_way = False
        self._build(seed=0)  # so that a map which does not fit is refused now

    def _build(self, seed: int) -> None:
        self._model = cast(PlayedModel, self._experiment.build(self._settings, seed, self._inputs))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """With a seed, the game is that of the run with this seed. Later games derive from it."""
        if options:
            raise InputError("options: there are none. Give settings to gymnasium.make")
        super().reset(seed=seed)
        self._build(int(self.np_random.integers(SEEDS)) if seed is None else seed)
        self._begin()
        self._is_under_way = True
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_under_way:
            raise gymnasium.error.ResetNeeded("no game is under way. Call reset to start one")
        reward = self._play(self._checked(action))
        self._is_under_way = not self._model.finished
        return self._observation(), reward, False, self._model.finished, self._info()

    def close(self) -> None:
        """Letting go of the game ends the process of a Python bot."""
        self._is_under_way = False
        self._build(seed=0)

    def _checked(self, action: Any) -> int:
        with suppress(TypeError):
            if 0 <= (move := operator.index(action)) < len(self.moves):
                return move
        offered = listed([f"{code} ({name})" for code, name in enumerate(self.moves)], "or")
        raise InputError(f"action: must be {offered}, and not {action!r:.40}")

    def _begin(self) -> None:
        """Bring a new model to the player's first decision."""

    @abstractmethod
    def _play(self, move: int) -> float:
        """Run on to the player's next decision, or to the end, and return the reward."""

    @abstractmethod
    def _observation(self) -> Observation: ...

    @abstractmethod
    def _info(self) -> Info: ...
