"""The animats' settings."""

import math
from collections.abc import Iterator

from cognarium.core.charts import TimeScale
from cognarium.core.settings import Settings, setting
from cognarium.experiments.animats.tasks import (
    DRAWN,
    GROUPS,
    KIND_LABELS,
    NO_TEST,
    TEST,
    Task,
    task_setting,
)

MOST_ANIMATS, MOST_TRIALS = 10_000, 100_000
MOST_ISLAND_RECORDS = 1_000_000
TASK, NETWORK, EVOLUTION = "Task", "Network", "Evolution"
START = "Starting point"
BREEDING = (
    "elite",
    "random_lives",
    "migration_interval",
    "tournament_size",
    "crossover_probability",
    "mutation_probability",
    "mutation_size",
)


class AnimatSettings(Settings):
    """The animats' settings. A live one acts from the next birth, and never part-way in a life."""

    pattern_length: int = setting(
        3,
        "Pattern length",
        "This many digits repeat to fill a life. The paper uses 3, 9, 27, 81, 243 and 729.",
        between=(1, MOST_TRIALS),
        unit="digits",
    )
    hidden_layers: int = setting(
        2,
        "Hidden layers",
        "Hidden layers lie between a network's input and its output. The paper tries one layer "
        "and two, with 4 or 8 hidden nodes in all.",
        choices={1: "1", 2: "2"},
    )
    generations: int = setting(
        1000, "Generations", "The population breeds this many times.", between=(0, 100_000)
    )
    elite: int = setting(
        1,
        "Elite",
        "This many of each island's best animats pass unchanged into the next generation. The "
        "paper names none. The default was chosen because it helps to give the paper's result.",
        between=(0, MOST_ANIMATS),
        unit="animats",
        live=True,
    )
    bounded_weights: bool = setting(
        True,
        "Bounded weights",
        "A weight is the strength of a connection. This keeps weights within a limit as they "
        "learn. The paper names no bound. The default was chosen because it helps to give the "
        "paper's result.",
        live=True,
    )
    trials: int = setting(
        2916,
        "Trials in a life",
        "An animat makes this many guesses in each task.",
        between=(1, MOST_TRIALS),
        group=TASK,
    )
    majority_frequency: float = setting(
        2 / 3,
        "Share of ones",
        "This share of the pattern's digits are 1, to the nearest whole digit.",
        between=(0.5, 1),
        group=TASK,
    )
    random_lives: float = setting(
        0.0,
        "Random lives",
        "This share of the generations get a fresh shuffle in place of the pattern. They are "
        "evenly spread. The paper has none.",
        between=(0, 1),
        group=TASK,
        live=True,
    )
    task: str = setting(
        DRAWN,
        "Task",
        "The population evolves on these digits. The paper has only the drawn pattern.",
        choices=KIND_LABELS,
        group=GROUPS[""],
    )
    typed_pattern: str = task_setting("typed_pattern")
    digits_file: str | None = task_setting("digits_file")
    one_after_one: float = task_setting("one_after_one")
    one_after_zero: float = task_setting("one_after_zero")
    drift_from: float = task_setting("drift_from")
    drift_to: float = task_setting("drift_to")
    drift_wander: float = task_setting("drift_wander")
    test_task: str = setting(
        NO_TEST,
        "Test",
        "The last generation lives one more life on these digits. It has no effect on evolution.",
        choices={NO_TEST: "No test"} | KIND_LABELS,
        group=GROUPS[TEST],
    )
    test_typed_pattern: str = task_setting("typed_pattern", TEST)
    test_digits_file: str | None = task_setting("digits_file", TEST)
    test_one_after_one: float = task_setting("one_after_one", TEST)
    test_one_after_zero: float = task_setting("one_after_zero", TEST)
    test_drift_from: float = task_setting("drift_from", TEST)
    test_drift_to: float = task_setting("drift_to", TEST)
    test_drift_wander: float = task_setting("drift_wander", TEST)
    learning: bool = setting(
        True,
        "Learning",
        "During a life, Hebbian learning changes each connection according to how active the nodes "
        "at its two ends are. Without it, only evolution changes the connections.",
        group=NETWORK,
        live=True,
    )
    nodes_per_layer: int = setting(
        4,
        "Nodes in a layer",
        "Each hidden layer has this many nodes.",
        between=(1, 16),
        group=NETWORK,
    )
    gain: float = setting(
        5.0,
        "Gain",
        "A higher gain makes a node switch more sharply between −1 and +1. Its activity is "
        "tanh(gain × its summed input).",
        between=(0, 100),
        group=NETWORK,
        live=True,
    )
    input_if_right: float = setting(
        5.0,
        "Input if right",
        "The input node takes this value after a right guess.",
        between=(-100, 100),
        group=NETWORK,
        live=True,
    )
    input_if_wrong: float = setting(
        -5.0,
        "Input if wrong",
        "The input node takes this value after a wrong guess.",
        between=(-100, 100),
        group=NETWORK,
        live=True,
    )
    first_input: float = setting(
        0.0,
        "First input",
        "The input node takes this value on the first trial of a life.",
        between=(-100, 100),
        group=NETWORK,
        live=True,
    )
    guess_threshold: float = setting(
        0.0,
        "Guess threshold",
        "The guess is 1 if the output is at least this.",
        between=(-1, 1),
        group=NETWORK,
        live=True,
    )
    weight_limit: float = setting(
        1.0,
        "Weight limit",
        "A bounded weight can go no further from 0 than this.",
        between=(0.001, 1000),
        group=NETWORK,
        live=True,
    )
    islands: int = setting(
        5,
        "Islands",
        "The animats live in this many groups, which breed apart.",
        between=(1, 50),
        group=EVOLUTION,
    )
    island_size: int = setting(
        20,
        "Island size",
        "Each island holds this many animats.",
        between=(1, MOST_ANIMATS),
        unit="animats",
        group=EVOLUTION,
    )
    migration_interval: int = setting(
        100,
        "Migration interval",
        "After this many generations, each island's champion moves to a random island. With 0, "
        "they never move.",
        between=(0, 100_000),
        group=EVOLUTION,
        live=True,
    )
    tournament_size: int = setting(
        2,
        "Tournament size",
        "Each parent is the fittest of this many animats, drawn at random from its island. The "
        "same animat may be drawn twice.",
        between=(1, 100),
        unit="animats",
        group=EVOLUTION,
        live=True,
    )
    crossover_probability: float = setting(
        0.5,
        "Crossover chance",
        "A child takes each gene from its second parent with this chance.",
        between=(0, 1),
        group=EVOLUTION,
        live=True,
    )
    mutation_probability: float = setting(
        0.05,
        "Mutation chance",
        "Each of a child's genes mutates with this chance.",
        between=(0, 1),
        group=EVOLUTION,
        live=True,
    )
    mutation_size: float = setting(
        0.1,
        "Mutation size",
        "A mutation raises or lowers a gene by a random amount, up to this.",
        between=(0, 100),
        group=EVOLUTION,
        live=True,
    )
    gene_limit: float = setting(
        1.0,
        "Gene limit",
        "Genes start at random no further from 0 than this, and stay within that range.",
        between=(0.001, 100),
        group=EVOLUTION,
    )
    population: str | None = setting(
        None,
        "Saved population",
        "Choose a run file of animats, or the folder of a single run. Its newest generation "
        "becomes generation 0. Without one, genes start at random.",
        group=START,
    )
    keep_pattern: bool = setting(
        True,
        "Keep its pattern",
        "The saved population keeps its own pattern, if that has the length and the share of ones "
        "set here. Otherwise the run draws a new one.",
        group=START,
    )

    @property
    def animats(self) -> int:
        return self.islands * self.island_size

    @property
    def ones(self) -> int:
        """How many of the pattern's digits are 1. A half rounds up, to keep 1 the majority."""
        return math.floor(self.pattern_length * self.majority_frequency + 0.5)

    @property
    def evolved_on(self) -> Task:
        return Task.of(self)

    @property
    def test(self) -> Task | None:
        return None if self.test_task == NO_TEST else Task.of(self, TEST)

    @property
    def draws_pattern(self) -> bool:
        return DRAWN in (self.task, self.test_task)

    def lives_at_random(self, generation: int) -> bool:
        """The last generation never does, since its life is the task of the results."""
        before, after = (math.floor(self.random_lives * g) for g in (generation, generation + 1))
        return after > before and generation < self.generations

    def conflicts(self) -> Iterator[tuple[str, str]]:
        for prefix in GROUPS:
            yield from Task.of(self, prefix).conflicts(self.trials)
        if self.pattern_length > self.trials and self.draws_pattern:
            yield "pattern_length", f"is longer than a life of {self.trials} trials"
        if self.elite > self.island_size:
            yield "elite", f"is more than an island's {self.island_size} animats"
        if self.animats > MOST_ANIMATS:
            yield "island_size", f"makes {self.animats:,} animats; the limit is {MOST_ANIMATS:,}"
        if self.generations * self.islands > MOST_ISLAND_RECORDS:
            yield "generations", f"times islands must be at most {MOST_ISLAND_RECORDS:,}"

    def unlike_paper(self) -> str:
        other = "The paper's animats evolved on a drawn pattern, and these evolved on another task."
        return "" if self.task == DRAWN else other

    def time_units(self) -> dict[str, TimeScale]:
        return {"trials": TimeScale(1), "generations": TimeScale(self.trials)}

    def idle(self) -> dict[str, str]:
        idle = Task.of(self).idle() | Task.of(self, TEST).idle()
        if not self.draws_pattern:
            idle |= dict.fromkeys(("pattern_length", "majority_frequency"), "No pattern is drawn.")
        if not self.learning:
            idle |= dict.fromkeys(("bounded_weights", "weight_limit"), "Weights do not learn.")
        elif not self.bounded_weights:
            idle["weight_limit"] = "Weights are not bounded."
        if not self.generations:
            idle |= dict.fromkeys(BREEDING, "No generation breeds.")
        if self.population is None and not self.keep_pattern:
            idle["keep_pattern"] = "There is no saved population."
        elif self.task != DRAWN:
            idle["keep_pattern"] = "The task is not a drawn pattern."
        return idle
