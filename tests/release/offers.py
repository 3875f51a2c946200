"""All that a program can be written against, as lines of text."""

import inspect

import pandas as pd
import typer

import cognarium
from cognarium.cli import app
from cognarium.core.analysis.tables import table_names
from cognarium.core.fit_results.tables import OF_CHECKS, OF_FITS
from cognarium.core.lessons.directions import Directions
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS, GAMES
from tests.core.games import BOT, OTHER_BOT, ROUNDS, games_text


def offers():
    """A later version may add lines, but keeps each of these."""
    for name in cognarium.__all__:
        offered = getattr(cognarium, name)
        yield f"name {name}"
        parameters = inspect.signature(offered).parameters if inspect.isfunction(offered) else {}
        for place, each in enumerate(parameters.values()):
            where = "by keyword" if each.kind is each.KEYWORD_ONLY else f"at {place}"
            default = "" if each.default is each.empty else f" = {each.default!r}"
            yield f"argument {name} {each.name} {where}{default}"
        if inspect.isclass(offered):
            yield from (f"base {name} {base.__name__}" for base in offered.__mro__[1:-2])
    yield from (f"attribute RunsFailedError {name}" for name in vars(cognarium.RunsFailedError({})))
    program = typer.main.get_group(app)
    for name, command in {"cognarium": program, **program.commands}.items():
        yield f"command {name}"
        yield from (f"flag {name} {o}" for each in command.params for o in each.opts if "-" in o)
    presets = read_presets(EXPERIMENTS)
    yield from (f"preset {name}" for name in presets)
    yield from (f"direction {name}" for name in Directions(EXPERIMENTS, presets, GAMES).known)
    for name, experiment in {**EXPERIMENTS, **GAMES}.items():
        for each in experiment.settings.declared().values():
            yield f"setting {name} {each.name} = {each.default!r}"
            yield from (f"choice {name} {each.name} {choice}" for choice in each.choices or ())
            yield from [f"live {name} {each.name}"] * each.live
        yield from (f"result {name} {measure}" for measure in experiment.measures)
        yield from (f"action {name} {edit.action}" for edit in experiment.edits)
        for edit in experiment.edits:
            yield from (f"detail {name} {edit.action} {detail}" for detail in edit.declared())
        yield from (f"unit {name} {unit}" for unit in experiment.settings().time_units())
    for name, experiment in EXPERIMENTS.items():
        yield from (f"table {name} {table}" for table in table_names(experiment))


def ranges():
    """A later version may widen these, so they are tried and not compared."""
    for name, experiment in {**EXPERIMENTS, **GAMES}.items():
        for each in experiment.settings.declared().values():
            yield from ((name, each.name, end) for end in each.between or ())


def columns(folder, experiment):
    """Of each table that this study can have."""
    for table in table_names({**EXPERIMENTS, **GAMES}[experiment]):
        try:
            names = cognarium.table(folder, table).columns
        except cognarium.InputError:
            continue
        yield from (f"column {experiment} {table} {name}" for name in names)


def outputs(release, scratch):
    """What a program can read from the tables, reports and merges of a release's files."""
    (games := scratch / "games.csv").write_text(games_text())
    replays = cognarium.run(
        "rps",
        scratch / "replays",
        settings={"mode": "replay", "data": games, "rounds": ROUNDS, "block_rounds": 3},
        vary={"agent": ["rl_opponent", "mb_self"], "bot": [BOT, OTHER_BOT]},
    )
    for name, folder in [("rps", replays), *((n, release / f"study-{n}") for n in EXPERIMENTS)]:
        yield from columns(folder, name)
        yield from (f"claim {name} {claim}" for claim in cognarium.table(folder, "claims")["claim"])
        yield from (f"report {name} {file}" for file in files_in(cognarium.report(folder).parent))
    for table in ("rmse", "fits", "ranking"):
        yield from (f"cell {table} {agent}" for agent in cognarium.table(replays, table)["agent"])
    if (fit := release / "fit").exists():
        for name in (*OF_FITS, *OF_CHECKS):
            yield from (f"column fit {name} {column}" for column in cognarium.table(fit, name))
    for name in GAMES:
        yield from columns(release / f"unfinished-{name}", name)
        notices = cognarium.merge(release / "class" / f"{name}.json", out=scratch / name)
        yield from (f"column merge {column}" for column in notices)
        yield from (f"report {name} {file}" for file in files_in(scratch / name))
        for file in sorted((scratch / name).glob("tables/*.csv")):
            table = pd.read_csv(file)
            yield from (f"column {name} {file.stem} {column}" for column in table)
            for column in sorted({"bot", "opponent", "model", "best_model"} & {*table}):
                yield from (f"cell {name} {file.stem} {column} {cell}" for cell in table[column])


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
