"""Evolved Hebbian animats that come to probability-match.

Feher da Silva and Baldo (2012), "A Simple Artificial Life Model Explains Irrational Behavior in
Human Decision-Making", PLoS ONE 7(4), e34371, doi:10.1371/journal.pone.0034371.
"""

from cognarium.core.experiment import Experiment, Measure, Pace, PeopleTask, Sequel
from cognarium.experiments.animats.paper import PAPER
from cognarium.experiments.animats.settings import AnimatSettings

ABOUT = """\
Tiny learning networks evolve to guess the next digit of a repeating pattern. Then they face the
same digits shuffled.

On the shuffle it is best to **perseverate**: always guess 1. Animats that decoded a short
pattern keep guessing both digits, close to **probability matching**, and do worse. Try a
pattern of 729.

The elite and the bounded weights are **not in the paper**. They were chosen because they give
its result, so that result is no independent confirmation.

*Feher da Silva and Baldo (2012)*
"""

TASK_MEASURES = {
    "pattern_accuracy": ("Pattern accuracy", "Share of right guesses on the pattern"),
    "pattern_response": ("Pattern response", "Share of guesses that are 1 on the pattern"),
    "random_accuracy": ("Random accuracy", "Share of right guesses on the shuffle"),
    "random_response": ("Random response", "Share of guesses that are 1 on the shuffle"),
}
SHARE_MEANINGS = {"accuracy": "Share of right guesses", "response": "Share of guesses that are 1"}
BASELINES = {
    "perseveration": "always guessing the commoner digit",
    "matching": "guessing each digit blindly, as often as it occurs",
    "last_digit": "always repeating the last digit, or always reversing it if that does better",
}


def own_measures(life: str, words: str) -> dict[str, Measure]:
    """Each is empty in a run that has only the paper's tasks."""
    measures = {}
    for name, meaning in SHARE_MEANINGS.items():
        mean = f"{meaning} on {words}, mean over the last generation."
        measures[f"{life}_{name}"] = Measure(f"{life.title()} {name}", mean)
        measures[f"best_{life}_{name}"] = Measure(
            f"Champion's {life} {name}", f"{meaning} on {words}."
        )
    for name, rule in BASELINES.items():
        label = f"{name.replace('_', ' ').capitalize()} on the {life}"
        measures[f"{life}_{name}"] = Measure(label, f"The accuracy of {rule}.", is_outcome=False)
    return {name: measure._replace(is_optional=True) for name, measure in measures.items()}


def paces(settings: AnimatSettings) -> tuple[Pace, ...]:
    generations = (Pace.of(count, "generation", settings.trials) for count in (1, 3, 10, 30, 100))
    return (*(Pace.of(count, "trial") for count in (1, 3, 10, 30)), *generations)


EXPERIMENT = Experiment(
    name="animats",
    title="Animats",
    question="Why does a mind that finds patterns do worse when there are none?",
    about=ABOUT,
    settings=AnimatSettings,
    measures={
        **{
            name: Measure(label, f"{meaning}, mean over the last generation.")
            for name, (label, meaning) in TASK_MEASURES.items()
        },
        **{
            f"best_{name}": Measure(f"Champion's {label.lower()}", f"{meaning}.")
            for name, (label, meaning) in TASK_MEASURES.items()
        },
        "share_of_ones": Measure(
            "Share of ones",
            "The real share of ones in the task and its shuffle, which sets the reference lines.",
            is_outcome=False,
        ),
        **own_measures("task", "the task evolved on"),
        **own_measures("test", "the test"),
        "test_share_of_ones": Measure(
            "Test's share of ones",
            "The real share of ones in the test.",
            is_outcome=False,
            is_optional=True,
        ),
    },
    model="cognarium.experiments.animats.model.model:AnimatModel",
    steps={"generation": "Generation", "trial": "Trial"},
    paces=paces,
    first_pace=7,
    warm_up={"generations": 1, "trials": 3},
    inputs="cognarium.experiments.animats.data.population:saved_population",
    tables={"individual": "cognarium.experiments.animats.analysis.individual:individual_table"},
    observations="cognarium.experiments.animats.analysis.own_tasks:observations",
    definitions=dict.fromkeys(
        ("digits_file", "test_digits_file"),
        "cognarium.experiments.animats.data.digits_file:check_digits",
    ),
    definition_words={"digits_file": ()},
    paper=PAPER,
    people=PeopleTask("binary", "cognarium.experiments.animats.people.task:TASK", "binary-choice"),
    events={
        "record": "a new best fitness",
        "migration": "the next migration",
        "random_task": "the random task",
    },
    sequel=Sequel("population", "Start a new run from this run's newest population"),
)
