"""Running a study and reading it back."""

import cognarium
from cognarium.core.evidence import Evidence
from cognarium.core.folder import StudyFolder
from cognarium.experiments import EXPERIMENTS


def evidence_of(source, folder, settings=None, vary=None, repeats=None):
    out = cognarium.run(source, folder / "study", settings=settings, vary=vary, repeats=repeats)
    return Evidence.of(StudyFolder.open(out, EXPERIMENTS))


def without(evidence, **levels):
    """The study as it would be if the runs with all of these settings were missing."""
    kept = [run for run in evidence.runs if not levels.items() <= run.settings.values().items()]
    return Evidence(evidence.study, kept)
