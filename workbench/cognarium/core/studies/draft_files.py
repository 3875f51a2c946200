"""The definitions that a draft's settings name."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.files import stamp_of
from cognarium.core.definitions import Definition, Parameter, kept_definition, parameters_found
from cognarium.core.experiment import Experiment


class DraftFile(NamedTuple):
    """A sound definition, with its parameters."""

    definition: Definition
    parameters: tuple[Parameter, ...]
    is_kept: bool  # by a stored run, whose file may have changed or be on another computer


class DraftFiles:
    """Reads each file again only once it has changed. A stored run's copy stands in for a file."""

    def __init__(
        self, experiment: Experiment, consent: FileConsent, kept: Iterable[Definition] = ()
    ) -> None:
        self.experiment, self._consent = experiment, consent
        self._kept = {(each.setting, each.path): each for each in kept}
        self._read: dict[tuple[str, str], tuple[object, DraftFile]] = {}

    def read(self, name: str, path: str) -> DraftFile:
        """Raises SettingsError if the file is faulty, missing or not the user's to read."""
        if not (stamp := self._kept.get((name, path)) or self._stamp_of(name, path)):
            self._read.pop((name, path), None)
        if (known := self._read.get((name, path))) is None or known[0] != stamp:
            self._read[name, path] = known = stamp, self._read_anew(name, path)
        return known[1]

    def _stamp_of(self, name: str, path: str) -> object:
        self._consent.check(name, path)
        return stamp_of(Path(path).resolve())

    def _read_anew(self, name: str, path: str) -> DraftFile:
        if kept := self._kept.get((name, path)):
            try:
                return DraftFile(kept, self.experiment.parameters_of(kept), True)
            except InputError as error:
                raise SettingsError({name: str(error)}) from error
        inputs = self.experiment.read_definition(name, path, self._consent)
        return DraftFile(kept_definition(inputs, name, path), parameters_found(inputs, name), False)

    def forget(self, path: str) -> None:
        """The user has saved or chosen the file itself."""
        self._kept = {key: each for key, each in self._kept.items() if each.path != path}
        self._read = {key: each for key, each in self._read.items() if key[1] != path}
