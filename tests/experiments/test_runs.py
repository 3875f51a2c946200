"""The yardstick that the comparisons with reference means rest on."""

import math

import pytest

from tests.experiments.runs import errors_apart


def test_the_distance_is_students_t():
    # Sums of squares 2 and 4 * 4 pool to a variance of 18 / 6.
    assert errors_apart([1, 2, 3], 5, 2, 5) == pytest.approx(-3 / math.sqrt(3 * (1 / 3 + 1 / 5)))


def test_a_measure_without_variance_must_match_exactly():
    assert errors_apart([7, 7], 7, 0, 10) == 0
    assert errors_apart([8, 8], 7, 0, 10) == math.inf
