"""What a study says of the logged edits that did not fit the world in some of its runs."""

from collections.abc import Iterable

from cognarium.core.base.values import count_of
from cognarium.core.interventions import EDITS_SKIPPED, keeper_of
from cognarium.core.storage.run_file import StoredRun
from cognarium.core.storage.study_folder import StudyFolder


class SkippedEditsWarning(UserWarning):
    """Says that some runs went on without some of a study's edits."""


def skipped_words(runs: Iterable[StoredRun]) -> str:
    """A sentence, or nothing if every run met every edit."""
    counts = [run.results.get(EDITS_SKIPPED, 0) for run in runs]
    if not (skipped := [int(count) for count in counts if count > 0]):
        return ""
    total = sum(skipped)
    return (
        f"In {len(skipped):,} of {count_of(len(counts), 'run')}, {count_of(total, 'edit')} in all "
        f"did not fit the world and {'was' if total == 1 else 'were'} skipped (see the column "
        f"{EDITS_SKIPPED})."
    )


def skipped_advice(folder: StudyFolder) -> str:
    """The same for a study's stored runs, with the way to a world that every run shares."""
    keeper = keeper_of(folder.study.log)
    words = skipped_words(folder.survey()[0]) if keeper else ""
    return f"{words} {keeper.advice}" if keeper and words else ""
