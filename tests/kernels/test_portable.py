import math

import numba
import numpy as np
import pytest

from cognarium_kernels.portable import exp, power

EXPONENTS = [*np.linspace(-700, 0, 7001), *-np.logspace(-300, 0, 301)]


def test_exp_is_within_its_stated_error():
    assert max(abs(exp(x) / math.exp(x) - 1) for x in EXPONENTS) < 1e-13


def test_exp_is_exact_at_both_ends():
    assert [exp(0.0), exp(-700.1), exp(-1e300), exp(-math.inf)] == [1, 0, 0, 0]


@pytest.mark.parametrize("base", [1e-9, 0.1, 0.25, 0.4999, 0.5, 0.5001, 0.9, 0.999999])
def test_power_agrees_with_the_library(base):
    for exponent in np.linspace(0, 30, 301):
        expected = math.pow(base, exponent)
        assert power(base, exponent) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("base", "exponent"), [(0.0, 0.0), (0.0, 0.1), (1.0, 1e7), (0.3, 0.0), (0.5, 1e7)]
)
def test_power_is_exact_at_the_edges(base, exponent):
    assert power(base, exponent) == math.pow(base, exponent)


def test_compiling_changes_no_bit():
    # Python never fuses a multiply and an add, so this fails if the compiler starts to.
    compiled = numba.njit(lambda x: (exp(x), power(0.7, -x)))
    assert [compiled(x) for x in EXPONENTS] == [(exp(x), power(0.7, -x)) for x in EXPONENTS]
