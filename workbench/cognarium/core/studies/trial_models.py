"""Building a study's models before any run, so that what cannot start is refused at once."""

from collections.abc import Iterable

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.definitions import Definition
from cognarium.core.settings import Settings
from cognarium.core.studies.study import Study
from cognarium.core.user_code.consent import code_in


def check_models(
    study: Study, conditions: Iterable[Settings], consent: FileConsent
) -> list[Definition]:
    """Only a model knows whether interventions fall within its run, and definitions fit it.

    Returns the code that those models would run.
    """
    experiment = study.experiment
    code: dict[Definition, None] = {}
    for settings in conditions if study.log or study.paths(experiment.definitions) else ():
        inputs = experiment.read_inputs(settings, consent)
        experiment.build(settings, study.seed, inputs, study.log)
        code |= dict.fromkeys(code_in(inputs, settings))
    return list(code)
