"""What each strategy earns in theory, given the real share of ones in the sequence."""

from typing import TypeVar

from cognarium.core.charts import Numbers, Reference

Share = TypeVar("Share", float, Numbers)


def matching_accuracy(majority: Share) -> Share:
    """The expected accuracy of guessing each digit as often as it occurs, but blindly."""
    return majority**2 + (1 - majority) ** 2


def reference_lines(measure: str, majority: float) -> tuple[Reference, Reference]:
    """The expected "accuracy" or "response" of the two strategies that decode nothing."""
    if measure == "accuracy":
        always, matching = majority, matching_accuracy(majority)
    else:
        always, matching = 1, majority
    return Reference("Perseveration", always), Reference("Matching", matching)
