"""The numbers behind the inspector's pages, for Save data."""

from functools import partial

import numpy as np

from cognarium.core.base.lazy import importing
from cognarium.core.readouts.readout import Columns
from cognarium.experiments.animats.inspect.explanation import Moment
from cognarium.experiments.animats.inspect.inspection import AnimatInspection
from cognarium.experiments.animats.inspect.situation import parts_in
from cognarium.gui.animats.inspector.guesses_page import MEASURES, running
from cognarium.gui.widgets.saving import Dataset


def synapse_names(seen: AnimatInspection) -> list[str]:
    return [seen.anatomy.synapse_name(synapse) for synapse in range(len(seen.anatomy.sources))]


def node_columns(now: Moment) -> Columns:
    anatomy, genome = now.seen.anatomy, now.seen.genome
    biases = [float(genome[anatomy.bias_gene(node)]) for node in range(1, len(anatomy.names))]
    activity = now.activity if now.trial else [None] * len(anatomy.names)
    return {"Node": list(anatomy.names), "Activity": activity, "Bias": [None, *biases]}


def synapse_columns(now: Moment) -> Columns:
    names, genome = synapse_names(now.seen), now.seen.genome
    return {
        "Synapse": names,
        "Weight used": now.weights,
        "Weight after learning": now.learned,
        "Inherited weight": genome[: len(names)],
        "Learning rate": genome[list(map(now.seen.anatomy.rate_gene, range(len(names))))],
    }


def weight_columns(seen: AnimatInspection) -> Columns:
    weights = seen.stretch.trace.weights
    trials = seen.stretch.start + np.arange(len(weights))
    return {"After trial": trials} | dict(zip(synapse_names(seen), weights.T, strict=True))


def band_columns(seen: AnimatInspection) -> Columns:
    life = seen.life
    row, synapse = np.indices(life.lowest.shape).reshape(2, -1)
    return {
        "First trial": row * life.span + 1,
        "Last trial": np.minimum((row + 1) * life.span, len(life.digits)),
        "Synapse": np.array(synapse_names(seen), object)[synapse],
        "Lowest weight": life.lowest.ravel(),
        "Highest weight": life.highest.ravel(),
    }


def guess_columns(seen: AnimatInspection) -> Columns:
    columns = {"Trial": np.arange(1, len(seen.life.digits) + 1), "Digit": seen.life.digits}
    lives = {" (intact)": seen.intact, " (copy)": seen.life} if seen.lesioned else {"": seen.life}
    for whose, life in lives.items():
        columns[f"Guess{whose}"] = life.guesses
        columns |= {f"{name.title()} so far{whose}": running(life, name) for name in MEASURES}
    return columns


def lesion_columns(seen: AnimatInspection) -> Columns:
    """The inspector asks for these scores only while their page shows."""
    with importing():
        from cognarium.experiments.animats.inspect.copies import Copy, survey
    lesions = survey(Copy.of(seen.intact_genome, seen.life.digits, seen.intact_network))
    scores = [seen.intact.score, *lesions.values()]
    return {
        "Taken away": ["nothing", *(parts_in(lesion, seen.anatomy)[0] for lesion in lesions)],
        "Accuracy": [score.accuracy for score in scores],
        "Response": [score.response for score in scores],
    }


def datasets_of(now: Moment) -> list[Dataset]:
    seen, trials = now.seen, now.seen.stretch.trials
    when = f"on trial {now.trial:,}" if now.trial else "at birth"
    return [
        Dataset(f"Nodes {when}", partial(node_columns, now), "network"),
        Dataset(f"Synapses {when}", partial(synapse_columns, now), "network"),
        Dataset(
            f"Weights after trials {seen.stretch.start:,} to {trials[-1]:,}",
            partial(weight_columns, seen),
            "weights",
        ),
        Dataset("Each weight's band over the life", partial(band_columns, seen), "weights"),
        Dataset("Guesses, accuracy and response", partial(guess_columns, seen), "guesses"),
        Dataset("Scores without each part", partial(lesion_columns, seen), "take_away"),
    ]
