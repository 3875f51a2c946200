"""All that a program can be written against, as lines of text."""

import inspect

import typer

import cognarium
from cognarium.cli import app
from cognarium.core.lessons.directions import Directions
from cognarium.core.study_file import read_presets
from cognarium.core.tables import table_names
from cognarium.experiments import EXPERIMENTS, GAMES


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
    for name, command in typer.main.get_group(app).commands.items():
        yield f"command {name}"
        yield from (f"flag {name} {o}" for each in command.params for o in each.opts if "-" in o)
    presets = read_presets(EXPERIMENTS)
    yield from (f"preset {name}" for name in presets)
    yield from (f"direction {name}" for name in Directions(EXPERIMENTS, presets, GAMES).known)
    for name, experiment in {**EXPERIMENTS, **GAMES}.items():
        for each in experiment.settings.declared().values():
            yield f"setting {name} {each.name} = {each.default!r}"
            yield from (f"choice {name} {each.name} {choice}" for choice in each.choices or ())
        yield from (f"result {name} {measure}" for measure in experiment.measures)
        yield from (f"action {name} {edit.action}" for edit in experiment.edits)
    for name, experiment in EXPERIMENTS.items():
        yield from (f"table {name} {table}" for table in table_names(experiment))


def columns(folder, experiment):
    """Of each table that this study can have."""
    for table in table_names(EXPERIMENTS[experiment]):
        try:
            names = cognarium.table(folder, table).columns
        except cognarium.InputError:
            continue
        yield from (f"column {experiment} {table} {name}" for name in names)
