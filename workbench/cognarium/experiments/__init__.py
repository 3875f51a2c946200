"""The experiments on offer. A new one is a folder here, and a name in this list."""

from cognarium.core.experiment import Catalogue
from cognarium.experiments import animats, rps, tileworld

EXPERIMENTS: Catalogue = {
    experiment.name: experiment
    for experiment in (tileworld.EXPERIMENT, animats.EXPERIMENT, rps.EXPERIMENT)
}
