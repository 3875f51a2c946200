"""Exponentials in plain arithmetic, because maths libraries differ in their last bits."""

import math

from cognarium_kernels.compiling import subroutine

LN_2 = 0.6931471805599453
UNDERFLOW = -700.0


@subroutine
def exp(x: float) -> float:
    """e^x for x <= 0, to a relative error of 1e-13; 0 below e^-700."""
    if x < UNDERFLOW:
        return 0.0
    halvings = math.floor(x / LN_2 + 0.5)
    rest = x - halvings * LN_2
    series = 1.0
    for order in range(13, 0, -1):
        series = 1.0 + series * rest * (1.0 / order)
    return math.ldexp(series, halvings)


@subroutine
def power(base: float, exponent: float) -> float:
    """base^exponent for 0 <= base <= 1 and exponent >= 0."""
    if base == 0:
        return 1.0 if exponent == 0 else 0.0
    # ln(m) = 2 artanh((m - 1) / (m + 1)), and m in (0.5, 1] keeps that series short.
    mantissa, halvings = base, 0
    while mantissa <= 0.5:
        mantissa *= 2
        halvings += 1
    ratio = (mantissa - 1) / (mantissa + 1)
    series = 0.0
    for order in range(35, 0, -2):
        series = 1.0 / order + series * ratio * ratio
    return exp(exponent * (2 * ratio * series - halvings * LN_2))
