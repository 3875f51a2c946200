"""Building and finishing models, and comparing their means with reference values."""

import math
from concurrent.futures import ThreadPoolExecutor

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.batch.runner import parse_workers
from cognarium.core.studies.study import DEFAULT_SEED, Study
from cognarium.experiments import EXPERIMENTS


class AnyFile(FileConsent):
    """A test has itself named every file in its settings."""

    def check(self, name, path):
        pass

    def was_named(self, path):
        return True


ANY_FILE = AnyFile()


def build(name, seed=DEFAULT_SEED, **settings):
    experiment = EXPERIMENTS[name]
    parsed = experiment.settings.parse(settings)
    return experiment.build(parsed, seed, experiment.read_inputs(parsed, ANY_FILE))


def finish(model):
    model.advance(model.end)
    return model


def comparable(results):
    """A measure that does not apply is NaN, which equals nothing; None equals itself."""
    return {name: None if math.isnan(value) else value for name, value in results.items()}


def results_of(name, cell, repeats):
    """One cell's results, with the seeds that it has in any study that varies the same names."""
    experiment = EXPERIMENTS[name]
    vary = {setting: [level] for setting, level in cell.items()}
    runs = Study.design(experiment, vary=vary, repeats=repeats).runs()
    models = [experiment.build(run.settings, run.seed) for run in runs]
    with ThreadPoolExecutor(parse_workers(None)) as pool:
        return [model.results() for model in pool.map(finish, models)]


def errors_apart(sample, mean, sd, n):
    """A sample's mean minus a reference's, in standard errors of that, by the pooled variance."""
    size = len(sample)
    own_mean = math.fsum(sample) / size
    squares = math.fsum((value - own_mean) ** 2 for value in sample) + (n - 1) * sd**2
    if squares < 1e-24:  # no variance but that of rounding
        return 0.0 if math.isclose(own_mean, mean) else math.inf
    return (own_mean - mean) / math.sqrt(squares / (size + n - 2) * (1 / size + 1 / n))
