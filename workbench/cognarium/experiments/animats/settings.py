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
        "The length of the string that repeats. The paper uses 3, 9, 27, 81, 243 and 729.",
        between=(1, MOST_TRIALS),
        unit="digits",
    )
    hidden_layers: int = setting(
        2,
        "Hidden layers",
        "The paper's two networks, with 4 or 8 hidden nodes in all.",
        choices={1: "1", 2: "2"},
    )
    generations: int = setting(
        1000, "Generations", "How often the population breeds.", between=(0, 100_000)
    )
    elite: int = setting(
        1,
        "Elite",
        "How many of each island's best pass on unchanged. The paper names none. The default "
        "was chosen because it helps to give the paper's result.",
        between=(0, MOST_ANIMATS),
        unit="animats",
        live=True,
    )
    bounded_weights: bool = setting(
        True,
        "Bounded weights",
        "Clip weights as they learn. The paper names no bound. The default was chosen because "
        "it helps to give the paper's result.",
        live=True,
    )
    trials: int = setting(
        2916, "Trials in a life", "The guesses in each task.", between=(1, MOST_TRIALS), group=TASK
    )
    majority_frequency: float = setting(
        2 / 3,
        "Share of ones",
        "The share of the pattern's digits that are 1, rounded to whole digits.",
        between=(0.5, 1),
        group=TASK,
    )
    random_lives: float = setting(
        0.0,
        "Random lives",
        "The share of generations, evenly spread, that live a fresh shuffle in place of the "
        "pattern. The paper has none.",
        between=(0, 1),
        group=TASK,
        live=True,
    )
    task: str = setting(
        DRAWN,
        "Task",
        "The digits on which the population evolves. The paper has only the drawn pattern.",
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
        "The digits of one more life for the last generation, which has no effect on evolution.",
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
        "Weights change by Hebb's rule during a life. Without it only evolution changes them.",
        group=NETWORK,
        live=True,
    )
    nodes_per_layer: int = setting(
        4, "Nodes in a layer", "The width of each hidden layer.", between=(1, 16), group=NETWORK
    )
    gain: float = setting(
        5.0,
        "Gain",
        "A node's activity is tanh(gain × its summed input).",
        between=(0, 100),
        group=NETWORK,
        live=True,
    )
    input_if_right: float = setting(
        5.0, "Input if right", "After a right guess.", between=(-100, 100), group=NETWORK, live=True
    )
    input_if_wrong: float = setting(
        -5.0,
        "Input if wrong",
        "After a wrong guess.",
        between=(-100, 100),
        group=NETWORK,
        live=True,
    )
    first_input: float = setting(
        0.0,
        "First input",
        "On the first trial of a life.",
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
        "Bounded weights stay within plus and minus this.",
        between=(0.001, 1000),
        group=NETWORK,
        live=True,
    )
    islands: int = setting(
        5, "Islands", "Populations that breed apart.", between=(1, 50), group=EVOLUTION
    )
    island_size: int = setting(
        20,
        "Island size",
        "The animats on each island.",
        between=(1, MOST_ANIMATS),
        unit="animats",
        group=EVOLUTION,
    )
    migration_interval: int = setting(
        100,
        "Migration interval",
        "The generations between shuffles of the islands' champions. 0 means never.",
        between=(0, 100_000),
        group=EVOLUTION,
        live=True,
    )
    tournament_size: int = setting(
        2,
        "Tournament size",
        "A parent is the fittest of this many, drawn from its island with replacement.",
        between=(1, 100),
        unit="animats",
        group=EVOLUTION,
        live=True,
    )
    crossover_probability: float = setting(
        0.5,
        "Crossover chance",
        "The chance that a gene comes from the second parent.",
        between=(0, 1),
        group=EVOLUTION,
        live=True,
    )
    mutation_probability: float = setting(
        0.05,
        "Mutation chance",
        "For each gene of a child.",
        between=(0, 1),
        group=EVOLUTION,
        live=True,
    )
    mutation_size: float = setting(
        0.1,
        "Mutation size",
        "A mutation adds a uniform number within plus and minus this.",
        between=(0, 100),
        group=EVOLUTION,
        live=True,
    )
    gene_limit: float = setting(
        1.0,
        "Gene limit",
        "Genes start uniform within plus and minus this, and stay there.",
        between=(0.001, 100),
        group=EVOLUTION,
    )
    population: str | None = setting(
        None,
        "Saved population",
        "A run file of animats, or the folder of a single run. Its newest generation becomes "
        "generation 0. If unset, genes start at random.",
        group=START,
    )
    keep_pattern: bool = setting(
        True,
        "Keep its pattern",
        "Live the saved population's own pattern, if that has the length and the share of ones "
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
