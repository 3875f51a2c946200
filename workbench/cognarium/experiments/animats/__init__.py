"""Evolved Hebbian animats that come to probability-match.

Feher da Silva and Baldo (2012), "A Simple Artificial Life Model Explains Irrational Behavior in
Human Decision-Making", PLoS ONE 7(4), e34371, doi:10.1371/journal.pone.0034371.
"""

from cognarium.core.experiment import Experiment, Measure, Pace, Paper, Sequel
from cognarium.core.values import count_of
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

PAPER = Paper(
    citation="Feher da Silva C, Baldo MVC (2012). A Simple Artificial Life Model Explains "
    "Irrational Behavior in Human Decision-Making. PLoS ONE 7(4): e34371. "
    "doi:10.1371/journal.pone.0034371",
    factors=("pattern_length", "hidden_layers"),
    claims="cognarium.experiments.animats.claims:CLAIMS",
    figures="cognarium.experiments.animats.figures:figures",
    method="Each animat is a feedforward network of tanh nodes that guesses the next digit of a "
    "binary sequence. Its only input says whether its last guess was right, and its weights learn "
    "by Hebb's rule during its life. Starting weights, learning rates and biases evolve on "
    "islands by tournament selection, uniform crossover, mutation and migration, with the number "
    "of right guesses on a repeating pattern as fitness. The last generation then lives the "
    "pattern and a shuffle of the same digits. A run's accuracy (the share of right guesses) and "
    "response (the share of guesses that are 1) are means over that generation.",
    departures=(
        "By default each island keeps its best animat unchanged (elite), and weights are clipped "
        "as they learn (bounded_weights). Neither is in the paper. They were chosen, among some "
        "20 readings tried, because together they give the paper's result, so agreement under "
        "them is not an independent confirmation. The preset animats-literal has neither.",
        "The equations for a node's activity and for learning are reconstructed from the paper's "
        "prose, without its printed equations or the authors' code. A signal passes through all "
        "layers within one trial, and biases do not learn.",
        "The input on a life's first trial is 0 by default. The paper does not give it.",
        "In a migration the islands' champions are shuffled among the islands, so one may stay at "
        "home. The paper says only that each moves to a randomly chosen population.",
        "Each run draws its own pattern. In the paper the same 12 patterns serve both networks, "
        "and each of the three patterns of length 3 is used four times.",
        "Lives are computed in 32-bit floating point, with a tanh that is accurate to 0.0001.",
    ),
)

TASK_MEASURES = {
    "pattern_accuracy": ("Pattern accuracy", "Share of right guesses on the pattern"),
    "pattern_response": ("Pattern response", "Share of guesses that are 1 on the pattern"),
    "random_accuracy": ("Random accuracy", "Share of right guesses on the shuffle"),
    "random_response": ("Random response", "Share of guesses that are 1 on the shuffle"),
}


def paces(settings: AnimatSettings) -> tuple[Pace, ...]:
    return (
        *(Pace(f"{count_of(count, 'trial')}/s", count) for count in (1, 3, 10, 30)),
        *(
            Pace(f"{count_of(count, 'generation')}/s", count, settings.trials)
            for count in (1, 3, 10, 30, 100)
        ),
    )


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
            "The real share of ones in both tasks' digits, which sets the reference lines.",
            is_outcome=False,
        ),
    },
    model="cognarium.experiments.animats.model:AnimatModel",
    steps={"generation": "Generation", "trial": "Trial"},
    paces=paces,
    first_pace=7,
    warm_up={"generations": 1, "trials": 3},
    inputs="cognarium.experiments.animats.population:saved_population",
    paper=PAPER,
    events={
        "record": "a new best fitness",
        "migration": "the next migration",
        "random_task": "the random task",
    },
    sequel=Sequel("population", "Start a new run from this run's newest population"),
)
