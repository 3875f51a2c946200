"""The tasks on which a population can evolve or be tested. The paper has only the drawn pattern.

One set of settings describes the task that sets fitness, and a second, whose names begin with
`test_`, the task of the last generation's extra life.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cognarium.core.base.errors import InputError
from cognarium.core.settings import Settings, setting
from cognarium.experiments.animats.digits import parse_digits

NO_TEST, DRAWN, TYPED_PATTERN = "none", "drawn", "typed"
FILE, MARKOV, DRIFT = "file", "markov", "drift"
TEST = "test_"
GROUPS = {"": "Evolve on", TEST: "Test on"}
SUFFIXES = (".txt", ".csv", ".tsv", ".dat")


class TaskKind(NamedTuple):
    """One way to come by a life's digits."""

    label: str
    noun: str
    settings: tuple[str, ...]


KINDS = {
    DRAWN: TaskKind("Drawn pattern", "drawn pattern", ()),
    TYPED_PATTERN: TaskKind("Typed pattern", "typed pattern", ("typed_pattern",)),
    FILE: TaskKind("File of digits", "file of digits", ("digits_file",)),
    MARKOV: TaskKind("Markov sequence", "Markov sequence", ("one_after_one", "one_after_zero")),
    DRIFT: TaskKind(
        "Drifting probability", "drifting probability", ("drift_from", "drift_to", "drift_wander")
    ),
}
KIND_LABELS = {name: kind.label for name, kind in KINDS.items()}
CHANCE: dict[str, Any] = {"between": (0, 1)}
# The defaults of the Markov sequence give the paper's two thirds of ones.
DECLARATIONS: dict[str, tuple[Any, str, str, dict[str, Any]]] = {
    "typed_pattern": (
        "0011",
        "Typed pattern",
        "Type zeros and ones, which repeat to fill a life. Spaces and commas are ignored.",
        {"is_text": True},
    ),
    "digits_file": (
        None,
        "File of digits",
        "Choose a text file or a one-column CSV of zeros and ones. It repeats if it is shorter "
        "than a life, and is cut if it is longer.",
        {"files": SUFFIXES, "folder": "digits"},
    ),
    "one_after_one": (
        0.9,
        "1 after a 1",
        "After a 1, the next digit is 1 with this chance.",
        CHANCE,
    ),
    "one_after_zero": (
        0.2,
        "1 after a 0",
        "After a 0, the next digit is 1 with this chance.",
        CHANCE,
    ),
    "drift_from": (0.9, "Drift from", "A life's first digit is 1 with this chance.", CHANCE),
    "drift_to": (
        0.1,
        "Drift to",
        "The chance of a 1 moves in a straight line, to reach this on a life's last trial.",
        CHANCE,
    ),
    "drift_wander": (
        0.0,
        "Wander",
        "On each trial the chance of a 1 also takes a random step of up to this either way. It "
        "turns back at 0 and at 1.",
        CHANCE,
    ),
}


def task_setting(name: str, prefix: str = "") -> Any:
    default, label, about, options = DECLARATIONS[name]
    label = f"Test's {label[0].lower()}{label[1:]}" if prefix else label
    return setting(default, label, about, group=GROUPS[prefix], **options)


class Task(NamedTuple):
    """One of the two sets of settings, without its prefix."""

    prefix: str
    kind: str
    typed_pattern: str
    digits_file: str | None
    one_after_one: float
    one_after_zero: float
    drift_from: float
    drift_to: float
    drift_wander: float

    @classmethod
    def of(cls, settings: Settings, prefix: str = "") -> "Task":
        return cls(prefix, *(getattr(settings, prefix + name) for name in ("task", *DECLARATIONS)))

    @property
    def is_papers(self) -> bool:
        return self.kind == DRAWN and not self.prefix

    @property
    def is_pattern(self) -> bool:
        return self.kind in (DRAWN, TYPED_PATTERN)

    @property
    def is_by_chance(self) -> bool:
        """Whether each generation meets other digits."""
        return self.kind in (MARKOV, DRIFT)

    @property
    def title(self) -> str:
        """What the window calls a life on it."""
        if self.is_papers:
            return "Pattern task"
        return f"{'Test' if self.prefix else 'Task'} ({KINDS[self.kind].noun})"

    def conflicts(self, trials: int) -> Iterator[tuple[str, str]]:
        if self.kind == FILE and self.digits_file is None:
            yield f"{self.prefix}digits_file", "choose a file of zeros and ones"
        if self.kind == TYPED_PATTERN:
            try:
                if len(parse_digits(self.typed_pattern)) > trials:
                    raise InputError(f"is longer than a life of {trials} trials")
            except InputError as error:
                yield f"{self.prefix}typed_pattern", str(error)

    def idle(self) -> dict[str, str]:
        which = "test" if self.prefix else "task"
        return {
            self.prefix + name: f"The {which} is not a {kind.noun}."
            for key, kind in KINDS.items()
            if key != self.kind
            for name in kind.settings
        }
