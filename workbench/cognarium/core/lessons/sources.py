"""What a lesson can start a run or a study from."""

import difflib
from collections.abc import Mapping

from cognarium.core.base.names import find_id, key_of
from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.lessons.typed import id_of
from cognarium.core.studies.study import Study


class Sources(dict[str, Study]):
    """The presets, and each experiment's defaults, by id."""

    def __init__(self, catalogue: Catalogue, presets: Mapping[str, Study]) -> None:
        defaults = {name: Study.design(each, title="Defaults") for name, each in catalogue.items()}
        super().__init__({**presets, **defaults})
        self._names = {key: f"{it.experiment.title}: {it.title}" for key, it in presets.items()}
        self._names |= {name: experiment.title for name, experiment in catalogue.items()}

    def find(self, words: str, loaded: Experiment) -> str:
        """As in the window, a preset of the experiment that is loaded goes by its bare title."""
        own = {key: study.title for key, study in self.items() if study.experiment is loaded}
        found = find_id(words, self._names) or find_id(words, own)
        return found or id_of(words, self._names, "a preset or an experiment")

    def nearest(self, words: str) -> str:
        """Empty if none is near."""
        keys = {key_of(name): each for each in self for name in (each, self._names[each])}
        return next((keys[key] for key in difflib.get_close_matches(key_of(words), keys, 1)), "")
