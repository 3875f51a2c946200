"""What a run copies in to start from a saved population: its genomes and its pattern."""

from pathlib import Path

import numpy as np

from cognarium.core.base.errors import InputError, SettingsError, explain
from cognarium.core.base.files import check_no_links
from cognarium.core.model import Arrays
from cognarium.core.storage import hdf
from cognarium.core.storage.run_file import UNFINISHED, opened, read_run
from cognarium.core.storage.study_folder import RUN_FILE, RUNS
from cognarium.core.studies.study_file import STUDY_FILE
from cognarium.experiments.animats import EXPERIMENT
from cognarium.experiments.animats.settings import AnimatSettings

MUST_AGREE = ("hidden_layers", "nodes_per_layer", "islands", "island_size")


def run_file_in(path: Path) -> Path:
    """A dialog cannot choose a folder as well as a file, so a study file stands for its folder."""
    folder = path.parent if path.name == STUDY_FILE else path
    if not folder.is_dir():
        return path
    runs = folder if folder.name == RUNS else folder / RUNS
    files = [file for file in runs.glob("*.h5") if RUN_FILE.fullmatch(file.name)]
    if len(files) > 1:
        raise InputError(f"{folder} holds {len(files):,} runs. Choose one file in {runs}")
    if not files and not (folder / UNFINISHED).is_file():
        raise InputError(f"{folder} holds no saved run")
    file = files[0] if files else folder / UNFINISHED
    check_no_links(folder / RUNS, file)
    return file


def read_population(path: Path, settings: AnimatSettings) -> Arrays:
    with opened(path) as file:
        experiment = hdf.read_text(file, "experiment")
    if experiment != EXPERIMENT.name:
        raise InputError(f"{path} is a run of {experiment}, not of {EXPERIMENT.name}")
    run = read_run(path, {EXPERIMENT.name: EXPERIMENT})
    theirs, ours = run.settings.values(), settings.values()
    if misfits := [name for name in MUST_AGREE if theirs[name] != ours[name]]:
        needed = " and ".join(f"{name}={theirs[name]} (not {ours[name]})" for name in misfits)
        raise InputError(f"the saved animats need {needed}")
    arrays = run.model().arrays()
    genomes, pattern = arrays["state/genomes"], arrays["state/pattern"]
    if np.abs(genomes).max() > np.float32(settings.gene_limit):
        needed = f"gene_limit={theirs['gene_limit']} (not {settings.gene_limit})"
        raise InputError(f"the saved animats need {needed}")
    fits = (len(pattern), pattern.sum()) == (settings.pattern_length, settings.ones)
    keeps = settings.keep_pattern and settings.evolved_on.is_papers and fits
    return {"genomes": genomes} | ({"pattern": pattern} if keeps else {})


def saved_population(settings: AnimatSettings) -> Arrays:
    if settings.population is None:
        return {}
    try:
        return read_population(run_file_in(Path(settings.population)), settings)
    except (InputError, OSError) as error:
        raise SettingsError({"population": explain(error)}) from error
