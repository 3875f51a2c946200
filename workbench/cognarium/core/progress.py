"""A study's progress on standard error."""

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

from cognarium.core.compilation import on_compiling
from cognarium.core.folder import StudyFolder
from cognarium.core.runner import run_missing


def run_with_bar(folder: StudyFolder, workers: int, shown: bool) -> dict[str, str]:
    """`run_missing`, with a progress bar and a note of each idle setting if `shown`."""
    study = folder.study
    done = sum(1 for _ in folder.present())
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    clocks = (TextColumn("runs"), TimeElapsedColumn(), TimeRemainingColumn())
    console = Console(stderr=True, quiet=not shown)
    for name, reason in study.idle().items():
        console.out(f"cognarium: {name} has no effect on this study. {reason}", highlight=False)
    # Left to itself, the bar would take over the standard output of a program that calls us.
    bar = Progress(*columns, *clocks, console=console, disable=not shown, redirect_stdout=False)
    with bar:
        task = bar.add_task("Loading", total=study.run_count, completed=done)
        if done < study.run_count:
            with on_compiling(lambda: bar.update(task, description="Compiling (first use only)")):
                study.experiment.compile()
        bar.update(task, description=study.experiment.title)
        failures = run_missing(folder, workers, lambda part: bar.advance(task, part))
        bar.update(task, completed=study.run_count - len(failures))
    return failures
