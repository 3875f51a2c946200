"""The `cognarium` command. Exit status is 0 for success, 2 for bad input and 1 otherwise."""

import io
import os
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

import cognarium
from cognarium.core.errors import InputError, RunsFailedError, explain, suggestion

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def show_version(asked: bool) -> None:
    if asked:
        print(f"cognarium {metadata.version('cognarium')}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """A workbench for three experiments on how minds choose.

    With no command, or with the path of a study folder, study file or run file, it opens the
    window.
    """


def assignments(flag: str, given: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in given or []:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not (name and equals):
            raise InputError(f"{flag} takes NAME=VALUE, not '{assignment}'")
        if values.setdefault(name, value) != value:
            raise InputError(f"{name}: {flag} gives it twice")
    return values


def split_levels(name: str, text: str) -> list[str]:
    # Split at its comma, 1,000 would silently run the levels 1 and 0, and 0,05 those of 0 and 5.
    if split := re.search(r"\d+,0\d+(?=,|$)", text):
        advice = "write a number as 1000 or 0.05"
        raise InputError(f"{name}: commas separate levels, so '{split[0]}' is unclear; {advice}")
    return [level for level in text.split(",") if level.strip()]


@app.command()
def run(
    source: Annotated[str, typer.Argument(help="An experiment, a preset or a study file.")],
    out: Annotated[str, typer.Option(metavar="DIR", help="The study's folder.")],
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Fix a setting.")
    ] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B,C", help="Run each of these levels.")
    ] = None,
    repeats: Annotated[int | None, typer.Option(metavar="N", help="Runs of a condition.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The study's seed.")] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Runs at a time. Default: all cores.")
    ] = None,
) -> None:
    """Run a study into a folder, or resume or extend the one that is there."""
    levels = {name: split_levels(name, text) for name, text in assignments("--vary", vary).items()}
    cognarium.run(
        source,
        out,
        settings=assignments("--set", settings),
        vary=levels,
        repeats=repeats,
        seed=seed,
        workers=workers,
        progress=True,
    )


@app.command()
def table(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A study's folder.")],
    name: Annotated[str, typer.Argument(help="Which table.")] = "runs",
) -> None:
    """Print one of a study's tables as CSV."""
    from cognarium.core.export import as_csv
    from cognarium.core.files import parse_path
    from cognarium.core.folder import StudyFolder
    from cognarium.core.tables import make_table
    from cognarium.experiments import EXPERIMENTS

    opened = StudyFolder.open(parse_path(folder, "the folder"), EXPERIMENTS)
    missing = sum(1 for _ in opened.missing())
    sys.stdout.buffer.write(as_csv(make_table(opened, name)).encode())
    sys.stdout.flush()
    if missing:
        total = opened.study.run_count
        print(f"cognarium: the study still lacks {missing:,} of {total:,} runs.", file=sys.stderr)


@app.command()
def describe(
    experiment: Annotated[str | None, typer.Argument(help="Show this one in full.")] = None,
) -> None:
    """List the experiments, presets and settings."""
    print(cognarium.describe(experiment))


def open_window(arguments: list[str], commands: list[str]) -> int:
    path = Path(arguments[0]) if arguments else None
    if path and not path.exists():
        hint = suggestion(arguments[0], commands)
        raise InputError(f"'{arguments[0]}' is not a command, a file or a folder. {hint}")
    if len(arguments) > 1:
        raise InputError(f"the window opens one path, but {len(arguments)} were given")
    from cognarium.gui.preflight import why_no_window

    if reason := why_no_window():
        print(f"cognarium: {reason}", file=sys.stderr)
        return 1
    from cognarium.gui.app import run_window

    return run_window(path)


def dispatch(arguments: list[str]) -> None:
    commands = list(typer.main.get_group(app).commands)
    if arguments and (arguments[0] in commands or arguments[0].startswith("-")):
        app(arguments, prog_name="cognarium")
    else:
        sys.exit(open_window(arguments, commands))


def main() -> None:
    # Idle BLAS threads spin, and take a core from the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has a code page that lacks some of the help's signs.
        sys.stdout.reconfigure(errors="replace")
    try:
        dispatch(sys.argv[1:])
    except (InputError, RunsFailedError, OSError) as error:
        cause = error if isinstance(error, RunsFailedError) else explain(error)
        print(f"cognarium: {cause}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except SystemExit as leaving:
        # Typer reports Ctrl-C as 130.
        if leaving.code == 130:
            print("cognarium: stopped. The same command resumes a study.", file=sys.stderr)
            sys.exit(1)
        raise
